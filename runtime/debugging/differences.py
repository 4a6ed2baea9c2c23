"""Where two runs part, in words."""

from behaviours.engine.events import Event
from behaviours.trace.differences import Difference
from runtime.debugging.event_index import EventIndex
from runtime.debugging.sentences import told


def difference_words(found: Difference, old: EventIndex, new: EventIndex, names: tuple[str, str]) -> str:
    """`names` are what to call the two runs."""
    if found.row is not None:
        sides = [_body(event_index, found.frame, found.row) for event_index in (old, new)]
    else:
        sides = [_event(old, found.old), _event(new, found.new)]
        if found.old and found.new and sides[0] == sides[1]:  # A sentence rounds its numbers.
            sides = [f"{sides[0]} (exactly {event.detail!r})" for event in (found.old, found.new)]
    return "; ".join(f"{name}, {side}" for name, side in zip(names, sides, strict=True))


def path_words(event: Event) -> str:
    """With its corners, which its sentence leaves out."""
    return f"plans a path by {', '.join(f'({x:g}, {y:g})' for x, y in event.detail) or 'no corners'}"


def _event(event_index: EventIndex, event: Event | None) -> str:
    if event is None:
        return "nothing more happens"
    text = path_words(event) if event.kind == "path" else told(event, event_index)[0]
    return f"{event.agent}: {text}" if event.agent else text


def _body(event_index: EventIndex, frame: int, row: int) -> str:
    world = event_index.snapshot_at(event_index.recording.start_of(frame))
    entity = world.entities.get(world.ids[row]) if row < len(world.ids) else None
    if entity is None:
        return f"{world.ids[row]} has gone" if row < len(world.ids) else "nobody new has come"
    (x, y), health = entity.at, world.bodies["health"][row]
    return f"{entity.id} is at ({x:.3f}, {y:.3f}), facing {entity.facing:.1f}°, with health {health:g}"
