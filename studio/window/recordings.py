"""Opening and saving recordings, and the memory that the run's own may take."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMainWindow, QMessageBox

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput
from behaviours.btcpp.monitoring import LOG_SUFFIX, logs
from behaviours.trace.files import SUFFIX
from runtime.debugging.reading import give_code, read_recording
from runtime.debugging.reading_ahead import ReadAhead, read_ahead
from runtime.debugging.recorded import RecordedSnapshot
from runtime.project import settings as project_settings
from runtime.project.folder import own_code, unpack_project
from runtime.project.project import Project
from runtime.recording.files import files_refused, save_recording
from runtime.recording.recorder import DEFAULT_CAP, MEGABYTE
from runtime.snapshots.recording import Recording
from runtime.targets.attached import AttachedTarget
from studio.look.progress import Progress
from studio.look.widgets import ask, listed
from studio.outputs.dialogs import choose_output
from studio.outputs.kinds import RECORDING
from studio.panels.context import Context
from studio.running.old_runs import replay
from studio.window.project_files import ProjectFiles

_CAP = "recording_megabytes"
_LEAST_CAP, _MOST_CAP = 8, 65_536
_FILTER = f"Recordings (*{SUFFIX});;All files (*)"
_TO_OPEN = f"Recordings and BehaviorTree.CPP logs (*{SUFFIX} *{LOG_SUFFIX});;All files (*)"


def remembered_cap(settings: QSettings) -> int:
    text = str(settings.value(_CAP, ""))
    return min(max(int(text), _LEAST_CAP), _MOST_CAP) * MEGABYTE if text.isdecimal() else DEFAULT_CAP


def _without_missing_start(project: Project) -> dict[str, Document]:
    """Another program's run holds no level, and that is no problem of its project's."""
    documents = dict(project.documents)
    if not project.library.names("levels") and (own := documents.get(project_settings.FILE)):
        documents[project_settings.FILE] = {
            name: value for name, value in own.items() if name != "start_level"
        }
    return documents


class Recordings:
    """The commands that open and save recordings, and limit the memory that one may take."""

    def __init__(
        self, window: QMainWindow, context: Context, files: ProjectFiles, settings: QSettings
    ) -> None:
        self._window, self._context, self._files, self._settings = window, context, files, settings
        self._unpacked: tempfile.TemporaryDirectory[str] | None = None

    def choose_and_open(self) -> None:
        if self._files.may_discard():
            chosen, _ = QFileDialog.getOpenFileName(self._window, "Open a recording", self._start(), _TO_OPEN)
            if chosen:
                self._open(Path(chosen))

    def open_among(self, paths: list[Path]) -> bool:
        """Opens the first of these files that is a recording. Returns whether any is."""
        path = next((one for one in paths if one.suffix.lower() in (SUFFIX, LOG_SUFFIX)), None)
        if path and self._files.may_discard():
            self._open(path)
        return path is not None

    def _open(self, path: Path) -> None:
        try:
            with Progress("Reading the log…") as progress:
                recording = read_recording(path, progress)
            self.view(recording, path.stem)
        except logs.Cancelled:
            return
        except BadInput as error:
            self._complain("The recording could not be opened.", error)

    def choose_and_replay(self) -> bool:
        """Plays a recording's input in the open project. Returns whether it has."""
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Replay a recording", self._start(), _FILTER)
        if not chosen:
            return False
        try:
            replay(self._context.session, recording := read_recording(Path(chosen)), Path(chosen).stem)
        except BadInput as error:
            self._complain("The recording could not be replayed in this project.", error)
            return False
        self._tell_if_cut(recording)
        return True

    def view(self, recording: Recording, name: str, trust: bool = False) -> None:
        with Progress("Indexing its events…") as progress:
            ahead = read_ahead(recording, progress)
        if ahead:
            self.borrow(recording, name, trust, ahead)
            self._tell_if_cut(recording)

    def borrow(
        self,
        source: Recording | AttachedTarget,
        name: str,
        trust: bool = False,
        ahead: ReadAhead | None = None,
    ) -> None:
        """Shows a run. Its project is unpacked to a passing folder, from which it can be saved as a copy."""
        recording = source if isinstance(source, Recording) else source.recording
        last = RecordedSnapshot(recording).go_to(recording.latest).project
        documents = _without_missing_start(last)
        unpacked = tempfile.TemporaryDirectory(prefix="skulk-")
        folder = Path(unpacked.name).resolve() / name
        media = {file: one.hold() for file, one in last.media.files.items()}
        unpack_project(documents, {**last.code.sources, **media}, folder)
        if trust:
            give_code(recording, own_code(folder, trust=True))
        self._context.session.view(
            source, Project(documents, folder=folder, code=recording.project.code, media=last.media), ahead
        )
        self._unpacked = unpacked

    def _tell_if_cut(self, recording: Recording) -> None:
        cut = f"The recording is cut short or damaged. It is whole up to frame {recording.end:,}."
        caveat = recording.caveat and f"In this log, {recording.caveat}."
        if text := " ".join(filter(None, ("" if recording.is_whole else cut, caveat))):
            self._window.statusBar().showMessage(text)

    def save(self) -> None:
        session = self._context.session
        session.play(False)
        session.finish_frame()
        run = session.run
        if run is None:
            return
        start = Path(self._start()) / f"{run.recording.level or 'run'}{SUFFIX}"
        try:
            if not (path := choose_output(self._window, "Save the recording", start, _FILTER, RECORDING)):
                return
            with Progress("Saving the recording…") as progress:
                first = save_recording(path, run.recording, run.target.state_hash(), progress)
        except BadInput as error:
            self._complain("The recording could not be saved.", error)
        else:
            done = f"Saved frames {first:,} to {run.recording.end:,} to {path}" if first is not None else ""
            self._window.statusBar().showMessage(done, 8000)
            if done and (refused := files_refused(run.recording.project)):
                text = "The recording is saved and can be viewed, but it may not resume or verify."
                self._complain(text, listed(map(str, refused)))

    def choose_cap(self) -> None:
        session = self._context.session
        prompt = (
            f"Megabytes that the recording may take: at least {_LEAST_CAP}.\nPast that, its oldest part goes."
        )
        megabytes, chosen = QInputDialog.getInt(
            self._window, "Recording memory", prompt, session.cap // MEGABYTE, _LEAST_CAP, _MOST_CAP, 50
        )
        if chosen:
            self._settings.setValue(_CAP, megabytes)
            session.set_cap(megabytes * MEGABYTE)

    def _start(self) -> str:
        workspace = self._context.workspace
        return str(Path.home() if workspace.is_example else workspace.project.folder)

    def _complain(self, text: str, error: BadInput | str) -> None:
        ok = QMessageBox.StandardButton.Ok
        ask(self._window, QMessageBox.Icon.Warning, f"{text}\n\n{error}", ok, ok)
