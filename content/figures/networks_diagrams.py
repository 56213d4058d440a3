"""The structure of each kind of network, as boxes and arrows."""

from itertools import pairwise, product

from figures.plots import Plot, Series, arrows, boxes, diagram, text

Box = tuple[float, float, str]


def _flow(title: str, paths: list[list[Box]], *notes: Series) -> Plot:
    """Each path is a run of boxes, with an arrow from each to the next."""
    placed = dict.fromkeys(box for path in paths for box in path)
    links = [(tail[:2], head[:2]) for path in paths for tail, head in pairwise(path)]
    return diagram(title, arrows(links), boxes(*placed), *notes)


def _fully_connected(*layers: list[Box]) -> list[list[Box]]:
    return [list(pair) for before, after in pairwise(layers) for pair in product(before, after)]


def layers_diagram() -> Plot:
    inputs: list[Box] = [(0, 1.5, "$x_1$"), (0, 0.5, "$x_2$")]
    hidden: list[Box] = [(1, 2, "$h_1$"), (1, 1, "$h_2$"), (1, 0, "$h_3$")]
    return _flow(
        "Each arrow is a weight; hidden and output units also have a bias",
        _fully_connected(inputs, hidden, [(2, 1, "$\\hat{y}$")]),
        text((0, 2.6, "inputs"), (1, 2.6, "hidden layer"), (2, 2.6, "output")),
    )


def dropout_diagram() -> Plot:
    inputs: list[Box] = [(0, 1.5, "$x_1$"), (0, 0.5, "$x_2$")]
    kept: list[Box] = [(1, 2, "$h_1$"), (1, 0, "$h_3$")]
    return _flow(
        "In this training step, one hidden unit has no effect",
        _fully_connected(inputs, kept, [(2, 1, "$\\hat{y}$")]),
        text((1, 1, "$h_2 = 0$")),
    )


def convolutional_diagram() -> Plot:
    stages: list[Box] = [
        (0, 2, "image"),
        (0, 1, "filters\nand ReLU"),
        (0, 0, "pooling"),
        (1, 0, "filters\nand ReLU"),
        (1, 1, "pooling"),
        (1, 2, "output layer"),
    ]
    return _flow("Filters and pooling alternate, before the output layer", [stages])


def recurrent_diagram() -> Plot:
    states: list[Box] = [(t, 1, f"$h_{t}$") for t in range(4)]
    steps = [[(t, 0, f"$x_{t}$"), states[t], (t, 2, f"$\\hat{{y}}_{t}$")] for t in range(1, 4)]
    return _flow("Unrolled in time: every step uses the same weights", [states, *steps])


def gated_memory_diagram() -> Plot:
    keep, add, cell = (1, 2, "×"), (2, 2, "+"), (3, 2, "$c_t$")
    write, show = (2, 1, "×"), (3, 1, "× tanh")
    paths: list[list[Box]] = [
        [(0, 2, "$c_{t-1}$"), keep, add, cell, show, (4, 1, "$h_t$")],
        [(0, 1, "forget\ngate"), keep],
        [(1, 0, "input\ngate"), write, add],
        [(2, 0, "new\ncontent"), write],
        [(3, 0, "output\ngate"), show],
    ]
    return _flow("One step. The gates and new content depend on $x_t$ and $h_{t-1}$", paths)


def attention_diagram() -> Plot:
    scores, output = (1, 2, "scores"), (2, 0, "weighted\naverage")
    paths: list[list[Box]] = [
        [(0, 2, "queries"), scores, (2, 2, "softmax"), (2, 1, "weights"), output],
        [(0, 1, "keys"), scores],
        [(0, 0, "values"), output],
    ]
    return _flow("Queries and keys set the weights, which average the values", paths)


def transformer_diagram() -> Plot:
    tokens, first_sum, second_sum = (0, 1, "tokens +\npositions"), (2, 1, "+"), (4, 1, "+")
    paths: list[list[Box]] = [
        [tokens, first_sum, second_sum, (5, 1, "next\nblock")],
        [tokens, (1, 0, "normalize, then\nself-attention"), first_sum],
        [first_sum, (3, 0, "normalize, then\nfeed-forward"), second_sum],
    ]
    return _flow("One block: each layer adds its result to its own input", paths)


def autoencoder_diagram() -> Plot:
    inputs: list[Box] = [(0, 3 - i, f"$x_{i}$") for i in (1, 2, 3)]
    outputs: list[Box] = [(2, 3 - i, f"$\\hat{{x}}_{i}$") for i in (1, 2, 3)]
    return _flow(
        "Three features pass through a code of one number",
        _fully_connected(inputs, [(1, 1, "code")], outputs),
        text((0.55, 2.3, "encoder"), (1.45, 2.3, "decoder")),
    )


def variational_diagram() -> Plot:
    code = (2, 1, "$z = \\mu + \\sigma \\epsilon$")
    paths: list[list[Box]] = [
        [(0, 2, "$x$"), (1, 2, "encoder"), (2, 2, "$\\mu, \\sigma$"), code],
        [(0.5, 1, "noise $\\epsilon$"), code],
        [code, (2, 0, "decoder"), (0, 0, "$\\hat{x}$")],
    ]
    return _flow("The encoder gives a distribution, and the code is drawn from it", paths)


def adversarial_diagram() -> Plot:
    discriminator = (1, 1, "discriminator")
    paths: list[list[Box]] = [
        [(0, 2, "noise"), (1, 2, "generator"), (2, 2, "fake\nsamples"), discriminator],
        [(0, 0, "real data"), discriminator, (2, 0, "real or\nfake?")],
    ]
    return _flow("Only the discriminator sees the real data", paths)


def diffusion_diagram() -> Plot:
    names = ["data", "$x_1$", "$x_2$", "…", "noise"]
    forward: list[Box] = [(t, 2, name) for t, name in enumerate(names)]
    reverse: list[Box] = [(t, 1, name) for t, name in enumerate(names)]
    return _flow(
        "From data to pure noise, and back",
        [forward, reverse[::-1]],
        text((2, 2.4, "forward: a fixed rule adds noise")),
        text((2, 0.6, "reverse: a network removes noise")),
    )


def physics_informed_diagram() -> Plot:
    u, residual, total = (1, 3, "$u$"), (1.5, 1, "equation\nresidual"), (0.75, 0, "objective")
    paths: list[list[Box]] = [
        [(-0.7, 3, "$t$"), (0.1, 3, "network"), u, (0, 1, "error on\nthe data"), total],
        [u, (2, 2.2, "$du/dt$"), residual, total],
        [u, residual],
    ]
    return _flow("One network is trained on both the data and the equation", paths)


def transfer_diagram() -> Plot:
    learned, frozen = (1, 1, "early\nlayers"), (1, 0, "frozen\ncopy")
    paths: list[list[Box]] = [
        [(0, 1, "large\ndata set"), learned, (2, 1, "last\nlayer")],
        [(0, 0, "small\ndata set"), frozen, (2, 0, "retrained\nlast layer")],
        [learned, frozen],
    ]
    return _flow("The new task (below) reuses layers from the old one (above)", paths)
