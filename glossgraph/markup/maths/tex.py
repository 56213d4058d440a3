"""Make each formula stand alone: without comments, and with its macros written out."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from glossgraph import limits

_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.S)
_PERCENT = re.compile(r"\\.|(?<=\d)(?P<sign>%)|(?P<comment>%.*)")
_DEFINITION = re.compile(
    r"\\(?P<definer>(?:new|renew|provide)command|DeclareMathOperator|[gex]?def|let)(?P<star>\*?)"
    r"\s*(?:\{\s*(?P<braced>\\[A-Za-z]+)\s*\}|(?P<bare>\\[A-Za-z]+))\s*=?"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\[\]]*)\])?|(?P<parameters>(?:#\d)*))"
)
_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|.)", re.S)
_OPTIONAL = re.compile(r"\s*\[([^\[\]]*)\]")
_TAKES_ARGUMENT = re.compile(
    r"(?:[_^]|\\(?:[dt]?frac|sqrt|hat|bar|vec|tilde|dot|wide\w+|(?:over|under)line|math\w+|bm"
    r"|boldsymbol))\s*$"
)
_BRACE = re.compile(r"\\.|[{}]", re.S)
# A macro may use itself, and then never ends.
_MOST_EXPANSIONS = 500


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    # For a first argument that may be left out.
    default: str | None = None


Macros = Mapping[str, Macro]
NO_MACROS: Macros = MappingProxyType({})


def read_macros(tex: str) -> dict[str, Macro]:
    """The definitions in a preamble. Anything else in it is passed over."""
    reader = TexReader(NO_MACROS)
    reader.without_definitions(reader.without_comments(tex))
    return reader.own_macros


class TexReader:
    """A definition within one formula holds for those that are read after it."""

    def __init__(self, macros: Macros) -> None:
        self._shared_macros = macros
        self.own_macros: dict[str, Macro] = {}
        self._commented: dict[str, str] = {}

    def standing_alone(self, tex: str) -> str:
        if "%" in tex:
            tex = self.without_comments(tex)
        if "command" in tex or "def" in tex or "\\Declare" in tex or "\\let" in tex:
            tex = self.without_definitions(tex)
        return self._expanded(tex) if self.own_macros or self._shared_macros else tex

    def uncommented(self, source: str) -> str:
        """The markdown, without the comments that its formulas had."""
        for line, kept in self._commented.items():
            source = source.replace(line, kept)
        return source

    def without_comments(self, tex: str) -> str:
        return "\n".join(map(self._without_comment, tex.split("\n"))).strip()

    def _without_comment(self, line: str) -> str:
        # Whoever types 95% means a percentage, whatever TeX would make of it.
        def mend(match: re.Match[str]) -> str:
            if match["comment"] and match["comment"].strip("% "):
                self._commented[line] = line[: match.start()].rstrip()
            if match["sign"]:
                return r"\%"
            return "" if match["comment"] else match[0]

        return _PERCENT.sub(mend, line).rstrip()

    def without_definitions(self, tex: str) -> str:
        kept, position = [], 0
        while found := _DEFINITION.search(tex, position):
            kept.append(tex[position : found.start()])
            body, position = _argument(tex, found.end())
            if found["definer"] == "DeclareMathOperator":
                body = f"\\operatorname{found['star']}{{{body}}}"
            count = int(found["count"] or 0) or len(found["parameters"] or "") // 2
            self.own_macros[found["braced"] or found["bare"]] = Macro(body, count, found["default"])
        return ("".join(kept) + tex[position:]).strip()

    def _expanded(self, tex: str) -> str:
        """A formula that will not settle is returned as it was, for `check` to report."""
        result, position = tex, 0
        for _ in range(_MOST_EXPANSIONS):
            for command in _COMMAND.finditer(result, position):
                if macro := self.own_macros.get(command[0]) or self._shared_macros.get(command[0]):
                    break
            else:
                return result
            body, end = _applied(macro, result, command.end())
            position = command.start()
            before = result[:position]
            # As a script or an argument, the whole macro was one thing.
            if _TAKES_ARGUMENT.search(before[-40:]) and not _TOKEN.fullmatch(body):
                body = f"{{{body}}}"
            result = _joined(_joined(before, body), result[end:])
            if len(result) > limits.FORMULA_CHARACTERS:
                break
        return tex


def _applied(macro: Macro, tex: str, position: int) -> tuple[str, int]:
    """A macro's body with the arguments that start at `position`, and where they end."""
    arguments: list[str] = []
    if macro.default is not None:
        optional = _OPTIONAL.match(tex, position)
        arguments.append(optional[1] if optional else macro.default)
        position = optional.end() if optional else position
    while len(arguments) < macro.arguments:
        argument, position = _argument(tex, position)
        arguments.append(argument)
    body = ""
    for index, piece in enumerate(re.split(r"(?<!\\)#([1-9])", macro.body)):
        body = _joined(
            body, "".join(arguments[int(piece) - 1 : int(piece)]) if index % 2 else piece
        )
        if len(body) > limits.FORMULA_CHARACTERS:
            break
    return body, position


def _argument(tex: str, position: int) -> tuple[str, int]:
    """What is between the next braces, or else the next symbol; and where it ends."""
    token = _TOKEN.match(tex, position)
    if not token or token[1] != "{":
        return (token[1], token.end()) if token else ("", position)
    depth = 1
    for brace in _BRACE.finditer(tex, token.end()):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return tex[token.end() : brace.start()], brace.end()
    return tex[token.end() :], len(tex)


def _joined(first: str, second: str) -> str:
    """Keeps a command from running into a letter."""
    runs_on = second[:1].isalpha() and re.search(r"\\[A-Za-z]+$", first[-40:])
    return f"{first} {second}" if runs_on else first + second
