"""Results in a few words, and one run's in full."""

import html
from collections.abc import Sequence

from PySide6.QtWidgets import QTextBrowser

from behaviours.trace.words import seconds
from runtime.scenarios.running import Failure, Result
from runtime.scenarios.series import Series
from studio.look.theme import Look


def results_of(series: Series | None, name: str) -> list[Result]:
    return [result for group in series.groups_of(name) for result in group.results] if series else []


def first_bad(results: Sequence[Result]) -> Result | None:
    return next((result for result in results if result.verdict != "passed"), None)


def gist(result: Result) -> str:
    if result.verdict != "passed":
        return result.error.partition("\n")[0] or f"Expected {result.failures[0].expected}"
    detected = "" if result.detected is None else f"detected at {seconds(result.detected)}"
    return ", ".join(filter(None, (detected, result.outcome)))


class Verdict(QTextBrowser):
    """The text box that explains one run's result: what was expected, what happened and why."""

    def __init__(self, look: Look) -> None:
        super().__init__(openLinks=False)
        self._look, self._html = look, ""
        self.setMinimumHeight(40)
        self.document().setDocumentMargin(8)

    def say(self, text: str, tone: str = "dim") -> None:
        self._show("".join(self._line(line, tone) for line in text.splitlines()))

    def explain(self, failures: Sequence[Failure]) -> None:
        lines: list[str] = []
        for failure in failures:
            lines.append(
                self._line(f"Expected {failure.expected}.", "text", bold=True, gap=10 if lines else 0)
            )
            lines.append(self._line(f"But {failure.happened}.", "failure", gap=2))
            for line in filter(None, failure.why.splitlines()):
                depth = (len(line) - len(line.lstrip())) // 2
                lines.append(self._line(line.strip(), "dim" if depth else "text", depth, gap=6 * (not depth)))
        self._show("".join(lines))

    def _line(self, text: str, tone: str, depth: int = 0, bold: bool = False, gap: int = 0) -> str:
        style = f"color:{self._look.colour(tone).name()}; margin:{gap}px 0 0 {10 * depth}px"
        return f'<p style="{style}; font-weight:{600 if bold else 400}">{html.escape(text)}</p>'

    def _show(self, markup: str) -> None:
        if markup != self._html:  # Setting it again would lose the scroll position.
            self._html = markup
            self.setHtml(markup)
