"""Writing systems in which spaces do not mark off the words that a reader looks for."""

import re

# Chinese characters, kana and Hangul. Korean has spaces, but joins its particles to the noun.
UNSPACED = "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff"
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")


def pairs(run: str) -> list[str]:
    """Each character with the next. These stand in for words, with no need of a dictionary."""
    return [run[index : index + 2] for index in range(max(len(run) - 1, 1))]


def words_of(folded: str) -> list[str]:
    """What to look up for a query."""
    return re.findall(r"\w+", UNSPACED_RUN.sub(lambda run: f" {' '.join(pairs(run[0]))} ", folded))


def searchable(source: str) -> str:
    """A text as the index of words takes it. Each character of a run starts a word."""
    if source.isascii():
        return source

    def divided(run: re.Match[str]) -> str:
        return f" {' '.join(run[0][index : index + 2] for index in range(len(run[0])))} "

    # SQLite takes accents off Latin letters only, and Russians mostly type е for ё.
    return UNSPACED_RUN.sub(divided, source.translate({ord("ё"): "е", ord("Ё"): "Е"}))
