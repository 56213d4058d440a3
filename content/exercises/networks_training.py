"""Calculations for the ways to train a network, and for the generative models."""

import numpy as np

from exercises.wording import Exercise, exercise, listed, number
from reference.networks.diffusion import add_noise, signal_shares
from reference.networks.training_aids import batch_normalization
from reference.networks.variational import divergence_from_prior


def dropout_exercise(rng: np.random.Generator) -> Exercise:
    outputs = rng.choice(np.arange(1, 10), size=4, replace=False)
    rate, dropped = rng.choice([0.1, 0.2, 0.25, 0.4]), rng.integers(4)
    kept = outputs.sum() - outputs[dropped]
    answer = kept / (1 - rate)
    return exercise(
        f"Four units output {listed(outputs)}. Inverted dropout removes each unit with "
        f"probability {rate}, and in this training step it removes only unit {dropped + 1}. What "
        "is the sum of the values that the next layer receives?",
        answer,
        f"The remaining outputs sum to {kept}. Each is divided by the probability of being kept: "
        f"${kept} / (1 - {rate}) = {number(answer)}$.",
        mistakes={
            "You did not scale up the remaining outputs.": kept,
            "You multiplied by $1 - r$. Inverted dropout divides by it.": kept * (1 - rate),
            "You divided by the rate $r$, not by $1 - r$.": kept / rate,
        },
    )


def batch_normalization_exercise(rng: np.random.Generator) -> Exercise:
    batch = rng.choice(np.arange(1, 13), size=4, replace=False)
    scale, shift = rng.integers(2, 5), rng.choice([-1, 0.5, 1])
    answer = batch_normalization(batch, scale, shift).output[0, 0]
    deviation, variance = batch[0] - batch.mean(), batch.var()
    return exercise(
        f"A unit's weighted sums in one batch are {listed(batch)}. Batch normalization has "
        f"$\\gamma = {scale}$ and $\\beta = {number(shift)}$. What does the first sum become? "
        "Ignore $\\epsilon$.",
        answer,
        f"The batch has mean {number(batch.mean())} and variance {number(variance)} (dividing by "
        f"4). The result is $\\gamma \\times ({number(deviation)}) / \\sqrt{{{number(variance)}}} "
        f"+ \\beta = {answer:.4f}$.",
        tolerance=0.02,
        mistakes={
            "You divided by the variance, not by its square root.": (
                scale * deviation / variance + shift
            ),
            "You divided by $m - 1$ in the variance. This layer divides by the batch size $m$.": (
                scale * deviation / batch.std(ddof=1) + shift
            ),
            "You standardized, but did not apply $\\gamma$ and $\\beta$.": deviation / batch.std(),
        },
    )


def transfer_learning_exercise(rng: np.random.Generator) -> Exercise:
    inputs, first, second = 10 * rng.integers([2, 4, 1], [7, 9, 4])
    classes = rng.integers(3, 8)
    frozen, answer = (inputs + 1) * first + (first + 1) * second, (second + 1) * classes
    return exercise(
        f"A pretrained, fully connected network has {inputs} inputs and hidden layers of {first} "
        f"and {second} units. You freeze both hidden layers and add a new output layer for "
        f"{classes} facies. Every unit has a bias. How many parameters does training now adjust?",
        answer,
        f"Only the output layer is trained. Each of its units has {second} weights and a bias: "
        f"$({second} + 1) \\times {classes} = {answer}$. The other {frozen} parameters stay fixed.",
        tolerance=0,
        mistakes={
            "You also counted the frozen layers, which do not change.": frozen + answer,
            "You left out the biases of the output units.": second * classes,
        },
    )


def physics_informed_neural_network_exercise(rng: np.random.Generator) -> Exercise:
    k, u = rng.choice([0.2, 0.4, 0.5]), np.sort(rng.choice(9, size=2, replace=False) + 2)[::-1]
    offsets = rng.choice([-0.8, -0.5, -0.3, 0.2, 0.3], size=2, replace=False)
    slopes = np.round(offsets - k * u, 1)
    residuals = slopes + k * u
    answer = np.mean(residuals**2)
    return exercise(
        f"A network should obey $du/dt + {k} u = 0$. At two collocation points it gives $u$ = "
        f"{listed(u, ' and ')}, with $du/dt$ = {listed(slopes, ' and ')}. What is the mean squared "
        "residual of the equation?",
        answer,
        f"The residuals $du/dt + {k} u$ are {listed(residuals, ' and ')}. The mean of their "
        f"squares is $({listed(residuals**2, ' + ')}) / 2 = {number(answer)}$.",
        mistakes={
            "You added the squares, but did not divide by the number of points.": 2 * answer,
            "You averaged the residuals before squaring.": residuals.mean() ** 2,
            "You subtracted $ku$ from $du/dt$. The equation adds it.": (
                np.mean((slopes - k * u) ** 2)
            ),
        },
    )


def variational_autoencoder_exercise(rng: np.random.Generator) -> Exercise:
    mean, std = rng.choice([-1.5, -0.5, 0.5, 1, 2]), rng.choice([0.2, 0.4, 0.5, 1.5, 2])
    answer = float(divergence_from_prior(mean, std))
    return exercise(
        f"An encoder gives a sample a Gaussian code with mean {number(mean)} and standard "
        f"deviation {number(std)}. What is its KL divergence from the standard Gaussian prior, in "
        "nats?",
        answer,
        f"$(\\mu^2 + \\sigma^2 - 1) / 2 - \\ln \\sigma = ({number(mean**2)} + {number(std**2)} "
        f"- 1) / 2 - ({number(np.log(std))}) = {number(answer)}$.",
        mistakes={
            "You used the standard deviation as the variance.": (
                float(divergence_from_prior(mean, np.sqrt(std)))
            ),
            "You left out the term $-\\ln \\sigma$.": answer + np.log(std),
        },
    )


def diffusion_model_exercise(rng: np.random.Generator) -> Exercise:
    betas = np.sort(rng.choice([0.1, 0.2, 0.3, 0.4], size=2, replace=False))
    clean, noise = rng.integers(2, 6), rng.choice([-1.5, -1, -0.5, 0.5, 1.5])
    share = signal_shares(betas)[-1]
    answer = float(add_noise(clean, share, noise))
    return exercise(
        f"A diffusion model has $\\beta_1 = {betas[0]}$ and $\\beta_2 = {betas[1]}$. A clean value "
        f"is $x_0 = {clean}$. What is $x_2$, reached in one jump with the noise "
        f"$\\epsilon = {number(noise)}$?",
        answer,
        f"$\\bar{{\\alpha}}_2 = (1 - {betas[0]})(1 - {betas[1]}) = {number(share)}$, so $x_2 = "
        f"\\sqrt{{{number(share)}}} \\times {clean} + \\sqrt{{{number(1 - share)}}} \\times "
        f"({number(noise)}) = {number(answer)}$.",
        mistakes={
            "You left out the square roots.": share * clean + (1 - share) * noise,
            "You used only $\\beta_2$. Multiply $1 - \\beta$ over both steps.": (
                float(add_noise(clean, 1 - betas[1], noise))
            ),
            "You exchanged the factors of the clean value and the noise.": (
                float(add_noise(clean, 1 - share, noise))
            ),
        },
    )
