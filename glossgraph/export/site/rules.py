"""The constants of marking and studying, handed to their twins in the page as data."""

import json
import re
from collections.abc import Mapping
from datetime import timedelta
from importlib import import_module
from typing import Any

from glossgraph import limits
from glossgraph.model import KNOWN, WEAK
from glossgraph.quiz.kinds import GIVES_AWAY, KINDS
from glossgraph.source.words import headword

# Each of these has a script of the same name, which is given all of its constants.
_TWINNED = (
    *("source.words", "source.identity"),
    *("quiz.grading", "quiz.arithmetic", "quiz.numbers", "quiz.answers"),
    *("study.events", "study.memory", "study.records", "study.estimate", "study.choosing"),
    *("study.plan", "study.selector", "study.sitting", "study.journal", "study.stats"),
    "study.student",
)
# Python's classes of characters know every alphabet; JavaScript's must be told to.
_CLASSES = {
    r"[^\W\d_]": r"\p{L}",
    r"[^\W\d]": r"[\p{L}_]",
    r"\w": r"[\p{L}\p{N}_]",
    r"\b": r"(?![\p{L}\p{N}_])",
}


def for_javascript(pattern: str) -> str:
    """For the `u` flag. A word boundary may stand only at the end of a word."""
    return re.sub("|".join(map(re.escape, _CLASSES)), lambda found: _CLASSES[found[0]], pattern)


def rules_script() -> str:
    from glossgraph.study import history, memory

    rules = {name.partition(".")[2]: _constants(name) for name in _TWINNED}
    rules["words"]["GREEK"] = {chr(code): headword(chr(code)) for code in range(0x3B1, 0x3CA)}
    rules["memory"]["PARAMETERS"] = memory.parameters()
    rules["student"] |= {"WEAK": WEAK, "KNOWN": KNOWN}
    rules["journal"]["ANSWER_CHARACTERS"] = limits.ANSWER_CHARACTERS
    rules["journal"]["CLOCKS_DIFFER_BY"] = history.CLOCKS_DIFFER_BY
    traits = ("only_names", "usual_options", "runs_code")
    kinds = {name: {each: getattr(kind, each) for each in traits} for name, kind in KINDS.items()}
    rules["kinds"] = {"KINDS": kinds, "GIVES_AWAY": GIVES_AWAY}
    rules["exchange"] = rules["events"] | {"HISTORY_FILE_BYTES": limits.HISTORY_FILE_BYTES}
    return f"glossgraph.rules = {_literal(rules)};\n"


def _constants(module: str) -> dict[str, Any]:
    values = vars(import_module(f"glossgraph.{module}"))
    return {
        name.lstrip("_"): value
        for name, value in values.items()
        if name.isupper() and _is_data(value)
    }


def _is_data(value: object) -> bool:
    if isinstance(value, Mapping):
        return all(map(_is_data, value.values()))
    if type(value) in (list, tuple, set, frozenset):
        return all(map(_is_data, value))  # type: ignore[call-overload]
    return isinstance(value, str | int | float | re.Pattern | timedelta)


def _literal(value: Any) -> str:
    """As JSON, but with regular expressions; a length of time is in seconds."""
    match value:
        case re.Pattern():
            return f'new RegExp({json.dumps(for_javascript(value.pattern))},"gu")'
        case timedelta():
            return str(value.total_seconds())
        case dict():
            pairs = (f"{json.dumps(str(key))}:{_literal(each)}" for key, each in value.items())
            return "{" + ",".join(pairs) + "}"
        case set() | frozenset():
            return _literal(sorted(value))
        case list() | tuple():
            return "[" + ",".join(map(_literal, value)) + "]"
    return json.dumps(value)
