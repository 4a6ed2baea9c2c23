"""The kinds of agent that a player may meet in a level."""

from behaviours.assets.ids import label_of
from behaviours.assets.problems import Report
from behaviours.assets.wording import titled
from behaviours.projects.specs import AgentSpec
from runtime.features.profiles.archetype_fields import Profile, Profiled
from runtime.features.spawning.newcomers import parts_called, spec_of_archetype
from runtime.snapshots.snapshot import Snapshot


def profile_of(spec: AgentSpec) -> Profile | None:
    return Profiled.of(spec.archetype).profile


def title_of(name: str, spec: AgentSpec) -> str:
    profile = profile_of(spec)
    return (profile and profile.title) or titled(label_of(name))


def kinds_met(world: Snapshot) -> dict[str, AgentSpec]:
    """By title, those with a profile that are not the player's: placed, or spawned by a tree."""
    placed = world.level.agents
    found = [(placed[own].placement.archetype or own, spec) for own, spec in world.loaded.specs.items()]
    plans, spawned = set(), set()
    for _, spec in found:  # It grows, since a newcomer may spawn in its turn.
        if spec.plan and spec.plan not in plans:
            plans.add(spec.plan)
            for part in parts_called("Spawn", [spec.plan]):
                if (name := part.values.get("archetype")) and name not in spawned:
                    spawned.add(name)
                    if newcomer := spec_of_archetype(world.project, name, Report()):
                        found.append((name, newcomer))
    kinds: dict[str, AgentSpec] = {}
    for name, spec in found:
        if profile_of(spec) and not spec.archetype.player:
            kinds.setdefault(title_of(name, spec), spec)
    return kinds
