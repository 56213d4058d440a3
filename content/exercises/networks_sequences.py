"""Calculations for the networks that read sequences."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.networks.activations import softmax
from reference.networks.attention import attention_mechanism, attention_weights, key_scores
from reference.networks.weight_sharing import recurrent_neural_network


def recurrent_neural_network_exercise(rng: np.random.Generator) -> Exercise:
    sequence, w, u = rng.integers(1, 6, size=3), rng.integers(2, 4), rng.choice([0.2, 0.5, 0.8])
    states = recurrent_neural_network(sequence, [[w]], [[u]], activation="relu").ravel()
    steps = [
        f"$h_{t} = {w} \\times {x} + {u} \\times {number(before)} = {number(after)}$"
        for t, x, before, after in zip((1, 2, 3), sequence, [0, *states[:-1]], states, strict=True)
    ]
    return exercise(
        f"A recurrent unit follows $h_t = \\max(0, {w} x_t + {u} h_{{t-1}})$ from $h_0 = 0$. "
        f"What is $h_3$ after the inputs {listed(sequence)}?",
        states[-1],
        f"Every sum is positive, so the ReLU changes nothing: {', then '.join(steps)}.",
        mistakes={
            "You used only the last input. Add the term for the previous state.": w * sequence[2],
            "You used the previous input $x_2$ in place of the previous state $h_2$.": (
                w * sequence[2] + u * sequence[1]
            ),
        },
    )


def key_exercise(rng: np.random.Generator) -> Exercise:
    query, key = rng.choice([-3, -2, -1, 1, 2, 3, 4], size=(2, 4))
    key[0] += 5 * (query @ key == 0)  # a zero would hide a forgotten divisor
    answer = key_scores(query, [key])[0]
    return exercise(
        f"What is the scaled dot-product score of the key $({listed(key)})$ for the query "
        f"$({listed(query)})$?",
        answer,
        f"The products of matching components are {listed(query * key)}, which sum to "
        f"{query @ key}. Dividing by $\\sqrt{{4}} = 2$ gives {number(answer)}.",
        tolerance=0.01,
        mistakes={
            "You did not divide the dot product by $\\sqrt{d}$.": query @ key,
            "You divided by $d$, not by $\\sqrt{d}$.": query @ key / 4,
        },
    )


def attention_mechanism_exercise(rng: np.random.Generator) -> Exercise:
    # Unequal scores and far-apart values, so that forgetting √d changes the answer.
    query = rng.choice([1, 3, 4], size=2, replace=False)
    keys = rng.permutation([[1, 0], [0, 1], [1, 1]])[:2]
    values = 10 * rng.permutation(rng.integers([1, 6], [4, 10]))
    output, weights = attention_mechanism([query], keys, values)
    terms = " + ".join(f"{number(a)} \\times {v}" for a, v in zip(weights[0], values, strict=True))
    return exercise(
        f"Two items have keys $({listed(keys[0])})$ and $({listed(keys[1])})$, and values "
        f"{values[0]} and {values[1]}. What does scaled dot-product attention return for the "
        f"query $({listed(query)})$?",
        output.item(),
        f"The dot products are {listed(keys @ query, ' and ')}. Divided by $\\sqrt{{2}}$ they are "
        f"{listed(key_scores(query, keys), ' and ')}, and softmax turns those into the weights "
        f"{listed(weights, ' and ')}. The output is ${terms} = {number(output.item())}$.",
        mistakes={
            "You did not divide the dot products by $\\sqrt{d}$.": softmax(keys @ query) @ values,
            "You divided the scores by their sum. Softmax takes their exponentials first.": (
                np.average(values, weights=keys @ query)
            ),
            "You gave the two values equal weights.": values.mean(),
        },
    )


def attention_weights_exercise(rng: np.random.Generator) -> Exercise:
    scores = rng.choice(np.arange(-2, 5) / 2, size=4, replace=False)
    position = int(rng.integers(2, 4))
    # With one component and queries of 1, each key is its own score.
    answer = attention_weights(np.ones((4, 1)), scores[:, None], causal=True)[position - 1, 0]
    exponentials = np.exp(scores[:position])
    zeroed = np.where(np.arange(4) < position, scores, 0)
    return exercise(
        f"The query at position {position} has the scaled scores {listed(scores)} for the keys at "
        "positions 1 to 4. A causal mask hides every position after its own. What weight, as a "
        "fraction, does it give to position 1?",
        answer,
        f"Only positions 1 to {position} are visible. The exponentials of their scores are "
        f"{listed(exponentials)}, so the weight is ${number(exponentials[0])} / "
        f"{number(exponentials.sum())} = {number(answer)}$.",
        mistakes={
            "You applied softmax to all four scores, without the mask.": softmax(scores)[0],
            "You set the hidden scores to 0. They must be $-\\infty$, because $e^0 = 1$.": (
                softmax(zeroed)[0]
            ),
        },
    )


def transformer_exercise(rng: np.random.Generator) -> Exercise:
    width, heads = int(rng.choice([8, 16, 24, 32])), int(rng.choice([2, 4]))
    blocks = int(rng.integers(2, 7))
    attention, feed_forward = 4 * width**2, 2 * width * 4 * width
    answer = blocks * (attention + feed_forward)
    return exercise(
        f"A transformer has {blocks} blocks of width $d = {width}$. Each attention layer has "
        f"{heads} heads of width {width // heads}, with query, key, value and output matrices. "
        f"Each feed-forward network has one hidden layer of {4 * width} units. How many weights do "
        "the blocks hold? Ignore biases and normalization.",
        answer,
        f"Attention has ${heads} \\times 4 \\times {width} \\times {width // heads} = {attention}$ "
        f"weights. The feed-forward network has $2 \\times {width} \\times {4 * width} = "
        f"{feed_forward}$. The total is ${blocks} \\times ({attention} + {feed_forward}) = "
        f"{answer}$.",
        tolerance=0,
        mistakes={
            "You gave each head $d \\times d$ matrices. The heads divide the width between them.": (
                blocks * (heads * attention + feed_forward)
            ),
            "You counted one feed-forward matrix. A second leads back to width $d$.": (
                blocks * (attention + feed_forward / 2)
            ),
            "You counted only one block.": attention + feed_forward,
        },
    )


def long_short_term_memory_exercise(rng: np.random.Generator) -> Exercise:
    forget, write, show = rng.choice([0.2, 0.3, 0.6, 0.7, 0.8, 0.9], size=3, replace=False)
    old, new = rng.choice([1, 1.5, 2]), rng.choice([0.4, 0.5, 0.8])
    cell = forget * old + write * new
    answer = show * np.tanh(cell)
    return exercise(
        f"An LSTM unit has the cell state $c_{{t-1}} = {number(old)}$. At step $t$ its forget, "
        f"input and output gates are {forget}, {write} and {show}, and its new content (after "
        f"tanh) is $g_t = {new}$. What is its hidden state $h_t$?",
        answer,
        f"The cell state is $c_t = {forget} \\times {number(old)} + {write} \\times {new} = "
        f"{number(cell)}$. Then $h_t = {show} \\times \\tanh({number(cell)}) = {number(answer)}$.",
        mistakes={
            "That is the cell state. Apply tanh, then multiply by the output gate.": cell,
            "You did not apply tanh to the cell state.": show * cell,
            "You kept $1 - f_t$ of the old state. The forget gate is the share that is kept.": (
                show * np.tanh((1 - forget) * old + write * new)
            ),
        },
    )
