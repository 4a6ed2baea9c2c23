"""`skulk check`."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from behaviours.assets.files import read_bytes
from behaviours.assets.positions import Position, Positions
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.wording import counted
from runtime.platform.terminal import say
from runtime.project import settings
from runtime.project.archive import is_unpacked
from runtime.project.folder import file_paths, open_project
from runtime.scenarios.lint import check_with_scenarios

Style = Literal["text", "json", "github"]
_FORMAT = 1


class Located(NamedTuple):
    """A problem, with the path and the position at which an editor can open it."""

    problem: Problem
    path: str
    position: Position
    is_in_path: bool  # Else its own file is missing, and the path is project.json's.

    @property
    def text(self) -> str:
        """With what the path and the position leave unsaid."""
        problem = self.problem
        file = "" if self.is_in_path else problem.file
        where = "" if problem.where.startswith(f"line {self.position.line}") else problem.where
        return ": ".join(filter(None, (file, where, problem.message)))


def check_files(source: str, trust: bool, strict: bool, style: Style) -> int:
    """The exit status: 2 if a file cannot be read, 1 for errors or, if `strict`, warnings; else 0."""
    try:
        with redirect_stdout(sys.stderr):  # What the project's Python prints must not spoil the report.
            project = open_project(source, trust)
            problems = check_with_scenarios(project)
        folder = project.folder
        is_unreadable = any(error.file in project.library.broken for error in Report(problems).errors)
    except BadInput as error:
        if style == "text" and not Path(error.problems[0].file).is_file():
            raise  # There is no project, so it is a mistake in the command.
        problems, folder, is_unreadable = list(error.problems), None, True
    errors = sum(problem.severity == "error" for problem in problems)
    status = 2 if is_unreadable else 1 if errors or (strict and problems) else 0
    found = list(_located(problems, folder, source))
    if style == "json":
        summary = {"format": _FORMAT, "status": status, "errors": errors, "warnings": len(problems) - errors}
        print(msgspec.json.format(json.dumps(summary | {"problems": list(map(_as_data, found))})))
    else:
        lines = _annotation if style == "github" else _lines
        totals = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}"
        say(*(line for one in found for line in lines(one)), totals)
    return status


def _located(problems: Sequence[Problem], folder: Path | None, source: str) -> Iterator[Located]:
    paths = file_paths(folder) if folder and problems else {}
    files: dict[str, tuple[str, Positions, bool]] = {}
    for problem in problems:
        if problem.file not in files:
            path = paths.get(problem.file, Path(folder or "", problem.file))
            is_there, data = folder is None or (os.access(path, os.F_OK) and path.is_file()), b""
            if is_there and path.suffix.lower() in (".json", ".csv", ".py"):
                with suppress(BadInput):
                    data = read_bytes(path, problem.file)
            path = path if is_there or folder is None else folder / settings.FILE
            files[problem.file] = _shown(path, folder, source), Positions(data, problem.file), is_there
        shown, positions, is_there = files[problem.file]
        yield Located(problem, shown, positions.of(problem.place) if is_there else Position(), is_there)


def _shown(path: Path, folder: Path | None, source: str) -> str:
    """From the working folder, if it is within that, which is where editors and CI look."""
    if folder and is_unpacked(folder):  # That copy will be gone in a moment.
        return (source / path.relative_to(folder)).as_posix()
    here = Path.cwd().resolve()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def _lines(one: Located) -> Iterator[str]:
    """As a C compiler writes them."""
    yield f"{one.path}:{one.position.line}:{one.position.column}: {one.problem.severity}: {one.text}"
    if one.problem.traceback:
        yield from (f"  {line}" for line in one.problem.traceback.split("\n"))


def _annotation(one: Located) -> Iterator[str]:
    """As a workflow command of GitHub Actions."""

    def escaped(text: str, marks: str) -> str:
        return text.translate({ord(mark): f"%{ord(mark):02X}" for mark in f"%\r\n{marks}"})

    text = "\n".join(filter(None, (one.text, one.problem.traceback)))
    where = f"file={escaped(one.path, ':,')},line={one.position.line},col={one.position.column}"
    yield f"::{one.problem.severity} {where}::{escaped(text, '')}"


def _as_data(one: Located) -> dict[str, object]:
    problem = one.problem
    return {
        "severity": problem.severity,
        "message": problem.message,
        "file": problem.file,
        "path": one.path,
        **one.position._asdict(),
        "place": problem.place,
        "traceback": problem.traceback,
    }
