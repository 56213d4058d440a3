"""Shorthand for the plain data that an exercise function returns."""

from collections.abc import Mapping
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

Exercise = dict[str, Any]


def number(value: float) -> str:
    """Four significant figures, without an exponent."""
    # Rounding first turns floating-point dust into 0, and adding zero removes the sign of -0.
    return np.format_float_positional(
        round(float(value), 12) + 0.0, precision=4, fractional=False, trim="-"
    )


def listed(values: ArrayLike, separator: str = ", ") -> str:
    return separator.join(number(value) for value in np.ravel(values))


def exercise(
    prompt: str,
    answer: float,
    solution: str,
    tolerance: float | None = None,
    mistakes: Mapping[str, SupportsFloat] | None = None,
) -> Exercise:
    """`tolerance` is absolute; without one, an answer within 1 % is right.

    `mistakes` says what each usual wrong method does, and gives the answer that it leads to.
    """
    return {
        "prompt": prompt,
        "answer": float(answer),
        "solution": solution,
        "tolerance": tolerance,
        "mistakes": [
            {"why": why, "answer": float(wrong)} for why, wrong in (mistakes or {}).items()
        ],
    }
