"""Opens a recording's file, with stand-ins for whatever it declares and this install lacks."""

from collections.abc import Callable
from pathlib import Path

from behaviours.assets.problems import Report
from behaviours.assets.wording import listed
from behaviours.btcpp.monitoring import LOG_SUFFIX
from behaviours.custom.sources import node_files
from behaviours.custom.stand_ins import stand_in_functions, stand_ins
from behaviours.trace.chunks import Chunk
from behaviours.trace.files import damaged, read_trace
from behaviours.trace.header import Header
from runtime.plugins.discovery import feature_names
from runtime.project.folder import is_project_file
from runtime.project.media import Media, MediaFile, kind_of
from runtime.project.own_code import OwnCode, built_in_functions, built_in_nodes
from runtime.project.project import Project
from runtime.snapshots.recording import Recording

_MOST_NAMED = 4


def read_recording(path: Path, progress: Callable[[int, int], bool] | None = None) -> Recording:
    """Runs no code from the file. One that is cut short or damaged is read as far as it is whole.

    `progress` is as for `read_log`.
    """
    if path.suffix.lower() == LOG_SUFFIX:
        from behaviours.btcpp.monitoring.logs import read_log  # Its XML library is slow to import.

        log = read_log(path, progress)
        recording = recording_of(log.trace.header, log.trace.chunks, str(path))
        recording.is_whole, recording.caveat = log.is_whole, log.caveat
        return recording
    header, chunks, final_hash = read_trace(path)
    recording = recording_of(header, chunks, str(path))
    recording.is_whole, recording.final_hash = final_hash is not None, final_hash or ""
    return recording


def recording_of(header: Header, chunks: list[Chunk], name: str) -> Recording:
    """Raises `BadInput`, with that name, if the header does not describe a project."""
    try:
        files = (*header.documents, *header.sources, *header.media)
        if outside := [file for file in files if not is_project_file(file)]:
            raise ValueError(f"{outside[0]!r} is no file of a project")
        code = _completed(_declared_code(header), header)
        media = {
            file: MediaFile(data) for file, data in {**code.sources, **header.media}.items() if kind_of(file)
        }
        project = Project(header.documents, code=code, media=Media(lambda: media))
        if header.level is not None and header.level not in project.library.names("levels"):
            raise ValueError(f"it does not hold its level, {header.level!r}")
    except (ValueError, TypeError) as error:
        raise damaged(name, error) from None
    return Recording(project, header.level, header.seed, chunks, header)


def give_code(recording: Recording, code: OwnCode) -> None:
    """For one that was read from a file: its Python, once that is trusted. It may have failed to load."""
    header = recording.header
    assert header is not None
    if code.awaits_trust:
        code = _declared_code(header)
    elif errors := Report(code.problems).errors:
        code = _declared_code(header)._replace(why_not_run=f"its own Python does not load: {errors[0]}")
    recording.project = recording.project.with_code(_completed(code, header))


def _declared_code(header: Header) -> OwnCode:
    own, sources = header.own, {file: text.encode("latin-1") for file, text in header.sources.items()}
    awaits_trust, names = bool(node_files(sources)), [*own.nodes, *own.functions]
    which = f" ({', '.join(names[:_MOST_NAMED])})" if names else ""
    why_not_run = ""
    if awaits_trust:
        why_not_run = f"running it again needs its own Python{which}, which is not trusted"
        why_not_run += "; pass --trust, or see File › Trust"
    elif names:
        why_not_run = f"running it again needs its own Python{which}, which it does not hold"
    return OwnCode(
        stand_ins(own.nodes),
        (),
        awaits_trust,
        sources,
        functions=stand_in_functions(own.functions),
        events=tuple(own.events),
        why_not_run=why_not_run,
    )


def _completed(code: OwnCode, header: Header) -> OwnCode:
    declared = header.built_in
    nodes = {name: one for name, one in declared.nodes.items() if not one.fits(built_in_nodes().get(name))}
    functions = {
        name: one for name, one in declared.functions.items() if not one.fits(built_in_functions().get(name))
    }
    lacking = [
        *(f"the feature {name}" for name in header.features if name not in feature_names()),
        *(f"the node type {name}" for name in nodes),
        *(f"the function {name}()" for name in functions),
    ]
    if header.level is None:
        code = code._replace(why_not_run="it has no level to run", is_of_another_program=True)
    elif lacking:
        needs = listed(lacking[:_MOST_NAMED])
        code = code._replace(why_not_run=f"running it again needs {needs}, which this install lacks")
    return code._replace(
        nodes=stand_ins(nodes) | code.nodes, functions={**stand_in_functions(functions), **code.functions}
    )
