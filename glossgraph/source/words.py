"""English words that count as the same: plurals, inflections, British and American spellings."""

import re
import unicodedata
from functools import lru_cache

from glossgraph.source.names import fold

_SPELLINGS = [
    (re.compile(pattern), american)
    for pattern, american in [
        (r"(?<=\w{3}[iy])(?!(?<=ly)ses$)s(?=(?:e[drs]?|ers|ing|ations?|able)$)", "z"),
        (r"(?<=\w{3})our(?=$|s$|hood|ing|ed|al|ite)", "or"),
        (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
        (r"(?<=\w{2}[tb])red$", "ered"),
        (r"(?<=\w{3}[ea])ll(?=ing|ed|er)", "l"),
        (r"(?<=\w{3})ogue", "og"),
        (r"(?<=gra)mme(?=s?$)", "m"),
        (r"(?<=^(?:lic|def|off))ence", "ense"),
        (r"(?<=[lhcn])ae(?=[moso])", "e"),
        (r"(?:^|(?<=^f))oe(?=[dst])", "e"),
        (r"^grey", "gray"),
        (r"^artef", "artif"),
        (r"sked", "sced"),
    ]
]
_MAY_BE_BRITISH = re.compile("[iy]s|our|[tbg]re|ll|ogue|mme|ence|[ao]e|artef|sked")
_PLURALS = [
    (re.compile(pattern), singular)
    for pattern, singular in [
        (r"(?<=^matr)ices$", "ix"),
        (r"(?:(?<=^vert)|(?<=^simpl)|(?<=^ind))ices$", "ex"),
        (r"(?:(?<=criteri)|(?<=phenomen)|(?<=chondri))a$", "on"),
        (r"(?:(?<=bacteri)|(?<=libri)|(?<=^medi)|(?<=^quant))a$", "um"),
        (r"(?:(?<=nucle)|(?<=^radi)|(?<=ul)|(?<=^[fl]oc)|(?<=^fung))i$", "us"),
        (r"(?:(?<=^lea)|(?<=^hal)|(?<=^shel))ves$", "f"),
        (r"(?<=\w{3}a)e$", ""),
        (r"(?:(?<=^minim)|(?<=^maxim)|(?<=^optim)|(?<=^spectr)|(?<=^strat)|(?<=^dat))a$", "um"),
        (r"(?:(?<=the)|(?<=^ba)|(?<=ly)|(?<=pho))ses$", "sis"),
        (r"(?<=\w\w)ies$", "y"),
        (r"(?:(?<=ss)|(?<=[cs]h)|(?<=x)|(?<=bias)|(?<=alias)|(?<=\w\w\wus))es$", ""),
        (r"(?<=\w\w[^siu])(?<!bia)(?<!alia)s$", ""),
    ]
]
_COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5", "ten": "10"}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
# The endings of Russian nouns and adjectives.
CASE_ENDING = r"(?<=[а-я]{3})(?:ью|[ая]ми|[ыи]ми|[ое]го|[ое]му|[аеиоуыюя]{1,2}[вймх]?|[ьй])$"
_ENDING = re.compile(
    r"(?<=\w{3})(?:(?<=iz)ers?|ations?|ings?|ions?|ies|e[ds]?|ly|y|(?<!s)s)$|" + CASE_ENDING
)


def said_words(name: str) -> list[str]:
    """A name's folded words, without articles and with & and Roman numerals as they are said."""
    first, *rest = fold(name.replace("&", " and ")).split() or [""]
    words = [] if rest and first in ("a", "an", "the") else [first]
    words += [_ROMAN.get(each, each) for each in rest if each != "the"]
    return [_COUNTS.get(each, each) for each in words]


@lru_cache(maxsize=65536)
def headword(word: str) -> str:
    """A folded word in the singular and in American spelling; a Greek letter by its name."""
    if len(word) == 1 and "α" <= word <= "ω":
        return unicodedata.name(word).split()[-1].lower().replace("lamda", "lambda")
    for pattern, american in _SPELLINGS if _MAY_BE_BRITISH.search(word) else ():
        word = pattern.sub(american, word)
    for pattern, singular in _PLURALS if word.endswith(("s", "a", "i", "ae")) else ():
        if pattern.search(word):
            return pattern.sub(singular, word)
    return word


@lru_cache(maxsize=65536)
def root(word: str) -> str:
    """What `kriging`, `kriged` and `krige` share; so do `fit` and `fitted`."""
    stem = _ENDING.sub("", headword(word))
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem.isalpha() else stem
