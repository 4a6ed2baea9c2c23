"""Saved games: gzipped JSON of a world's state, with the revision of the project that it was saved in."""

import gzip
import json
import os
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, Document, check_format, write_bytes
from behaviours.assets.problems import BadInput, Problem, quoted
from behaviours.custom.stand_ins import (
    Declaration,
    Signature,
    StandIn,
    declarations_of,
    signatures_of,
    stand_in_functions,
    stand_ins,
)
from behaviours.engine.editing import change_tree
from behaviours.trace.checkpoints import as_json
from runtime.player.storage.home import GAMES, GameFolder, home, set_aside, slug_of
from runtime.player.storage.hooks import save_hooks
from runtime.player.storage.similarity import digests_of, is_revision_of
from runtime.project import settings
from runtime.project.project import Project
from runtime.world.commands import EditAssets
from runtime.world.world import World

SUFFIX = ".skulksave"
FILES = (f"latest{SUFFIX}", f"previous{SUFFIX}")
_GZIP = b"\x1f\x8b"
_Struct = TypeVar("_Struct")


class SaveDetails(msgspec.Struct):
    """What a save holds beside the world. An earlier release's has none of it."""

    title: str = ""  # Of the checkpoint that made it.
    standing: str = ""  # How the player was doing, in words.
    checkpoints: list[str] = []  # Those that had been passed.
    picture: bytes = b""  # Of the screen, as JPEG.


class SaveSummary(SaveDetails, kw_only=True):
    """As much of a save as a list of them shows."""

    format: int
    game: str
    level: str
    frame: int


class Save(SaveSummary, kw_only=True):
    """The contents of a saved game's file."""

    documents: dict[str, Document]
    nodes: dict[str, Declaration]
    state: Document
    functions: dict[str, Signature] = {}


class SavePair:
    """The latest save of something, and the one before it. `read` raises `BadInput` for a bad one."""

    def __init__(self, latest: Path, previous: Path, read: Callable[[Path], object]) -> None:
        self.latest, self.previous, self._read = latest, previous, read
        self._unusable: set[Path] = set()
        self._stored: deque[bytes] = deque(maxlen=2)  # Known to be good, with no need to unpack them.

    def distrust(self, path: Path) -> None:
        self._unusable.add(path)

    def store(self, data: bytes) -> None:
        """Raises `BadInput`. A save that cannot be used is kept, and never takes a good one's place."""
        if os.path.lexists(self.latest):
            if earlier := self._if_good(self.latest):
                if os.path.lexists(self.previous) and not self._if_good(self.previous):
                    self._set_aside(self.previous)
                write_bytes(self.previous, earlier)
                with suppress(OSError):  # Saves are listed by when they were made.
                    os.utime(self.previous, ns=(self.latest.stat().st_mtime_ns,) * 2)
            else:
                self._set_aside(self.latest)
        write_bytes(self.latest, data)
        self._stored.append(data)

    def _if_good(self, path: Path) -> bytes | None:
        try:
            if not (self._stored and path.is_file() and path.read_bytes() in self._stored):
                self._read(path)
            return None if path in self._unusable else path.read_bytes()
        except (BadInput, OSError):
            return None

    def _set_aside(self, path: Path) -> None:
        set_aside(path)
        self._unusable.discard(path)


class Saves(SavePair):
    """One slot: the latest world that was saved in it, and the one before.

    The first slot has the two files that were an earlier release's only saves.
    """

    def __init__(self, folder: GameFolder, slot: int = 1) -> None:
        files = FILES if slot == 1 else (f"slot-{slot}{SUFFIX}", f"slot-{slot}-before{SUFFIX}")
        super().__init__(folder.path / files[0], folder.path / files[1], read_save)
        self._folder = folder

    def write(self, world: World, details: SaveDetails | None = None) -> None:
        """Raises `BadInput`."""
        self.store(packed(world, details or SaveDetails()))

    def resume(self, project: Project, path: Path) -> World:
        try:
            return resume(project, self._folder, path)
        except BadInput:
            self.distrust(path)
            raise


def resume(project: Project, folder: GameFolder, path: Path) -> World:
    """Raises `BadInput`."""
    check_fit(project, folder, save := read_save(path), path)
    return _resumed(project, save, str(path))


def read_save(path: Path) -> Save:
    return read_packed(path, Save)


def read_packed(path: Path, struct: type[_Struct]) -> _Struct:
    """Runs no code from the file. Raises `BadInput`."""
    name = str(path)
    try:
        if not path.is_file():
            raise _bad(name, "expected a save's file" if path.exists() else "the file does not exist")
        with path.open("rb") as file:
            if not _GZIP.startswith(file.peek(2)[:2]):
                raise _bad(name, "this is not a Skulk save, or its start is damaged")
            data = gzip.GzipFile(fileobj=file).read(limits.UNPACKED_BYTES + 1)
        if len(data) > limits.UNPACKED_BYTES:
            raise _bad(name, f"the save unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB")
        fields = json.loads(data)
        if isinstance(fields, dict):
            check_format(fields, name)
        return msgspec.convert(fields, struct)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
        raise _bad(name, "the save is cut short or damaged") from None
    except OSError as error:
        raise _bad(name, f"cannot be read: {error.strerror}") from None


def check_fit(project: Project, folder: GameFolder, save: Save, path: Path) -> None:
    name = str(path)
    if not _is_own(project, folder, save, path):
        if slug_of(save.game) == slug_of(project.name):
            raise _bad(name, f"it is a save of another game that is called {quoted(save.game)} too")
        raise _bad(name, f"it is a save of {quoted(save.game)}, not of {quoted(project.name)}")
    if save.level not in project.library.names("levels"):
        raise _bad(name, f"it is a save of the level {quoted(save.level)}, which the game no longer has")


def _is_own(project: Project, folder: GameFolder, save: Save, path: Path) -> bool:
    if folder.id and (saved_id := save.documents.get(settings.FILE, {}).get("id")):
        return bool(saved_id == folder.id)
    if slug_of(save.game) not in folder.names or settings.is_id_of_new_game(folder.id):
        return False
    if (holder := path.resolve().parent) == folder.path.resolve():
        return True
    is_anothers = holder.parent == (home() / GAMES).resolve() and "." in holder.name
    return not is_anothers and is_revision_of(digests_of(save.documents), digests_of(project.documents))


def _resumed(project: Project, save: Save, name: str) -> World:
    """A world of this revision of the project, whichever the save was made in. Raises `BadInput`."""
    world = World(project, save.level)
    try:
        # A file that has only moved to another subfolder is no update.
        save.documents = {project.library.file_like(file): one for file, one in save.documents.items()}
        saved = Project(save.documents)
        for hooks in save_hooks():
            project = hooks.as_played(project, saved, save.level)
        if project is not world.project:
            world = World(project, save.level)
        world.restore(_brought_up_to_date(project, save))
    except BadInput as error:
        raise _bad(name, f"the save does not fit this game: {error.problems[0]}") from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise _bad(name, f"the save is damaged: {error!r}") from None
    return world


def _brought_up_to_date(project: Project, save: Save) -> Document:
    """The update is a live edit of the world as it was, so only what no longer fits starts again."""
    changes, current = Project(save.documents).changes_to(project.documents), _declared(project)
    altered = {name: was for name, was in save.nodes.items() if as_json(_plain(was)) != current.get(name)}
    if not changes and not altered:
        return save.state
    hollow = stand_ins(altered)
    for cls in hollow.values():  # They are built here only to be aborted.
        cls.__abstractmethods__ = frozenset()  # type: ignore[attr-defined]
    functions = {
        name: was for name, was in save.functions.items() if not was.fits(project.functions.get(name))
    }
    code = project.code._replace(
        nodes=project.code.nodes | hollow,
        functions={**project.code.functions, **stand_in_functions(functions)},
        why_not_run="it is as the save had it",
    )
    world = World(Project(save.documents, code=code), save.level)
    world.restore(save.state)
    world.adopt(Project(save.documents, code=project.code), world.loaded)
    EditAssets(changes).apply(world)
    for agent in world.agents.values():  # A tree may be the same though the Python of its nodes is not.
        if agent.mind and agent.spec.plan and any(isinstance(p, StandIn) for p in agent.mind.parts.values()):
            change_tree(agent.mind, agent.spec.plan)
    return _state_of(world)


def _declared(project: Project) -> dict[str, bytes]:
    return {name: as_json(_plain(own)) for name, own in declarations_of(project.code.nodes).items()}


def _plain(value: object) -> object:
    return msgspec.to_builtins(value)


def _state_of(world: World) -> Document:
    """As if the run had begun in its present revision."""
    return world.save() | {"edits": {}}


def packed(world: World, details: SaveDetails) -> bytes:
    project, nodes = world.project, declarations_of(world.project.code.nodes)
    documents, functions = dict(project.documents), signatures_of(project.code.functions)
    save = Save(
        *msgspec.structs.astuple(details),
        format=FORMAT,
        game=project.name,
        level=world.level_name,
        frame=world.frame,
        documents=documents,
        nodes=nodes,
        state=_state_of(world),
        functions=functions,
    )
    return gzip.compress(as_json(_plain(save)), 3, mtime=0)


def _bad(name: str, message: str) -> BadInput:
    return BadInput(Problem(name, (), message))
