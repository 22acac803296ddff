"""Sound JSON with one part spoilt, for the tests that send nonsense."""

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 6, 7, 50, 2**31, 2**63, -(10**30), 0.5, 1e308, float("nan")),
    *("", " ", "A", "1", "156", "1,5", "٣", "\0", "\n", "🎲" * 40, "=1+1", "../x", "%s{0}"),
    *([], [[]], [None], [0], [1, 5], [1] * 99, ["A", "a"], [[0, 0], [1, 0], [1, 1]], {}, {"": {}}),
]


def spoilt(value):
    """Every copy of `value` in which one part, at any depth, has become an odd value."""
    if isinstance(value, dict):
        keys = list(value)
    elif isinstance(value, list):
        keys = range(len(value))
    else:
        keys = []
    copies = []
    for key in keys:
        for part in [*ODD_VALUES, *spoilt(value[key])]:
            copy = value.copy()
            copy[key] = part
            copies.append(copy)
    return copies
