"""What the page's worker calls. It runs there, beside only the modules that `sending.py` lists."""

import json
import math
from typing import Any

from glossgraph import limits
from glossgraph.markup.plots import svg, words
from glossgraph.model import Plot, Series
from glossgraph.runner import scratch


def run(job: str) -> str:
    given = json.loads(job)
    vars(words)["TYPESET"].update(given["typeset"])
    outputs = scratch.run(given["source"], limits.SCRATCH_OUTPUT_CHARACTERS, given["earlier"])
    return json.dumps([_drawn(each["plots"]) if "plots" in each else each for each in outputs])


def _drawn(plots: list[dict[str, Any]]) -> dict[str, str]:
    try:
        panels = [
            Plot(**each)._replace(series=list(map(_series, each["series"]))) for each in plots
        ]
        if sum(len(each.x) for plot in panels for each in plot.series) > limits.FIGURE_POINTS:
            raise ValueError(f"it has more than {limits.FIGURE_POINTS:,} points")
        return {"figure": "".join(map(svg.figure, panels))}
    except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
        return {"error": f"This plot cannot be drawn: {error}"}


def _series(given: dict[str, Any]) -> Series:
    def numbers(values: Any) -> list[float]:
        return [float(each) if abs(each) < 1e150 else math.nan for each in values]

    series = Series(**given)
    return series._replace(x=numbers(series.x), y=numbers(series.y), z=list(map(numbers, series.z)))
