"""What Unicode offers a formula on one line."""

RELATIONS = set("=≠<>≤≥⩽⩾≈≃≅≡∼∝≪≫∈∉∋⊂⊃⊆⊇→←↔⇒⇐⇔⟹⟸⟺⟶⟵↦≔≜≐⊥⟂∥∣:≺≻⪯⪰≲≳")
BINARY = set("+−±∓×÷·⋅∗∘∪∩∧∨⊕⊗⊙∖")
BIG = set("∑∏∐∫∬∭∮⋃⋂⨁⨂⋀⋁")
OPENING, CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")

SUPERSCRIPTS = dict(
    zip(
        "0123456789+−-=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤𝖳βγδθφχ′″‴†*∗∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀᵀᵝᵞᵟᶿᵠᵡ′″‴†**°",
        strict=True,
    )
)
SUBSCRIPTS = dict(
    zip("0123456789+−-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)

# An accent as math-core writes it: its combining form, and its name for a base too wide for that.
ACCENTS = {
    accent: (combining, name)
    for accents, combining, name in [
        ("ˆ^\u0302", "\u0302", "hat"),
        ("¯‾_\u0304\u0305\u0332", "\u0304", "bar"),
        ("˜~\u0303", "\u0303", "tilde"),
        ("˙\u0307", "\u0307", "dot"),
        ("¨\u0308", "\u0308", "ddot"),
        ("→\u20d7", "\u20d7", "vec"),
        ("ˇ\u030c", "\u030c", "check"),
    ]
    for accent in accents
}


def script(characters: str, table: dict[str, str]) -> str | None:
    """The raised or lowered form, if every character has one."""
    if all(character in table for character in characters):
        return "".join(table[character] for character in characters)
    return None


def raised_or_lowered(kind: str, words: str) -> str:
    """The text of a `sup` or `sub`, spelled out where Unicode has no small form."""
    table, sign = (SUBSCRIPTS, "_") if kind == "sub" else (SUPERSCRIPTS, "^")
    return script(words, table) or f"{sign}({words})"
