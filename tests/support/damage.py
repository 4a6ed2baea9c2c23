"""Seeded damage to a document."""

import copy

ODD_VALUES = [
    None,
    True,
    0,
    -1,
    0.5,
    1e30,
    float("nan"),
    "",
    "x",
    "a/b",
    [],
    [1],
    [[]],
    [3, 4],
    {},
    {"key": "a"},
    {"key": 1},
]


def damaged(document, rng):
    """Deletes or replaces one value, anywhere in the document."""
    slots, waiting = [], [document]
    while waiting:
        holder = waiting.pop()
        for step in list(holder) if isinstance(holder, dict) else range(len(holder)):
            slots.append((holder, step))
            if isinstance(holder[step], dict | list):
                waiting.append(holder[step])
    holder, step = rng.choice(slots)
    if rng.random() < 0.2:
        del holder[step]
    else:
        holder[step] = copy.deepcopy(rng.choice(ODD_VALUES))
    return document
