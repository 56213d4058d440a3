"""Writing systems in which spaces do not mark off the words that a reader looks for."""

import re
import unicodedata

# Chinese characters, kana and Hangul. Korean has spaces, but joins its particles to the noun.
UNSPACED = "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff"
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_LONE_GREEK = re.compile("(?<![Ά-ώ])[Α-ΡΣ-Ωα-ω](?![Ά-ώ])")
# SQLite takes accents off Latin letters only. Russians mostly type е for ё, and no stress mark.
_SAME_LETTERS = str.maketrans("ёЁ²³", "еЕ23", "\u0301")


def pairs(run: str) -> list[str]:
    """Each character with the next. These stand in for words, with no need of a dictionary."""
    return [run[index : index + 2] for index in range(max(len(run) - 1, 1))]


def symbols_spelled(text: str) -> str:
    """A Greek letter that stands alone is spelled as TeX spells it, so that σ finds \\sigma."""

    def spelled(letter: re.Match[str]) -> str:
        name = unicodedata.name(letter[0], "").split()[-1].lower()
        return f" {name.replace('lamda', 'lambda')} "

    return text if text.isascii() else _LONE_GREEK.sub(spelled, text)


def words_of(folded: str) -> list[str]:
    """What to look up for a query."""
    return re.findall(r"\w+", UNSPACED_RUN.sub(lambda run: f" {' '.join(pairs(run[0]))} ", folded))


def searchable(source: str) -> str:
    """A text as the index of words takes it. Each character of a run starts a word."""
    if source.isascii():
        return source

    def divided(run: re.Match[str]) -> str:
        return f" {' '.join(run[0][index : index + 2] for index in range(len(run[0])))} "

    return UNSPACED_RUN.sub(divided, symbols_spelled(source).translate(_SAME_LETTERS))
