"""What a scenario can expect an agent to say."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.files import Document
from behaviours.assets.library import composed
from behaviours.assets.problems import Report, unknown
from runtime.features.speech.lines import topics_of
from runtime.features.speech.tables import LINES
from runtime.scenarios.company import Company, Faults
from runtime.scenarios.facts import AgentFact, Probe
from runtime.scenarios.frames import Frame
from runtime.scenarios.support import ScenarioSupport


class SaysFact(AgentFact, frozen=True, kw_only=True):
    """The fact that an agent begins a line."""

    type_name, title, order = "says", "An agent says a line", 64
    why_titles = ("Speech",)

    topic: Annotated[str, Meta(description="Its topic. With none, any.")] = ""
    line: Annotated[str, Meta(description="Its name in the table. With none, any.")] = ""

    @classmethod
    def applies_to(cls, company: Company) -> bool:
        return bool(_names(company, "")["topic"])

    def own_faults(self, company: Company) -> Faults:
        for field, known in _names(company, self.topic).items():
            if (name := getattr(self, field)) and composed(name) not in known:
                yield field, unknown(field, name, known)
                return

    def words(self, company: Company) -> str:
        what = f"the line {self.line}" if self.line else "a line"
        return f"{self.agent} says {what}{f' on the topic {self.topic}' if self.topic else ''}"

    def probe(self, company: Company) -> Probe:
        topic, line = composed(self.topic), composed(self.line)

        def probe(frame: Frame, since: int) -> int | None:
            said = (one for one in frame.happenings if one[1:3] == (self.agent, "said") and one.turn > since)
            return next(
                (one.turn for one in said if topic in ("", one.subject) and line in ("", one.detail[0])), None
            )

        return probe


class SpeechSupport(ScenarioSupport):
    """Speech's part in scenarios."""

    def choices(self, company: Company, item: Document) -> dict[str, list[str]]:
        return _names(company, str(item.get("topic", ""))) if item.get("type") == SaysFact.type_name else {}


def _names(company: Company, topic: str) -> dict[str, list[str]]:
    """The topics; and the lines of one, or of all."""
    project = company.project
    topics = topics_of(project, Report()) if LINES in project.library.tables_read() else {}
    lines = [line.name for own, lines in topics.items() if composed(topic) in ("", own) for line in lines]
    return {"topic": list(topics), "line": lines}
