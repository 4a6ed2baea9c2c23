"""What each sense noticed, in words, and what an agent can see."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.senses.perceiving import all_seen, senses_of
from behaviours.trace.trace import Moment
from runtime.debugging.event_index import just_after
from runtime.debugging.sentences import told
from runtime.debugging.why.causes import Causes, gate_of_task
from runtime.debugging.why.explainer import Explainer, Told
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.debugging.why.stimuli import gap_words, stimulus_line
from runtime.features.senses.concealment import concealing
from runtime.features.senses.why import seeing, tuning
from runtime.features.senses.why.in_a_game import GameSight, has_skulks_senses, why_lost
from runtime.features.senses.why.missing import forgetting, missed
from runtime.snapshots.entities import EntityView


class SenseExplainer(Explainer):
    """The explainer of what an agent noticed, and of what it did not."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        kind, event_index = event.kind, self.event_index
        if kind == "mood":
            return Line(f"{event.agent} {told(event, event_index)[0]}.", event), [cause]
        if kind == "stirred":
            before, after = event.detail
            verb = "raised" if after > before else "calmed"
            text = (
                f"{event.agent}'s suspicion was {verb} from {before:.2g} to {after:.2g} by {event.subject}."
            )
            is_task = cause is not None and cause.kind == "start"
            return Line(text, event), [gate_of_task(event_index, cause) if is_task else cause]
        if kind == "scored":
            return tuning.scoring(event_index, event), []
        if kind == "saw" and cause:
            return stimulus_line(event_index, event), [cause]
        if kind == "forgot" and cause:
            return Line(f"{event.agent} forgot {event.subject}, as its key was cleared.", event), [cause]
        if kind == "lost":
            return self._loss_of_sight(event), []
        if kind == "forgot":
            return forgetting(event), []
        if kind in ("heard", "felt"):
            text = (
                _heard(event, cause, gap_words(event_index, event)) if kind == "heard" else self._felt(event)
            )
            source = self._source_of(cause) if kind == "heard" else None
            return Line(f"{event.agent} {text}.", event, place=event.detail), [source]
        if kind == "told":
            start = event_index.recording.event(cause.cause) if cause else None
            return stimulus_line(event_index, event), [gate_of_task(event_index, start)]
        if kind == "predicted":  # Its cause is the loss of sight.
            return stimulus_line(event_index, event), [cause]
        return None

    def about_entity(self, agent: str, entity: str, moment: Moment) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        watcher, other = world.agents[agent], world.entities.get(entity)
        if self._is_in_a_game():
            yield GameSight(self.event_index, agent, moment).about(entity)
        elif not world.has_level:
            yield Section(f"With no level, it is not known whether it can see {entity}.", [])
        elif other is None:
            yield Section(f"Cannot see {entity}, because", [Line(f"{entity} is not in the world.")])
        elif seeing.seen_by(watcher) is other:
            yield Section(
                f"Sees {entity}",
                seeing.how_it_sees(watcher, other) + tuning.latest_scores(self.event_index, agent, moment),
            )
        elif entity in all_seen(watcher):
            lines = tuning.latest_scores(self.event_index, agent, moment)
            lines = lines or [Line("It keeps to one target until it loses it.")]
            yield Section(f"Sees {entity}, who is not its target, because", lines)
        elif entity not in world.agents and seeing.ignores(watcher, other):
            yield Section(f"{entity} is never its target, because", seeing.ignores(watcher, other))
        else:
            first, *rest = seeing.why_not_seen(watcher, other)
            is_concealed = seeing.is_concealed_from(watcher, other) and not seeing.ignores(watcher, other)
            behind = beneath(self._behind_concealment(agent, other)) if is_concealed else []
            yield Section(f"Cannot see {entity}, because", [first, *behind, *rest])

    def _behind_concealment(self, agent: str, other: EntityView) -> list[Line]:
        causes, lines = Causes(self.event_index, agent), []
        for text, events in [found for one in concealing(other) for found in one.behind_concealment(other)]:
            lines.append(Line(text))
            for number in events:
                lines += beneath(causes.trace(self.event_index.recording.event(number), 3))
        return lines

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        if self._is_in_a_game():
            yield from GameSight(self.event_index, agent, moment).sections(but=entity)
            yield from tuning.bound_numbers(self.event_index, agent, moment)
            yield from missed(self.event_index, agent, moment)
        if not world.has_level:
            return
        if senses_of(watcher := world.agents[agent]).sight:
            seen = seeing.seen_by(watcher)
            for other in [seen] if seen else seeing.worth_asking_about(watcher):
                if other.id != entity:
                    yield from self.about_entity(agent, other.id, moment)
        yield from tuning.alertness(self.event_index, agent, moment)
        yield from tuning.bound_numbers(self.event_index, agent, moment)
        yield from missed(self.event_index, agent, moment)

    def _is_in_a_game(self) -> bool:
        recording = self.event_index.recording
        return recording.level is None and has_skulks_senses(recording)

    def _loss_of_sight(self, event: Event) -> Line:
        world, it = self.event_index.snapshot_at(just_after(event)), event.subject
        agent, other = world.agents.get(event.agent), world.entities.get(it)
        reasons = []
        if agent and other and world.has_level:
            reasons = seeing.obstacles_to_sight(agent, other, keeping=True)
        elif self._is_in_a_game():
            reasons = [why_lost(self.event_index, event)]
        reason = reasons[0] if reasons else Line("" if other else f"{it} has gone.")
        return Line(f"{event.agent} lost sight of {it}. {reason.text}".strip(), event, place=reason.place)

    def _felt(self, event: Event) -> str:
        by = f" by {event.subject}" if event.subject else ""
        return f"was hurt{by}{gap_words(self.event_index, event)}"

    def _source_of(self, noise: Event | None) -> Event | None:
        """What made a noise that is no one's own, such as a pebble's landing."""
        source = self.event_index.recording.event(noise.cause) if noise and not noise.detail[2] else None
        return source if source and source.kind not in ("command", "sent") else None


def _heard(event: Event, noise: Event | None, gap: str) -> str:
    if noise is None:
        return f"heard the {event.subject}{gap}"
    _, loudness, maker = noise.detail
    whose = f"{maker}'s" if maker else "the"
    return f"heard {whose} {event.subject}{gap} (it carries {loudness:g} m)"
