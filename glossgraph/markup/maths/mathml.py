"""TeX to MathML, through math-core."""

import re
from functools import lru_cache
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from glossgraph import limits
from glossgraph.markup.maths.dialects import standard

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|\}|\\right\b|\\end\b")


class BadFormula(ValueError):
    """The TeX cannot be read; the message says why."""


@lru_cache(maxsize=1024)
def to_mathml(tex: str, display: bool) -> str:
    # math-core recurses, and takes the process down with it when the stack runs out.
    if len(tex) > limits.FORMULA_CHARACTERS:
        raise BadFormula(f"it is longer than {limits.FORMULA_CHARACTERS:,} characters")
    if len(tex) > limits.FORMULA_DEPTH and _too_deep(tex):
        raise BadFormula(f"it is nested more than {limits.FORMULA_DEPTH} deep")
    try:
        return _CONVERTER.convert_with_local_state(standard(tex, display), displaystyle=display)
    except LatexError as error:
        raise BadFormula(re.sub(r"^\d+: ", "", str(error)).rstrip(".")) from None


def _too_deep(tex: str) -> bool:
    if tex.count("{") + tex.count("\\") <= limits.FORMULA_DEPTH:
        return False
    depths = accumulate(1 if match[1] else -1 for match in _NESTING.finditer(tex))
    return max(depths, default=0) > limits.FORMULA_DEPTH
