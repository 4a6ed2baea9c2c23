"""Steps by frame, by an agent's decisions and by its nodes, in both directions."""

from collections.abc import Callable, Collection

from behaviours.engine.events import Event
from runtime.targets.playhead import DECISIONS, NODE_STEPS
from studio.running.session import Session


def back_a_frame(session: Session) -> None:
    session.settle()
    if run := session.run:
        run.retreat()
        session.seek(run.moment)


def to_next_node(session: Session, agent: str) -> None:
    _on_to(session, agent, NODE_STEPS, lambda event: _point_out(session, event))


def to_next_decision(session: Session, agent: str) -> None:
    """To the end of the next frame with a start, an abort, a new refusal or a transition."""
    _on_to(session, agent, DECISIONS, lambda event: session.seek_frame(event.frame + 1))


def to_previous_node(session: Session, agent: str) -> None:
    if run := session.run:
        # What has just been stepped to is behind the moment, and is not to be found again.
        stop = run.moment.event - (session.event_reached is not None)
        if event := run.previous_event(agent, NODE_STEPS, stop):
            _point_out(session, event)
        else:
            session.refused.emit(f"The recording has no earlier step of {agent}.")


def to_previous_decision(session: Session, agent: str) -> None:
    if run := session.run:
        stop = run.recording.first_in(run.moment.frame - (not run.is_inside_a_frame))
        event = run.previous_event(agent, DECISIONS, stop) if run.moment.frame else None
        session.seek_frame(event.frame + 1 if event else 0)


def _on_to(session: Session, agent: str, kinds: Collection[str], arrive: Callable[[Event], None]) -> None:
    """Breakpoints on the way still stop it. If the event is yet to come, the game runs until it has."""
    run = session.run
    if run is None:
        return
    start = run.moment.event

    def is_there() -> bool:
        nonlocal start
        stop = run.recording.first_in(run.moment.frame + 1)
        event = next((one for one in run.recording.events(start, stop, agent) if one.kind in kinds), None)
        start = max(start, stop)
        if event:
            arrive(event)
        elif agent not in run.snapshot.agents:
            session.play(False)
        return not session.playing

    session.hurry_to(is_there)


def _point_out(session: Session, event: Event) -> None:
    session.seek_event(event)
    session.stopped.emit()
