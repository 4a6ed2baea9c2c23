"""What the watched agent has noticed, and how long ago."""

from itertools import islice

from PySide6.QtWidgets import QWidget

from behaviours.engine.events import Event
from behaviours.senses.perceiving import senses_of
from behaviours.trace.kinds import Stimulus
from behaviours.trace.words import brief, filled, seconds
from runtime.debugging.why.stimuli import place_of
from runtime.features.senses.perceiving import level_of, sight_scale
from runtime.plugins.discovery import declared
from runtime.snapshots.entities import AgentView
from studio.debugger.refreshing import Refresher
from studio.look.table import Cell, Table
from studio.look.widgets import Choice, ShortLabel, column, label, strip, tip
from studio.look.wrapping import Wrapping
from studio.panels.context import Context

_MOST_ROWS, _MOST_READ, _MOST_CHOICES = 40, 20_000, 200
_NEAREST = "the nearest"
_BODY_NOTES = declared("body_notes", "NOTES", "studio.features")  # Each gives a few words on an agent, or "".


class SensesPanel(QWidget):
    """The panel that lists what the watched agent has noticed."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._summary = label(tone="dim", wrap=True)
        self._summary.setContentsMargins(10, 5, 4, 3)
        self.table: Table[Event] = Table(context.look, {"stimulus": 0, "age": 86}, self._cells)
        self.table.setUniformRowHeights(False)
        self.table.setItemDelegateForColumn(0, Wrapping(self.table))
        self.table.header().sectionResized.connect(self.table.scheduleDelayedItemsLayout)
        self.asking = Choice()
        self.asking.setMinimumWidth(100)
        controls = strip(label("  Why not see", "dim"), None, self.asking)
        self._body = ShortLabel("dim")
        self._body.setContentsMargins(self._summary.contentsMargins().left(), 0, 0, 4)
        column(self, self._summary, self._body, self.table, controls)
        self._in_sight: Event | None = None
        self._stimuli: dict[str, Stimulus] = {}  # Of the recording, by kind of event.
        context.selection.asked_changed.connect(Refresher(self, context, self.refresh, 100).soon)
        self.table.chosen.connect(self._go_to)
        self.asking.activated.connect(self._ask)

    def refresh(self) -> None:
        run, agent = self._context.session.run, self._context.agent
        self._summary.setText(_senses_of(agent) if agent else "")
        self._body.setText(_body_of(agent) if agent else "")
        self._body.setToolTip(tip(self._body.text()))
        self.table.advice = (
            f"{agent.id} has noticed nothing yet." if agent else "Click an agent to see what it notices."
        )
        self._offer(agent)
        stimuli = []
        if run and agent:
            self._stimuli = {
                name: kind.stimulus for name, kind in run.recording.kinds.items() if kind.stimulus
            }
            earlier = islice(run.event_index.events_of(agent.id).back_from(run.moment.event), _MOST_READ)
            stimuli = list(islice((one for one in earlier if one.kind in self._stimuli), _MOST_ROWS))
        self._in_sight = next((one for one in stimuli if one.kind in ("saw", "lost")), None)
        if stimuli != self.table.items:
            self.table.scheduleDelayedItemsLayout()  # Their heights go by their words.
        self.table.show_items(stimuli)

    def _offer(self, agent: AgentView | None) -> None:
        asked = self._context.selection.asked_about
        others = (own for own in (agent.world.entities if agent else ()) if agent and own != agent.id)
        names = list(dict.fromkeys([_NEAREST, *islice(others, _MOST_CHOICES), asked or _NEAREST]))
        self.asking.offer(names, asked or _NEAREST)

    def _cells(self, event: Event) -> list[Cell]:
        run = self._context.session.run
        age = seconds(run.moment.frame - event.frame) if run else ""
        if event is self._in_sight and event.kind == "saw":
            return [
                Cell(f"sees {event.subject}", "running", ("eye", "running")),
                Cell(f"for {age}", "running", is_figure=True),
            ]
        stimulus = self._stimuli[event.kind]
        text = filled(stimulus.heading, it=event.subject, detail=brief(event.detail))
        return [Cell(text, icon=(stimulus.icon, "dim")), Cell(f"{age} ago", "dim", is_figure=True)]

    def _go_to(self, event: Event) -> None:
        self._context.go_to_event(event)
        self._context.selection.point_at(place_of(event))

    def _ask(self, index: int) -> None:
        self._context.selection.ask_about(self.asking.itemText(index) if index else "")


def _body_of(agent: AgentView) -> str:
    """Its pose, and what the ground does to it. Another program reports neither."""
    if not agent.world.has_level:
        return ""
    grid, (x, y) = agent.world.grid, agent.at
    words = [" ".join(filter(None, (agent.pose, agent.phase))).replace("_", " ")]
    if grid.terrain and grid.holds(x, y) and not (agent.spec.archetype.hovers or agent.height):
        ground = grid.terrain.ground_at(x, y)
        words += [
            f"on {ground.name}",
            f"{grid.pace[int(y), int(x)]:.2f}× speed",
            f"steps carry {ground.noise:g} m",
        ]
    words += (note(agent) for note in _BODY_NOTES)
    return " · ".join(filter(None, words))


def _senses_of(agent: AgentView) -> str:
    sight, hearing = senses_of(agent).sight, senses_of(agent).hearing
    others = (
        name
        for name in agent.world.project.senses
        if name not in ("sight", "hearing") and getattr(agent.spec.archetype, name)
    )
    scale, meter, level = sight_scale(agent.world), senses_of(agent).suspicion, level_of(agent)
    within = agent.world.air.sight_cause or "this light"
    dimmed = f" ({sight.range * scale:.1f} m in {within})" if sight and scale < 1 else ""
    air = agent.world.air
    drowned = f" (noises carry {air.hearing:.0%} as far in {air.hearing_cause})" if air.hearing < 1 else ""
    senses = (
        f"sight {sight.range:g} m{dimmed}, {2 * sight.half_angle:g}°" if sight else "",
        f"hearing {hearing.range:g} m{drowned}" if hearing else "",
        *others,
        level.name if level and meter and meter.levels and agent.world.has_level else "",
    )
    return " · ".join(filter(None, senses)) or "no senses"
