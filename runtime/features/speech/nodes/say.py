"""Saying a line."""

from collections.abc import Mapping

from py_trees.common import Status

from behaviours import param
from behaviours.engine.clock import frames
from behaviours.engine.node import SUCCESS
from behaviours.senses.events import SMALL_TALK
from runtime.features.speech.game_fields import Request
from runtime.features.speech.systems import Speaking
from runtime.features.speech.tables import LINES, TOPICS
from runtime.world.body_task import BodyTask

_NO_TABLE = f"the project has no table called {LINES}"


class Say(BodyTask):
    """Says a line of a topic from the table `lines`, unless someone within earshot is speaking.

    It succeeds at once, whether or not anything is said, and the tree goes on. If it `waits`, it runs until
    the line and any answers are over, and fails if the line is not said to its end.
    """

    icon = "message-text-outline"
    search_words = "say, speak, talk, bark, line, dialogue, speech, bubble, voice, chat, conversation, remark"

    topic: str = param(doc="Which lines it chooses from.", among=TOPICS, suggest="small_talk")
    waits: bool = param(
        False, doc="It runs until the line and its answers are over.", title="Waits until said", fixed=True
    )
    patience: float = param(
        0.0,
        doc="How long the line waits for others to finish. With 0, it is skipped.",
        unit="s",
        minimum=0,
        maximum=3600,
        title="Waits for its turn",
    )
    priority: int = param(0, doc="It cuts off any line of a lower one.")
    loudness: float = param(8.0, doc="How far it carries.", unit="m", minimum=0, title="Heard from")
    noise_kind: str = param(
        SMALL_TALK,
        doc="What hearing takes it for. Only enemies heed small_talk.",
        title="Kind of noise",
        among="noises",
    )

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        priority = "" if text["priority"] == "0" else f", priority {text['priority']}"
        return text["topic"] + priority + (", waits" if text["waits"] == "true" else "")

    def initialise(self) -> None:
        agent, log = self.agent, self.mind.log
        if (speaking := Speaking.find(agent.world)) is None:
            log.add("unsaid", self.topic, _NO_TABLE, self._began)
            return
        request = Request(
            agent.id,
            self.topic,
            self.priority,
            self.loudness,
            self.noise_kind,
            self._began,
            self.plan.address,
            self.frame + frames(self.patience),
            self._began if self.waits else None,
            agent.id,
        )
        speaking.ask(request)
        self.commanding = self.waits
        log.turn_to(agent.id)

    def update(self) -> Status:
        if not self.waits:
            return SUCCESS
        if (speaking := Speaking.find(self.agent.world)) is None:
            return self.fail(_NO_TABLE)
        if (ending := speaking.take_ending(self._began)) is None:
            return self.sleep()
        (self.because, failure), self.commanding = ending, False
        return self.fail(failure) if failure else SUCCESS

    def withdraw(self) -> None:
        super().withdraw()
        if speaking := Speaking.find(self.agent.world):
            speaking.withdraw(self.agent.id, self._began)
            self.mind.log.turn_to(self.agent.id)
