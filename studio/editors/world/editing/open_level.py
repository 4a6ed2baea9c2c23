"""The level that the world shows, as it is being edited: what is selected in it, and edits to that."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from levels.level import Level
from runtime.project.loading import load_level
from runtime.project.media import Content
from studio.documents.level_motion import Motion
from studio.documents.level_parts import Parts
from studio.documents.level_stamps import LevelEdit
from studio.documents.selection import Subject
from studio.panels.context import AS_IT_WAS, Context

GENERATED = "this level is generated; click it in the project, and bake it"


class OpenLevel:
    """The level in the world view, as the workspace has it now."""

    def __init__(self, context: Context) -> None:
        self._context, self._workspace, world = context, context.workspace, context.session.snapshot
        self.file = world.level.file if world and world.has_level else ""

    @property
    def document(self) -> Document:
        return self._workspace.document(self.file)

    @property
    def compiled(self) -> Level | None:
        """None if it has errors."""
        return self._workspace.project.level(asset_name(self.file), Report()) if self.document else None

    @property
    def selected(self) -> Parts:
        """Leaving out what is hidden or locked, and what an undo has taken away."""
        subject = self._context.selection.subject
        if subject is None or subject.file != self.file:
            return Parts()
        state, key = self._context.level, (subject, self.document, self._context.level.closed)
        if state.selected is None or state.selected[0] != key:  # Every action and each paint asks.
            parts = subject.in_level or Parts((subject.place,))
            state.selected = key, parts.present_in(self.document, state.closed)
        return state.selected[1]

    def select(self, parts: Parts) -> None:
        """One agent is watched too."""
        world, selection = self._context.session.snapshot, self._context.selection
        if world and len(parts.places) == 1 and parts.places[0][0] == "agents":
            placed = (
                one for one in world.agents.values() if one.placed and one.placed.place == parts.places[0]
            )
            if agent := next(placed, None):
                selection.watch(agent.id)
        selection.inspect(Subject.of_level(self.file, parts))

    def why_no_edit(self) -> str:
        if not self.document:
            return "no level is open"
        return AS_IT_WAS if self._context.is_level_earlier else ""

    def why_no_drawing(self) -> str:
        return self.why_no_edit() or (GENERATED if self.document.get("generator") is not None else "")

    def edit(self, assets: Mapping[str, Content] = {}) -> LevelEdit:
        """In the project as it would be with these `assets` too. Raises `ValueError`."""
        if reason := self.why_no_edit():
            raise ValueError(reason)
        if (level := self.compiled) is None:
            raise ValueError("the level has errors; undo, or mend them in Problems")
        project = self._workspace.project
        return LevelEdit(project.edited(assets) if assets else project, level, self._context.level.closed)

    def commit(
        self, title: str, level: Document, parts: Parts, notes: list[str], assets: Mapping[str, Content] = {}
    ) -> None:
        """Makes it one undo step, selects the parts and tells the notes. Raises `ValueError`."""
        if reason := self._context.level.why_not_change(self.document, level):
            raise ValueError(reason)
        self._workspace.edit(title, {self.file: level, **assets})
        self.select(parts)
        self.tell(notes)

    def tell(self, notes: list[str]) -> None:
        notes = list(dict.fromkeys(notes))
        if notes:
            self._context.level.told.emit("\n".join(notes))

    @contextmanager
    def refusing(self, title: str) -> Iterator[None]:
        """Says why an edit could not be made."""
        try:
            yield
        except ValueError as error:
            self._context.session.refused.emit(f"{title}: {str(error).removesuffix('.')}.")

    def move(self, title: str, parts: Parts, motion: Motion) -> None:
        with self.refusing(title):
            edit = self.edit()
            self.commit(title, *edit.moved(parts, motion), edit.notes)

    def place(self, title: str, stamp: Document, motion: Motion, assets: Mapping[str, Content] = {}) -> None:
        """Raises `ValueError`, if the level would then no longer run."""
        if reason := self.why_no_drawing():
            raise ValueError(reason)
        project, name = self._workspace.project, asset_name(self.file)
        assets = {file: own for file, own in assets.items() if project.content(file) is None}
        edit = self.edit(assets)
        level, parts = edit.placed(stamp, motion, self._context.level.cut.get(self.file, ()))
        load_level(project.edited({self.file: level, **assets}), name, report := Report())
        if report.errors and load_level(project, name, Report()):
            raise ValueError(f"the level would not run with it: {report.errors[0]}")
        added = [f"Added to this project: {', '.join(assets)}."] if assets else []
        self.commit(title, level, parts, added + edit.notes, assets)
