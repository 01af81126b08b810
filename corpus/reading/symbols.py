"""What the characters of symbol fonts show."""

import re

TICKED, UNTICKED = "☒", "☐"
_PRIVATE_USE = 0xF000  # Word stores a symbol's code either plainly or from here on
_UNKNOWN = "\ufffd"


def _table(signs: dict[str, bytes]) -> dict[int, str]:
    return {code: sign for sign, codes in signs.items() for code in codes}


_FONTS = {
    "wingdings": _table(
        {
            TICKED: b"\x78\xfd\xfe",
            UNTICKED: b"\x6f\x70\x71\x72\xa8",
            "✓": b"\xfc",
            "✗": b"\xfb",
            "•": b"\x6c\x6e\x75\x76\x77\x9f\xa7\xb7\xd8",
            "○": b"\x6d\xa1",
            "◉": b"\xa4",
            "→": b"\xe0\xe8\xf0",
            "☎": b"\x28",
            "✉": b"\x2a",
        }
    ),
    "wingdings 2": _table({TICKED: b"QRSTU", UNTICKED: b"\x2a\x30\xa3", "✓": b"P", "✗": b"O"}),
    "webdings": _table({UNTICKED: b"c", "✓": b"a", "✗": b"r"}),
    "symbol": {code: chr(code) for code in b"!#%&()+,./0123456789:;<=>?[]_{|}"}
    | dict(zip(b"abcdefghijklmnopqrstuwxyz", "αβχδεφγηιϕκλμνοπθρστυωξψζ", strict=True))
    | dict(zip(b"ABCDEFGHIKLMNOPQRSTUWXYZ", "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖ", strict=True))
    | dict(zip(b"*-\xa0\xa3\xa5\xab\xac\xae\xb0\xb1\xb3\xb4", "*-€≤∞↔←→°±≥×", strict=True))
    | dict(zip(b"\xb7\xb8\xb9\xbb\xbc\xbe\xc6\xd2\xd3\xd4\xd6\xd7\xde\xe5", "•÷≠≈…—∅®©™√·⇒∑", strict=True)),
}
_STRAY = re.compile("[\uf020-\uf0ff☑]")


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def in_font(text: str, font: str) -> str:
    """The text as it shows in this font. A symbol whose font is not named is taken for one of Wingdings."""
    if table := _FONTS.get(font.lower()):
        return "".join(_sign(character, table) for character in text)
    return _STRAY.sub(lambda stray: _sign(stray[0], _FONTS["wingdings"]), text)


def _sign(character: str, table: dict[int, str]) -> str:
    code = ord(character) - _PRIVATE_USE * (ord(character) >= _PRIVATE_USE)
    if not 0 <= code <= 0xFF:
        return character.replace("☑", TICKED)
    return chr(code) if code <= ord(" ") else table.get(code, _UNKNOWN)
