"""What authors write for LaTeX, KaTeX or MathJax, in the TeX that all our readers accept."""

import re

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\\(begin|end)\{(?:split|eqnarray\*?)\}", r"\\\1{aligned}"),
        # Formulas are converted one at a time, so each would be numbered (1).
        (r"\\(begin|end)\{(equation|align|alignat|gather|multline)\}", r"\\\1{\2*}"),
        (r"\\(bf|rm|it|cal)\{", r"\\math\1{"),
        (r"\\(?:label|require)\{[^{}]*\}|\\(?:nonumber|notag)\b", ""),
        (r"\\tag\{([^{}$]*)\}", r"\\qquad\\text{(\1)}"),
        (r"\\tag\*\{([^{}$]*)\}", r"\\qquad\\text{\1}"),
        (r"\\eqref\{([^{}_$]*)\}", r"\\text{(\1)}"),
        (r"\\(left|right|middle|[bB]igg?[lr]?)\s*<", r"\\\1\\langle "),
        (r"\\(left|right|middle|[bB]igg?[lr]?)\s*>", r"\\\1\\rangle "),
        (r"\\cancelto\{([^{}]*)\}\{([^{}]*)\}", r"\\cancel{\2}^{\1}"),
    ]
]
_MAY_NEED_REWRITING = re.compile(r"\\(?:be|lab|req|no[nt]|tag|eqr|bf|rm|it|cal|cancelto)|[<>]")

_SPELLINGS = {
    "bm": r"\boldsymbol",
    "bold": r"\mathbf",
    "mathbbm": r"\mathbb",
    "mathds": r"\mathbb",
    "Bbb": r"\mathbb",
    "mbox": r"\text",
    "hbox": r"\text",
    "textsc": r"\text",
    "ensuremath": "",
    "xspace": "",
    "smash": "",
    "argmin": r"\operatorname*{arg\,min}",
    "argmax": r"\operatorname*{arg\,max}",
    "R": r"\mathbb{R}",
    "N": r"\mathbb{N}",
    "Z": r"\mathbb{Z}",
    "Q": r"\mathbb{Q}",
    "C": r"\mathbb{C}",
    "lparen": "(",
    "rparen": ")",
    "lang": r"\langle",
    "rang": r"\rangle",
    "degree": r"{}^\circ",
}
_SPELLINGS |= {name: rf"\operatorname{{{name}}}" for name in ("erf", "tg", "ctg", "arctg", "cosec")}
_SPELLINGS |= {name: rf"\operatorname{{{name}}}" for name in ("arcctg", "sh", "ch", "th", "cth")}
_SPELLINGS["sdot"] = r"\cdot"
# math-core knows these and MathJax does not, so MathJax is given the symbol itself.
BEYOND_MATHJAX = """Alpha Beta Chi Epsilon Eta Iota Kappa Mu Nu Omicron Rho Tau Zeta Complex Reals
    reals real natnums cnums infin isin notni empty exist plusmn sub sube supe rarr larr uarr darr
    harr lrarr rArr lArr hArr lrArr Rarr Larr Harr Lrarr alef alefsym weierp thetasym image bull
    dag ddag Dagger P pounds mathsterling copyright coloneq coloneqq Coloneq Coloneqq eqcolon
    eqqcolon Eqcolon Eqqcolon colonequals equalscolon dblcolon vcentcolon ratio eqdef questeq nequiv
    nsubset nsupset llbracket rrbracket bigtimes bigsqcap oiint oiiint iddots lightning medspace
    thickspace clubs diamonds hearts spades lq rq""".split()  # noqa: SIM905
COMMAND = re.compile(r"\\(?:([A-Za-z]+)|.)", re.S)


def standard(tex: str, display: bool) -> str:
    if "\\" not in tex:
        return tex
    if _MAY_NEED_REWRITING.search(tex):
        for pattern, replacement in _REWRITES:
            tex = pattern.sub(replacement, tex)
    tex = COMMAND.sub(lambda command: _SPELLINGS.get(command[1], command[0]), tex)
    if display and "\\\\" in tex and "\\begin" not in tex and "\\substack" not in tex:
        rows = "aligned" if "&" in tex else "gathered"
        tex = f"\\begin{{{rows}}}{tex}\\end{{{rows}}}"
    return tex
