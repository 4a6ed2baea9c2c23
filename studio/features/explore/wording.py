"""Findings in words, for the command and the panel alike."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath

from behaviours.assets.files import Document
from behaviours.assets.wording import counted, listed
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.explore.exploration import Exploration
from runtime.features.explore.findings import Cause, Finding
from runtime.project.project import Project
from runtime.scenarios.inputs import input_words
from runtime.world.command import read_command

UNREPEATED = (
    "It did not happen again with the same inputs. Does the project's Python use `random` or a clock?"
)
_MOST_NAMED = 5


def place_words(cause: Cause) -> str:
    if cause.kind == "invariant":
        return f"{cause.file}, expectation {int(cause.part) + 1}"
    return f"{cause.file}, {cause.part}" if cause.kind == "error" else f"{cause.file} [{cause.part}]"


def names_for(finding: Finding) -> Iterator[str]:
    """For its scenario, the plainest first. Each can be a file's on every system."""
    kind, file, part = finding.cause
    words = kind, PurePosixPath(file).stem, "" if kind in ("invariant", "error") else part
    name = re.sub(r"\W+", "_", "_".join(words)).strip("_")[:40]
    yield name
    yield from (f"{name}_{number}" for number in count(2))


def step_words(project: Project, one: Document) -> str:
    command = read_command({name: value for name, value in one.items() if name != "time"}, project)
    return f"{one['time']:g} s  {one['type']} {input_words(command)}"


def spread_words(exploration: Exploration, finding: Finding) -> str:
    agents = list(exploration.agents_with[finding.cause])
    if len(agents) > _MOST_NAMED:
        agents[_MOST_NAMED - 1 :] = [f"{len(agents) - _MOST_NAMED + 1} more"]
    text = f"Seen in {exploration.runs_with[finding.cause]} of {counted(exploration.done, 'run')}"
    return f"{text}, with {listed(agents)}" if agents else text


def summary_of(exploration: Exploration) -> str:
    found, trees = len(exploration.findings), exploration.coverage()
    minutes = exploration.frames / FRAMES_A_SECOND / 60
    parts = [
        f"{counted(found, 'finding') if found else 'Nothing found'} in {counted(exploration.done, 'run')}",
        f"{minutes:,.0f} min of play",
        f"{sum(tree.ran for tree in trees)} of {sum(tree.nodes for tree in trees)} nodes ran",
    ]
    if exploration.invariants:
        parts.append(f"{counted(exploration.invariants, 'invariant')} checked")
    if not exploration.is_finished:
        parts.append("stopped early")
    elif exploration.done < exploration.runs:
        parts.append("stopped at the most that it reports")
    return " · ".join(parts)
