"""Which marks an agent notices, in the present and the past."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from behaviours.keys.types import Point
from runtime.features.senses.perceiving import cones_holding, sight_scales_at
from runtime.features.senses.traits import SenseTraits
from runtime.features.trails.agent_fields import Known, TrailKnowledge
from runtime.features.trails.archetype_fields import Tracking, TrailFields
from runtime.features.trails.marks import Mark
from runtime.features.trails.traits import marks_of
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot


class Find(NamedTuple):
    """A mark that an agent notices."""

    mark: Mark
    is_smelt: bool


def tracking_of(agent: AgentView) -> Tracking | None:
    """With each number that follows a key as it now is."""
    return TrailFields.of(agent.bound_archetype).tracking


def known_to(agent: AgentView) -> dict[str, Known]:
    return TrailKnowledge.of(agent.state).known_trails or {}


def heeds(agent: AgentView, sense: Tracking, mark: Mark) -> bool:
    """Whether it is of a trail that the agent looks for."""
    if mark.left_by == agent.id or not (mark.kind in sense.smells or mark.kind in sense.sees):
        return False
    return sense.attitude in ("any", agent.world.loaded.settings.attitude(agent.team or "", mark.team))


def is_news(mark: Mark, known: Known | None, frame: int) -> bool:
    return known is None or (frame >= known.quiet_until and (mark.stretch, mark.frame) > known[:2])


def smells(agent: AgentView, sense: Tracking, mark: Mark) -> bool:
    """A wall or a shut door keeps a smell in. A fence or a thicket does not."""
    grid, at = agent.world.grid, agent.at
    if mark.kind not in sense.smells or math.dist(at, mark.at) > sense.smell_range:
        return False
    if line_is_clear(grid.solid, *at, *mark.at) or line_is_clear(grid.opaque, *at, *mark.at):
        return True
    left, top = (max(0, int(min(pair)) - 1) for pair in zip(at, mark.at, strict=True))
    box = np.s_[top : int(max(at[1], mark.at[1])) + 2, left : int(max(at[0], mark.at[0])) + 2]
    walls = grid.solid[box] & grid.opaque[box]
    return line_is_clear(walls, at[0] - left, at[1] - top, mark.at[0] - left, mark.at[1] - top)


def seen_from(agent: AgentView, sense: Tracking, at: Point) -> float:
    """How far away a mark there can be made out, by the light on it."""
    scale = sight_scales_at(agent.world, np.array([at], np.float64), agent).item(0)
    return sense.sight_range * min(1.0, scale)


def finds_of(world: Snapshot, agents: Sequence[AgentView]) -> dict[str, Find]:
    """By agent, the nearest mark that it notices and that is news to it."""
    marks, frame = marks_of(world), world.frame
    finds: dict[str, Find] = {}
    in_range: list[tuple[AgentView, Mark, float]] = []  # To be looked at, each with the light that it needs.
    for agent in agents:
        if (sense := tracking_of(agent)) is None:
            continue
        at, known = agent.at, known_to(agent)
        reach = max(sense.smell_range if sense.smells else 0, sense.sight_range if sense.sees else 0)
        news = [
            (math.dist(at, mark.at), -mark.frame, mark)
            for mark in marks.near(at, reach, frame)
            if heeds(agent, sense, mark) and is_news(mark, known.get(mark.trail), frame)
        ]
        for gap, _, mark in sorted(news):
            if smells(agent, sense, mark):
                finds[agent.id] = Find(mark, True)
                break
            if mark.kind in sense.sees and gap < sense.sight_range:
                in_range.append((agent, mark, gap / sense.sight_range))
    if in_range:
        index_of = {at: index for index, at in enumerate(dict.fromkeys(mark.at for _, mark, _ in in_range))}
        places = np.array(list(index_of), np.float64)
        rows = sorted({agent.row for agent, _, _ in in_range})
        in_view = set(map(tuple, cones_holding(world, places, rows).tolist()))
        keen = SenseTraits.of(world).keen
        light: dict[float, list[float]] = {}  # By how well one sees in the dark.
        for agent, mark, needs in reversed(in_range):
            if (agent.row, index_of[mark.at]) in in_view:
                eyes = keen[agent.row][0] if agent.row in keen else 0.0
                if eyes not in light:
                    light[eyes] = sight_scales_at(world, places, agent).tolist()
                if needs <= light[eyes][index_of[mark.at]]:
                    finds[agent.id] = Find(mark, False)
    return finds
