"""Work out an answer such as `49/(20+4)` or `sqrt(2)`. Nothing is handed to Python to evaluate."""

import math
import re
from collections.abc import Callable

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "abs": abs,
}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_SCALES = {"%": 0.01, "percent": 0.01, "hundred": 1e2, "k": 1e3, "thousand": 1e3}
_SCALES |= {"million": 1e6, "mn": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_TOKEN = re.compile(r"\s*((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?|log2|log10|[a-z]+|\*\*|\S)")
_DEEPEST = 20


def evaluate(expression: str) -> float | None:
    """None if it is not arithmetic, or has no value. It must be in lower case."""
    reader = _Reader(_TOKEN.findall(expression))
    try:
        value = reader.sum(0)
    except (ValueError, ArithmeticError):
        return None
    return value if not reader.tokens and math.isfinite(value) else None


class _Reader:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]

    def sum(self, depth: int) -> float:
        value = self._product(depth)
        while sign := self._take("+", "-"):
            value += self._product(depth) * (1 if sign == "+" else -1)
        return value

    def _product(self, depth: int) -> float:
        value = self._signed(depth)
        while True:
            if self._take("*", "×", "·", "x"):
                value *= self._signed(depth)
            elif self._take("/", "÷"):
                value /= self._signed(depth)
            elif self.tokens and self.tokens[-1] in ("(", *_FUNCTIONS, *_CONSTANTS):
                value *= self._power(depth)  # As in 2π and 3(4 + 5).
            else:
                return value

    def _signed(self, depth: int) -> float:
        if depth > _DEEPEST:
            raise ValueError("too deep")
        if sign := self._take("+", "-"):
            return self._signed(depth + 1) * (1 if sign == "+" else -1)
        return self._power(depth)

    def _power(self, depth: int) -> float:
        value = self._atom(depth)
        if self._take("^", "**"):
            value = math.pow(value, self._signed(depth + 1))
        return value * _SCALES[scale] if (scale := self._take(*_SCALES)) else value

    def _atom(self, depth: int) -> float:
        token = self.tokens.pop() if self.tokens and depth <= _DEEPEST else ""
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self._atom(depth + 1))
        if token == "(":
            value = self.sum(depth + 1)
            if not self._take(")"):
                raise ValueError("a bracket is open")
            return value
        if token[:1].isalpha() and token not in _CONSTANTS:
            raise ValueError("not a number")  # Python would take “nan” and “inf” for numbers.
        return _CONSTANTS.get(token) or float(token)

    def _take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens and self.tokens[-1] in wanted else ""
