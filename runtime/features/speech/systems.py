"""Gives speakers their turns, tells those who hear them, and has lines answered."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from msgspec import UNSET
from msgspec.structs import replace

from behaviours.assets.library import composed
from behaviours.assets.problems import Report, unknown
from behaviours.engine.clock import frames
from behaviours.senses.hearing import make_noise
from runtime.features.speech.archetype_fields import Listener
from runtime.features.speech.choosing import Options, options_of
from runtime.features.speech.earshot import hears, is_in_earshot
from runtime.features.speech.game_fields import Request, Speech, Talk, talk_in
from runtime.features.speech.lines import Line, seconds_for, topics_of
from runtime.features.speech.tables import LINES
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import EntityView
from runtime.world.entities import Agent
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World

MOST_TURNS = 12  # Topics may answer each other in a circle.
_RETRY = 6  # Frames between the tries of one who waits, since speakers also walk out of earshot.


class Speaking(Feature):
    """The feature that runs speech. It works on a copy of the game state's `talk`, and then stores it."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.load(None)

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        library = project.library
        return library.table_file(LINES) in project.documents and LINES in library.tables_read()

    @property
    def _topics(self) -> dict[str, list[Line]]:
        """A world in which no one speaks, such as a swatch's, need not read the table."""
        return topics_of(self.world.project, Report())

    def load(self, saved: None) -> None:
        talk = talk_in(self.world.game_state)
        self._speeches = {one.request.agent: one for one in talk.speeches}
        self._waiting = {one.agent: one for one in talk.waiting}
        self._said = dict(talk.said)
        self._endings = {ticket: (event, failure) for ticket, event, failure in talk.endings}
        self._loudest = max((one.request.loudness for one in talk.speeches), default=0.0)
        self._is_stored = True

    def drop(self) -> None:
        for request in self._requests():
            self._end(request, request.event, "")
        self._is_stored = True
        self.world.update_state(talk=UNSET)

    def removed(self, entity: EntityView) -> None:
        out = entity.out_of_play if isinstance(entity, Agent) else None
        self._silence(entity.id, f"it is {out.state}" if out else "it has left the world")

    def ask(self, request: Request) -> None:
        """Says a line now, or when its turn comes, or logs why not. Mind whose turn it then is in the log."""
        agent = self.world.agents[request.agent]
        if (blocker := self._blocker(agent, request)) and request.until > self.world.frame:
            self._queue(request, blocker)
        else:
            self._try(agent, request, blocker)

    def take_ending(self, ticket: int) -> tuple[int, str] | None:
        """The event that ended a node's exchange, and why it failed or ""; or None while it goes on."""
        if ticket in self._endings:
            self._changed()
        return self._endings.pop(ticket, None)

    def withdraw(self, agent: str, ticket: int) -> None:
        """The node that waited has been aborted. Its agent falls silent, but not one who answers it."""
        own = [one for one in self._requests() if one.ticket == ticket]
        for request in own:
            if request.agent == agent:
                self._stop(request, "its Say was aborted")
            else:
                speech = self._speeches[request.agent]
                self._speeches[request.agent] = replace(speech, request=replace(request, ticket=None))
                self._changed()
        self.take_ending(ticket)

    @system("rules", order=90)
    def take_turns(self) -> None:
        if not (self._speeches or self._waiting):
            return
        agents, frame = self.world.agents, self.world.frame
        for own, speech in list(self._speeches.items()):
            if self._speeches.get(own) is not speech:
                continue
            if not _can_speak(agents[own]):
                self._silence(own, "its tree has been stopped")
            elif speech.ends <= frame:
                self._finish(speech)
        due = [one for one in self._waiting.values() if frame % _RETRY == 0 or one.until <= frame]
        for request in sorted(due, key=lambda one: -one.priority):
            agent = agents[request.agent]
            if not _can_speak(agent):
                self._stop(request, "its tree has been stopped")
            elif not (blocker := self._blocker(agent, request)) or request.until <= frame:
                del self._waiting[agent.id]
                self._try(agent, request, blocker and f"its turn did not come in time; {blocker}")
                self._changed()

    def _requests(self) -> list[Request]:
        return [*(one.request for one in self._speeches.values()), *self._waiting.values()]

    def _rivals(self, agent: Agent, loudness: float) -> list[Speech]:
        """Its own line, and those whose speakers it would hear or be heard by."""
        near = self.world.agents_near(agent.at, max(loudness, self._loudest)) if self._speeches else ()
        return [
            speech
            for other in near
            if (speech := self._speeches.get(other.id))
            and (
                is_in_earshot(other, agent, loudness) or is_in_earshot(agent, other, speech.request.loudness)
            )
        ]

    def _blocker(self, agent: Agent, request: Request) -> str:
        """Why it is not its turn, or ""."""
        rivals = (one.request for one in self._rivals(agent, request.loudness))
        if (other := next((one for one in rivals if one.priority >= request.priority), None)) is None:
            return ""
        who = "it was itself" if other.agent == agent.id else f"{other.agent} was"
        return f"{who} speaking ({other.topic}), at priority {other.priority} against {request.priority}"

    def _queue(self, request: Request, blocker: str) -> None:
        """An agent has one line waiting: the most pressing, or else the first."""
        if old := self._waiting.get(request.agent):
            if old.priority >= request.priority:
                return self._refuse(request, f"it was already waiting to speak ({old.topic})")
            self._stop(old, f"it had something more pressing to say ({request.topic})")
        waits = self.world.log.add_for(request.agent, "awaits_turn", request.topic, blocker, request.event)
        self._waiting[request.agent] = replace(request, event=waits)
        return self._changed()

    def _try(self, agent: Agent, request: Request, blocker: str) -> None:
        if blocker:
            return self._refuse(request, blocker)
        if (lines := self._topics.get(composed(request.topic))) is None:
            return self._refuse(request, unknown("topic", request.topic, self._topics))
        options = options_of(agent, lines, request.node)
        if not options.lines:
            return self._refuse(request, f"it may say none of the lines ({'; '.join(options.refusals)})")
        return self._begin(request, options)

    def _refuse(self, request: Request, reason: str) -> None:
        event = self.world.log.add_for(request.agent, "unsaid", request.topic, reason, request.event)
        self._end(request, event, reason)

    def _begin(self, request: Request, options: Options) -> None:
        world, agent, topic = self.world, options.agent, options.lines[0].row.topic
        line, text, how, self._said[topic] = options.choose(self._said.get(topic, ()))
        event = world.log.add_for(
            agent.id, "said", topic, (line.name, text, how, options.refusals), request.event
        )
        for rival in self._rivals(agent, request.loudness):
            self._stop(rival.request, f"{agent.id} spoke over it ({topic})", event)
        make_noise(world, agent.at, request.loudness, request.noise_kind, event, agent.id)
        near = world.agents_near(agent.at, request.loudness)
        hearers = [one for one in near if one is not agent and hears(one, agent, request.loudness)]
        for hearer in hearers:
            _overhear(hearer, agent, topic, event)
        ends = world.frame + max(1, frames(seconds_for(line, text)))
        friends = tuple(one.id for one in hearers if line.row.answer and not one.is_hostile_to(agent.id))
        self._speeches[agent.id] = Speech(request, text, world.frame, ends, event, line.row.answer, friends)
        self._loudest = max(self._loudest, request.loudness)
        self._changed()

    def _finish(self, speech: Speech) -> None:
        request, log = speech.request, self.world.log
        del self._speeches[request.agent]
        event = log.add_for(request.agent, "finished_saying", request.topic, None, speech.event)
        if speech.answer and not (reason := self._answer(speech)):
            return
        if speech.answer:
            log.add_for(request.agent, "unanswered", speech.answer, reason, speech.event)
        self._end(request, event, "")
        self._changed()

    def _answer(self, speech: Speech) -> str:
        """Has it answered: by whoever it answered, or else by the nearest who can. Gives why not, or ""."""
        agents, asked = self.world.agents, speech.request
        speaker, reasons = agents[asked.agent], []
        if asked.turn >= MOST_TURNS:
            return f"an exchange ends after {MOST_TURNS} lines"
        if (lines := self._topics.get(speech.answer)) is None:
            return unknown("topic", speech.answer, self._topics)
        hearers = [agents[own] for own in speech.hearers if own in agents]
        hearers.sort(key=lambda one: (one.id != asked.partner, math.dist(one.at, speaker.at)))
        for one in hearers:
            request = replace(
                asked,
                agent=one.id,
                topic=speech.answer,
                event=speech.event,
                node="",
                turn=asked.turn + 1,
                partner=speaker.id,
            )
            if not _can_speak(one) or one.spec.archetype.player:
                reasons.append(f"{one.id} is a player, or runs no tree")
            elif not hears(one, speaker, asked.loudness):
                reasons.append(f"{one.id} was no longer within earshot")
            elif blocker := self._blocker(one, request):
                reasons.append(f"{one.id} could not, as {blocker}")
            elif (options := options_of(one, lines, "")).lines:
                self._begin(request, options)
                return ""
            else:
                reasons.append(f"{one.id} may say none of the lines ({options.refusals[0]})")
        return "; ".join(reasons[:3]) or "no one heard it, apart from any enemies"

    def _silence(self, agent: str, reason: str) -> None:
        speech = self._speeches.get(agent)
        for request in (speech.request if speech else None, self._waiting.get(agent)):
            if request:
                self._stop(request, reason)

    def _stop(self, request: Request, reason: str, cause: int | None = None) -> None:
        """Ends a line that is being said, or is waiting."""
        if self._waiting.get(request.agent) is request:
            del self._waiting[request.agent]
            self._refuse(request, reason)
        else:
            said = self._speeches.pop(request.agent).event
            event = self.world.log.add_for(request.agent, "cut_off", request.topic, reason, cause or said)
            self._end(request, event, f"it was cut off: {reason}" if request.turn == 1 else "")
        self._changed()

    def _end(self, request: Request, event: int, failure: str) -> None:
        if request.ticket is None:
            return
        self._endings[request.ticket] = event, failure
        self._changed()
        agent = self.world.agents.get(request.asker)
        if agent and agent.mind:
            agent.mind.wake()

    def _changed(self) -> None:
        if self._is_stored:
            self._is_stored = False
            self.world.unstored.append(self._store)

    def _store(self) -> None:
        if not self._is_stored:
            self._is_stored = True
            endings = tuple((ticket, *ending) for ticket, ending in self._endings.items())
            speeches, waiting = tuple(self._speeches.values()), tuple(self._waiting.values())
            self.world.update_state(talk=Talk(speeches, waiting, dict(self._said), endings))


def _can_speak(agent: Agent) -> bool:
    return agent.mind is not None and not agent.mind.suspended


def _overhear(hearer: Agent, speaker: Agent, topic: str, cause: int) -> None:
    sense, world = Listener.of(hearer.spec.archetype).overhearing, hearer.world
    if sense is None or (sense.topics and topic not in map(composed, sense.topics)):
        return
    if sense.attitude in ("any", world.loaded.settings.attitude(hearer.team or "", speaker.team)):
        event = world.log.add_for(hearer.id, "overheard", speaker.id, topic, cause)
        hearer.fill(sense.writes.speaker, speaker.id, event)
        hearer.fill(sense.writes.spoken_at, speaker.at, event)
        hearer.fill(sense.writes.topic, topic, event)


FEATURES = (Speaking,)
