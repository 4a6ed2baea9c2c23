"""The keys whose characters differ between layouts, and each system's number for them.

A **position** is such a key, named after what it types on a US keyboard: `W` is the key above `S` everywhere.
"""

# What each position types, by itself and with Shift. Either is empty where it types nothing.
Layout = dict[str, tuple[str, str]]
# What dead keys add to the next letter, in XKB's order.
ACCENTS = "`´^~¯˘˙¨˚˝ˇ¸˛"  # noqa: RUF001

# Rows of keys that a PC numbers in order, each with its first scan code and its characters with Shift.
_ROWS = (
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", 'ASDFGHJKL:"~'),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
)
US: Layout = {
    plain.upper(): (plain, shifted) for _, *row in _ROWS for plain, shifted in zip(*row, strict=True)
}
_PC = {code: plain.upper() for first, row, _ in _ROWS for code, plain in enumerate(row, first)}

# A US keyboard lacks the last three, which have the names that web browsers give them.
WINDOWS = _PC | {86: "IntlBackslash", 115: "IntlRo", 125: "IntlYen"}
XKB = {code + 8: position for code, position in _PC.items()}  # X11 and Wayland.
XKB |= {94: "IntlBackslash", 97: "IntlRo", 132: "IntlYen"}
MACOS = {
    code: position
    for code, position in enumerate("ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  `")
    if position != " "
}
MACOS |= {10: "IntlBackslash", 94: "IntlRo", 93: "IntlYen"}

POSITIONS = frozenset(WINDOWS.values())
