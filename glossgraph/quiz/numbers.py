"""Is a typed number right?"""

import re
import unicodedata
from collections.abc import Iterable

from glossgraph.quiz.arithmetic import evaluate

_LONGEST = 200
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-")
_NAMED = re.compile(r"^(?:[^\W\d]\w* *(?==))?[=≈~]? *[$€£]?")
_CHANGES_THE_NUMBER = r"(?:k|mn|bn|mil|e|x|pi|π|percent|hundred|thousand|[a-z]+illion)s?\b|[ex]\d"
_UNIT_NAME = r"(?:(?<![a-z])[^\W\d_]|°)[^\W\d_]*"
_UNIT_POWER = r"(?:\^?\(?-?\d\)?)?"
_PER_UNIT = r"(?:/[^\W\d_]+(?:\^?\(?\d\)?)?)?"
# After a digit, a bracket, or the n that ends “million”.
_UNIT = re.compile(rf"(?<=[\d)n]) ?(?!{_CHANGES_THE_NUMBER}){_UNIT_NAME}{_UNIT_POWER}{_PER_UNIT}$")
_MIXED = re.compile(r"(?<![\d./^])(\d+) +(\d+)/(\d+)(?![\d.])")
_DIGITS = re.compile(r"\d[\d.,]*\d")


def read_number(answer: str, expected: float) -> list[float]:
    """Every number that an answer may mean: `1,250` has two readings. Empty if it is none."""
    if len(answer) > _LONGEST:
        return []
    typed = _MIXED.sub(r"(\1+\2/\3)", _NAMED.sub("", _in_plain_characters(answer)))
    typed = re.sub(r"(?<=\d)[ '](?=\d{3}\b)", "", typed)
    values = []
    for spelling in dict.fromkeys(_spellings(typed)):
        value = evaluate(spelling)
        if value is None:
            value = evaluate(_UNIT.sub("", spelling))
        if value is not None:
            values.append(value)
    # An answer above 1 may itself have been asked for in per cent.
    in_per_cent = typed.endswith(("%", "percent")) and abs(expected) > 1
    return values + [100 * value for value in values] if in_per_cent else values


def is_close(readings: Iterable[float], expected: float, tolerance: float) -> bool:
    rounding = 1e-9 * max(abs(expected), 1e-3)
    return any(abs(value - expected) <= tolerance + rounding for value in readings)


def _in_plain_characters(answer: str) -> str:
    typed = re.sub("[⁰¹²³⁴-⁹⁺⁻]+", lambda run: f"^({run[0].translate(_RAISED)})", answer.strip())
    typed = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", typed))
    # Only its case and its place tell the M of a million from the m of metres.
    typed = re.sub(r"(?<=\d)B$", " billion", re.sub(r"(?<=\d) ?M$", " million", typed))
    typed = re.sub(r"(?<=\d) K$", "", typed).lower().replace("per cent", "percent")
    return typed.translate(str.maketrans("−–⁄[]", "--/()"))


def _spellings(typed: str) -> list[str]:
    """With commas as decimal points, as marks of thousands, and with points as those marks."""

    def ungrouped(group: str, point: str) -> str:
        grouped = rf"[1-9]\d{{0,2}}(?:\{group}\d{{3}})+(?:\{point}\d+)?"

        def plain(number: re.Match[str]) -> str:
            is_ambiguous = group == "." and "," not in number[0] and number[0].count(".") == 1
            if is_ambiguous or not re.fullmatch(grouped, number[0]):
                return number[0]
            return number[0].replace(group, "").replace(point, ".")

        return _DIGITS.sub(plain, typed)

    return [typed.replace(",", "."), ungrouped(",", "."), ungrouped(".", ",")]
