"""What the toolbar says about the run: an error, a stop, the past, or how it compares with the old run."""

from typing import NamedTuple

from behaviours.trace.faults import Raised
from behaviours.trace.words import seconds
from runtime.debugging.sentences import told
from runtime.recording.preparing import waiting_words
from runtime.targets.attached import AttachedTarget
from runtime.targets.run import Run
from studio.running.session import Session


class Banner(NamedTuple):
    """The toolbar's message about the run, and the command that it offers."""

    text: str = ""
    details: str = ""
    action: str = ""  # The name of the command that its button gives.


def clash_banner(count: int) -> Banner:
    text = f"A merge has left {count:,} {'clash' if count == 1 else 'clashes'}"
    return Banner(text, "A file that has one does not run.", "settle")


def banner_for(session: Session) -> Banner:
    run, event, hit = session.run, session.event_reached, session.hit
    if session.fault:
        raised = Raised.of(session.fault)
        whose = session.fault.agent or session.fault.subject
        return Banner(str(raised), f"{whose}, frame {session.fault.frame:,}: {raised}\n{raised.calls}")
    if run is None:
        return Banner("The level has errors", session.trouble, "problems")
    if awaited := session.awaited:
        details = "Only the first start is slow. You can edit meanwhile, and the game runs once this is done."
        return Banner(f"First start: {waiting_words(awaited).lower()}…", details)
    resume = "resume" if run.target.can_resume and not run.is_in_latest_frame else ""
    if event:
        lead = f"Breakpoint: {event.agent}" if hit else event.agent
        text = " · ".join(filter(None, (lead, told(event, run.event_index)[0])))
        text += f", but {hit.trouble}" if hit and hit.trouble else ""
        return Banner(text, f"Frame {event.frame:,}, with the keys as they were just then.\n{text}", resume)
    if run.attached:
        return _attachment(run, run.attached)
    if why_not := session.why_no_commands:
        text = f"Recording of {seconds(run.recording.end)}, for viewing only"
        return Banner(text, f"It cannot be resumed: {why_not}.")
    if not run.is_live:
        frame, end = run.moment.frame, run.recording.end
        text = (
            f"Looking back {seconds(end - frame)}" if run.target.can_step else f"Recording of {seconds(end)}"
        )
        return Banner(
            text, "An edit or a poke made now resumes from here, and keeps the old run as ghosts.", resume
        )
    if session.trouble:
        return Banner("Errors: last good version runs", session.trouble, "problems")
    if session.is_uncompiled and not _comparison(run).text:
        details = "Until the simulation is compiled, frames take longer. The game does just the same."
        return Banner("First start: still compiling", details)
    return _comparison(run)


def _attachment(run: Run, target: AttachedTarget) -> Banner:
    if target.ending:
        text = f"Detached: {target.ending}"
        return Banner(text, f"{text}.\nAll that arrived is here, and File › Save recording keeps it.")
    if not run.is_live:
        text = f"Looking back {seconds(run.recording.end - run.moment.frame)}"
        if not (target.waits_for_the_past or target.is_paused):
            return Banner(f"{text}; it runs on", "Debug › Go to the present follows it again.")
        return Banner(text, f"{target.name} cannot go back. An edit or a poke is made in its present.")
    return Banner(target.state_words or f"Attached to {target.name}", "Debug › Detach leaves it running.")


def _comparison(run: Run) -> Banner:
    ghost, found = run.ghost, run.comparison
    if found and found.is_rerun:
        return Banner(f"Frame {found.frame:,} ran differently", str(found), "old_runs")
    if found:
        return Banner(f"Frame {found.frame:,} differs from the old run", str(found), "to_difference")
    if ghost is None:
        return Banner()
    if run.recording.end >= ghost.recording.end:
        return Banner("The same as the old run, to its end", "", "drop_ghost")
    replaying = " · replaying input" if run.cues else ""
    return Banner(f"The same as the old run so far{replaying}", "Steer to take a character over.", "old_run")
