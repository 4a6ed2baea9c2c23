"""Poses that no one who plays them can show."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from behaviours.assets.problems import Place, unknown
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.projects.archetypes import BUILT_IN_LOOKS
from behaviours.projects.specs import AgentSpec
from runtime.features.things.assets import THING
from runtime.lint.base import Lint
from runtime.looks.poses import GESTURES, RESTING, plain_name
from runtime.looks.reading import poses_named
from runtime.names.naming import values_at


class PoseLint(Lint):
    """The check of the names of poses."""

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        """A tree may serve figures of which only some have the pose."""
        shown: dict[tuple[str, Place, str], set[str]] = defaultdict(set)
        for spec in {(spec.plan, spec.archetype.look): spec for spec in specs}.values():
            for part in poses_in(spec):
                if pose := part.values.get("pose"):
                    shown[part.file, part.place, pose].update(self._poses_of(spec.archetype.look))
        for (file, place, pose), known in shown.items():
            if plain_name(pose) not in known:
                message = f"no one who runs this can show it: {unknown('pose', pose, sorted(known))}"
                self.report.warn(file, (*place, "params", "pose"), message)

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        """Anyone may come to use a thing, so its poses are held to what any figure can show."""
        looks = {"person", *(spec.archetype.look for spec in specs)}
        known = {pose for look in looks for pose in self._poses_of(look)}
        for file, document in self.project.documents.items():
            for place, pose in values_at(document, ("uses", "*", "pose")) if THING.holds(file) else ():
                if pose and isinstance(pose, str) and plain_name(pose) not in known:
                    self.report.warn(
                        file, place, f"no one can show it: {unknown('pose', pose, sorted(known))}"
                    )

    def made(self, kind: str) -> Iterable[str]:
        looks = self.project.library.names("looks") if kind == "poses" else ()
        return (pose for look in looks for pose in self._poses_of(look))

    def _poses_of(self, look: str) -> Collection[str]:
        if look in ("person", "knight"):
            return (*GESTURES, *RESTING)
        if look in BUILT_IN_LOOKS:
            return () if look == "drone" else GESTURES
        return poses_named(self.project, look)


def poses_in(spec: AgentSpec) -> list[PartPlan]:
    return spec.plan.parts_of_type("PlayPose") if spec.plan else []
