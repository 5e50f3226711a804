"""The characters of well-known fonts of signs, which PDFs often leave without a Unicode map."""

import re

#: Word stores those of Symbol and Wingdings in the Private Use Area, from here.
PRIVATE = 0xF000
SYMBOL = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
)
WINGDINGS = " lnopqruv\x9f\xa1\xa7\xa8\xd8\xe0\xe8\xf0\xfb\xfc\xfd\xfe", " ●■□□□□◆❖•○▪☐➢→➔⇨✗✓☒☑"
#: TeX's large brackets and operators, from code 0.
EXTENSION = (
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐"
    "⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√"
)
#: LaTeX's text signs, whose font is often a bitmap one with no name.
COMPANION = dict(zip(b"$'*\x84\x85\x88\x97\xa3\xa7\xa9\xae\xb0\xb1\xb5\xbf\xd6", "$'∗†‡•™£§©®°±µ€×", strict=True))
FONTS = {
    "symbol": dict(enumerate(SYMBOL[0], PRIVATE + 0x20)) | dict(enumerate(SYMBOL[1], PRIVATE + 0xA0)),
    r"wingdings(?!\W?\d)": {PRIVATE + ord(code): sign for code, sign in zip(*WINGDINGS, strict=True)},
    "^(cm|tx|px)ex|mathextension": dict(enumerate(EXTENSION)),
    "^cmb?sy|mathsymbols": {0x30: "′", 0x36: "\u0338", 0x37: "∣", 0x68: "⟨", 0x69: "⟩", 0x6B: "‖"},
    "^cmmi|mathitalic": {0x0F: "ϵ", 0x60: "ℓ", 0x7E: "\u20d7"},
}


def signs_of(font: str, codes: list[int]) -> dict[int, str]:
    """What each code without a character stands for, in the font of this name, of which a page uses `codes`."""
    if not font or re.fullmatch(r"F\d+", font):
        return COMPANION if COMPANION.keys() >= set(codes) else {}
    return next((signs for name, signs in FONTS.items() if re.search(name, font, re.IGNORECASE)), {})
