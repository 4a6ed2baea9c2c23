"""Opens one run of a series in the debugger."""

from collections.abc import Callable

from runtime.debugging.outline import own_id
from runtime.scenarios.debug_run import DebugRun
from runtime.scenarios.running import Failure, Result
from runtime.scenarios.series import Series
from studio.documents.selection import Subject
from studio.panels.context import Context


def open_run(context: Context, series: Series, result: Result, failure: Failure | None = None) -> None:
    """It goes to the frame of a failure, by default the first. A run that passed plays from its start."""
    session, job = context.session, result.job
    failure = failure or next(iter(result.failures), None)
    session.debug_scenario(
        DebugRun(job.scenario, series.sweep.name if series.sweep else "", job.value), job.seed
    )
    if session.stage is None:
        return
    if failure is None:
        context.selection.inspect(None)
        session.play()
        return

    def warn_if_stale() -> None:
        if context.scenario_runner.is_stale(job.scenario):
            session.refused.emit("The project has been edited since that run, so this one may differ.")

    go_to_frame(context, failure.frame, failure.agent, failure.address, warn_if_stale)


def go_to_frame(context: Context, frame: int, agent: str, address: str, then: Callable[[], None]) -> None:
    """Runs on to the end of that frame, watching the agent, and selects its node there."""
    session = context.session

    def is_there() -> bool:
        if session.run is None or session.run.moment.frame <= frame:
            return False
        session.play(False)
        if agent and context.selection.agent != agent:  # It has come in since the start.
            context.selection.watch(agent)
        _point_out(context, address)
        then()
        return True

    if agent:
        context.selection.watch(agent)
    session.hurry_to(is_there)


def _point_out(context: Context, address: str) -> None:
    """Selecting the node asks the Why panel about it."""
    plan = context.agent.spec.plan if context.agent else None
    part = plan.parts.get(address) if plan else None
    context.selection.address = address
    context.selection.inspect(Subject(part.file, part=own_id(part.address)) if part else None)
