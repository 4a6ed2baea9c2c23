"""What the palette offers, each as a small stamp that shows it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.assets.wording import listed
from levels.terrain import GROUNDS
from levels.tiles import TileKind
from runtime.project.asset_kinds import ARCHETYPE, STAMP
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import value_at
from studio.documents.level_links import AgentKinds
from studio.documents.level_state import AGENT, ERASE_CELLS, PAINT_CELLS, THING, TILE
from studio.documents.ready_made import archetype_files
from studio.editors.world.editing.thing_options import placeable
from studio.editors.world.installed import TOOLS

_BLOCKS = {"movement": "walk", "sight": "eye-off", "shots": "shield"}
_MASKS = {"keep clear": "Nothing grows here.", "let grow": "Trees and bushes may grow here again."}


class Swatch(NamedTuple):
    """One thing that a tool can put down."""

    name: str
    option: str
    about: str
    stamp: Document | None = None  # What it is drawn as. With none, it is its first mark.
    metres: float = 0  # How much of that is shown; 0 for all.
    marks: tuple[str, ...] = ()  # Icons.
    form: tuple[str, Place] | None = None  # The file and place at which it is edited.
    files: Mapping[str, Document] = {}  # Those that its stamp needs, and the project has yet to be given.


def swatches_of(group: str, project: Project, world: Snapshot) -> Iterator[Swatch]:
    tool, kinds = next(tool for tool in TOOLS if tool.swatches == group), AgentKinds(project)
    for name, option in tool.options(world).items():
        if group == TILE:
            if option not in (PAINT_CELLS, ERASE_CELLS):
                yield _tile(name, option, world)
        elif group == AGENT:
            yield _agent(option, project, kinds)
        elif group == THING:
            kind = placeable(project, option)
            stamp = {"size": [1, 1], "things": [kind.fields | {"at": [0.5, 0.5]}]}
            metres = 2.5 * kind.radius if "type" in kind.fields else max(1, 4 * kind.radius)
            form = (kind.source, ()) if kind.source else None
            yield Swatch(name, option, kind.about, stamp, metres, form=form, files=kind.files)
        elif stamp := project.documents.get(file := project.library.file(STAMP.folder, option), {}):
            size = " × ".join(map(str, sides)) if isinstance(sides := stamp.get("size"), list) else "?"
            yield Swatch(name, option, f"{size} m. {stamp.get('description', '')}", stamp, form=(file, ()))


def _agent(name: str, project: Project, kinds: AgentKinds) -> Swatch:
    file = project.library.file(ARCHETYPE.folder, name)
    stamp = {"size": [1, 1], "agents": [{"archetype": name, "at": [0.5, 0.5], "facing": 90}]}
    if files := archetype_files(project, name):
        return Swatch(name, name, files[file]["description"], stamp, 1.5, ("plus",), files=files)
    if (spec := kinds.spec({"archetype": name})) is None:
        return Swatch(name, name, "It has errors; see Problems.", stamp, form=(file, ()))
    own = spec.archetype
    about = f"Team {own.team}; {own.speed:g} m/s."
    return Swatch(name, name, about, stamp, max(1.5, 5 * own.radius), form=(file, ()))


def _tile(name: str, option: str, world: Snapshot) -> Swatch:
    level, symbol = world.level, option[-1]
    if name in _MASKS and len(option) > 1:
        return Swatch(name, option, _MASKS[name], marks=("cancel" if name == "keep clear" else "sprout",))
    if len(option) > 1:
        ground = (world.grid.terrain.grounds if world.grid.terrain else GROUNDS)[symbol]
        layers = value_at(level.baked, ("terrain", "layers"), {})
        terrain = {"layers": layers, "ground": [symbol * 3] * 3, "clear": ["xxx"] * 3}
        about = (
            "A cliff." if ground.is_cliff else f"Ground: speed ×{ground.speed:g}, path cost {ground.cost:g}."
        )
        form: tuple[str, Place] | None = (
            (level.file, ("terrain", "layers", symbol)) if world.grid.terrain else None
        )
        stamp = {"size": [3, 3], "tiles": ["..."] * 3, "terrain": terrain}
        return Swatch(ground.name or symbol, option, about, stamp, 2, form=form)
    kind, art = level.grid.legend.get(symbol, TileKind()), level.baked.get("art") or {}
    stamp = {"size": [3, 3], "tiles": ["...", f".{symbol}.", "..."], "legend": level.baked.get("legend", {})}
    if look := art.get("looks", {}).get(symbol):
        stamp["art"] = {"size": [3, 3], "tilesets": art.get("tilesets", {}), "looks": {symbol: look}}
    blocked = [what for what in _BLOCKS if getattr(kind, f"blocks_{what}")]
    facts = [f"Blocks {listed(blocked) or 'nothing'}"]
    facts += ["conceals"] if kind.conceals else []
    facts += ["can be broken"] if kind.strength else []
    facts += [f"path cost {kind.cost:g}"] if kind.cost > 1 else []
    form = (level.file, ("legend", symbol))
    return Swatch(
        name, option, f"{'; '.join(facts)}.", stamp, 1.2, tuple(map(_BLOCKS.__getitem__, blocked)), form
    )
