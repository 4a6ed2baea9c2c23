"""Finds kinds of noise that something listens for, and that nothing makes."""

from collections.abc import Iterator

from behaviours.assets.library import composed
from behaviours.assets.problems import Problem, Report, unknown
from runtime.features.combat.abilities import read_ability
from runtime.features.senses.commands import MakeNoise
from runtime.features.senses.hearing import FOOTSTEPS
from runtime.features.senses.nodes.make_noise import MakeNoise as MakeNoiseNode
from runtime.lint.missing_names import is_live
from runtime.names.finding import Name, names_in
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO

_BUILT_IN = (FOOTSTEPS, MakeNoise((0, 0)).kind, MakeNoiseNode.params["noise_kind"].default)


def unmade_noises(project: Project) -> Iterator[Problem]:
    """An ability's noise goes by the ability's name, so a rename by hand leaves its listeners deaf."""
    noises = [name for name in names_in(project) if "noises" in name.kinds and name.text.value]
    listening = [name.text for name in noises if _listens(name)]
    if not listening or project.library.broken:
        return
    made = {*_BUILT_IN, *(name.text.value for name in noises if not _listens(name))}
    for name in project.library.names("abilities"):
        ability = read_ability(project.library, name, "", (), Report())
        made.add(ability.noise_kind if ability and ability.noise_kind else name)
    python = b"".join(project.code.sources.values()).decode(errors="replace")
    for text in listening:
        is_in_python = any(f"{quote}{text.value}{quote}" in python for quote in "'\"")
        if composed(text.value) not in map(composed, made) and not is_in_python and is_live(project, text):
            message = f"nothing makes this noise: {unknown('kind', text.value, sorted(made))}"
            yield Problem(text.file, text.place, message)


def _listens(name: Name) -> bool:
    place = name.text.place
    is_expected = SCENARIO.holds(name.text.file) and place[0] == "expect"
    return name.is_compared or is_expected or place[-3:-1] == ("hearing", "kinds")
