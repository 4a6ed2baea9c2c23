"""Chooses where a machine's states go: close to those that they lead to, with few arrows crossing."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from studio.editors.machine.geometry import Box, Points, crosses

# States stand in staggered rows, so that each has six neighbours with room for a label between.
_PITCH = 170 + 145j
_STATE = 100 + 42j  # Half the room that one takes.
_CROSSING, _THROUGH = 500, 900  # What each costs, as a length of arrow.
_NEAREST = 30  # How many free places are tried for a state.

Links = Iterable[tuple[str, str]]


def arranged(names: Sequence[str], links: Links) -> dict[str, complex]:
    """The middle of each state, with the first towards the top left. It is the same each time."""
    if not (count := len(names)):
        return {}
    pairs, dice = _pairs(names, links), np.random.default_rng(0)
    columns = max(3, round(1.35 * math.sqrt(count)))
    rows = math.ceil(2.8 * count / columns) if count > 3 else 3
    cells = np.array([_cell(x, y) for y in range(rows) for x in range(y % 2, columns, 2)])
    tries = (_snapped(_relaxed(count, pairs, dice), cells) for _ in range(max(1, min(8, 100 // count))))
    best = min((_improved(at, pairs, cells) for at in tries), key=lambda at: _total_cost(at, pairs))
    whole = Box.around(best)
    start, best = best[0] - whole.middle, best - whole.middle
    best = best.real * (-1 if start.real > 0 else 1) + 1j * best.imag * (-1 if start.imag > 0 else 1)
    return dict(zip(names, (best + whole.half).tolist(), strict=True))


def with_the_rest(places: Mapping[str, complex], names: Sequence[str], links: Links) -> dict[str, complex]:
    """Finds room for each that has no place, and moves none that has."""
    found, links = dict(places), list(links)
    steps = np.array([_cell(x, y) for y in range(-4, 5) for x in range(-4, 5)])
    for name in (name for name in names if name not in places):
        order, taken = [*found, name], np.array([*found.values()] or [0j])
        at, pairs = np.append(taken[: len(found)], 0j), _pairs(order, links)
        linked = at[_neighbours(pairs, len(found))]
        whole = Box.around(taken)
        anchor = linked[0] if len(linked) else taken[-1]
        free = np.append(anchor + steps, complex(anchor.real, (whole.middle + whole.half + _PITCH).imag))
        free = free[~Box(free[:, None], _cell(1.9, 0.9)).overlaps(Box(taken[: len(found)], 0j)).any(1)]
        costs = _costs(at, pairs, len(found), free) + 0.4 * abs(free - whole.middle)
        beyond = free - whole.middle  # The less the graph grows, the nearer it can be shown.
        costs += np.maximum(abs(beyond.real) - whole.half.real, 0) + np.maximum(
            abs(beyond.imag) - whole.half.imag, 0
        )
        found[name] = complex(free[np.argmin(costs - 0.01 * (free.real + free.imag))])
    return found


def parted(boxes: Mapping[str, Box], gap: float) -> dict[str, Box]:
    """Each box that is too near an earlier one goes to the nearest place that is clear."""
    placed = Box.of_all(boxes.values())
    for index in range(1, len(boxes)):
        others, own, reach = placed.only(slice(index)), placed.only(index).grown(gap), 0
        while own.overlaps(others).any():
            reach += 10
            ring = placed.middle[index] + reach * np.exp(2j * np.pi * np.arange(16) / 16)
            is_taken = Box(ring[:, None], own.half).overlaps(others).any(1)
            own = Box(ring[np.argmin(is_taken)], own.half)
        placed.middle[index] = own.middle
    return {name: Box(complex(placed.middle[at]), box.half) for at, (name, box) in enumerate(boxes.items())}


def _cell(across: float, down: float) -> complex:
    return complex(across * _PITCH.real, down * _PITCH.imag)


def _pairs(names: Sequence[str], links: Links) -> Points:
    """Each two that are linked either way, once, as a row of indices."""
    index = {name: at for at, name in enumerate(names)}
    known = ((index[one], index[other]) for one, other in links if one in index and other in index)
    return np.array(sorted({(min(two), max(two)) for two in known if two[0] != two[1]}), int).reshape(-1, 2)


def _neighbours(pairs: Points, state: int) -> Points:
    return np.asarray(pairs[(pairs == state).any(1)].sum(1) - state)


def _relaxed(count: int, pairs: Points, dice: np.random.Generator) -> Points:
    """Places whose distances follow the number of arrows between them, by stress majorisation."""
    hops = np.full((count, count), math.sqrt(count) + 1)
    hops[pairs[:, 0], pairs[:, 1]] = hops[pairs[:, 1], pairs[:, 0]] = 1
    for via in range(count):
        hops = np.minimum(hops, hops[:, via, None] + hops[via])
    weights, at = hops**-2 * (1 - np.eye(count)), dice.normal(size=count) + 1j * dice.normal(size=count)
    for _ in range(60):
        apart = at[:, None] - at
        wanted = (weights * (at + hops * apart / (abs(apart) + 1e-9))).sum(1) / (weights.sum(1) + 1e-9)
        at = (at + 2 * wanted) / 3
    return np.asarray(at)


def _snapped(at: Points, cells: Points) -> Points:
    own, grid = Box.around(at), Box.around(cells)
    at = at - own.middle
    across, down = grid.half.real / (own.half.real + 1e-9), grid.half.imag / (own.half.imag + 1e-9)
    at = grid.middle + at.real * across + 1j * at.imag * down
    for state in np.argsort(abs(at - grid.middle)):
        nearest = np.argmin(abs(cells - at[state]))
        at[state], cells = cells[nearest], np.delete(cells, nearest)
    return np.asarray(at)


def _improved(at: Points, pairs: Points, cells: Points) -> Points:
    """Moves one state at a time to the best of the free cells near it."""
    for _ in range(4 if len(at) <= 40 else 2):
        before = at.copy()
        for state in range(len(at)):
            free = cells[~np.isin(cells, np.delete(at, state))]
            free = free[np.argsort(abs(free - at[state]))[:_NEAREST]]
            at[state] = free[np.argmin(_costs(at, pairs, state, free) + 0.2 * abs(free - at.mean()))]
        if (before == at).all():
            break
    return at


def _costs(at: Points, pairs: Points, state: int, places: Points) -> Points:
    """Of putting one state at each of these places."""
    linked, rest = _neighbours(pairs, state), at[pairs[(pairs != state).all(1)]]
    starts, ends = places[:, None, None], at[linked][:, None]
    reach = Box.around(np.append(places, ends))
    reach = Box(reach.middle, reach.half + _STATE + 1 + 1j)  # Nothing further off can be in the way.
    rest, near = rest[reach.is_cut_by(rest[:, 0], rest[:, 1])], np.flatnonzero(reach.overlaps(Box(at, 0j)))
    in_the_way = Box(at[near], _STATE).is_cut_by(starts, ends) & (near != linked[:, None]) & (near != state)
    covered = Box(places[:, None], _STATE).is_cut_by(rest[:, 0], rest[:, 1])
    return np.asarray(
        abs(starts - ends).sum((1, 2))
        + _CROSSING * crosses(starts, ends, rest[:, 0], rest[:, 1]).sum((1, 2))
        + _THROUGH * (in_the_way.sum((1, 2)) + covered.sum(1))
    )


def _total_cost(at: Points, pairs: Points) -> float:
    half = Box.around(at).half
    own = sum(_costs(at, pairs, state, at[state : state + 1])[0] for state in range(len(at)))
    return float(own + 2 * max(half.real, half.imag) + half.real + half.imag)
