"""What a project can start from, as `skulk new --from` has it, with a picture and a few words for each."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import read_document
from levels import examples
from runtime.project import settings

PICTURES = Path(__file__).with_name("pictures")
FIRST_EXAMPLE = "manor"  # It is opened at the first start, and offered first.
# These are small enough to build on. The other examples are whole games, to be played and taken apart.
TEMPLATES = {
    "blank": ("Empty room", "A player, and a guard that walks a patrol. Build anything from here."),
    "practice": ("Stealth", "Three guards that patrol, spot you, shout, chase, search and go back."),
    "duel": ("Melee", "A swordsman and a knight, with attacks, blocks and dodges to tune."),
    "arena": ("Arena", "Rounds for up to four players and twelve bots, on maps that are generated."),
}


class Entry(NamedTuple):
    """A project that can be opened or copied, as its card shows it."""

    source: str  # An example's name, or a folder.
    title: str
    description: str
    picture: Path


@cache
def example_entries() -> list[Entry]:
    entries = []
    for name in sorted(examples.example_names(), key=lambda name: name != FIRST_EXAMPLE):
        document = read_document(examples.FOLDER / name / settings.FILE, settings.FILE)
        if "description" in document:
            entries.append(Entry(name, document["name"], document["description"], PICTURES / f"{name}.jpg"))
    return entries


def template_entries() -> list[Entry]:
    names = [name for name in TEMPLATES if name in examples.example_names()]
    return [Entry(name, *TEMPLATES[name], PICTURES / f"{name}.jpg") for name in names]
