"""Opens one run of a series in the debugger."""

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

    def is_there() -> bool:
        if session.run is None or session.run.moment.frame <= failure.frame:
            return False
        session.play(False)
        _point_out(context, failure)
        if context.scenario_runner.is_stale(job.scenario):
            session.refused.emit("The project has been edited since that run, so this one may differ.")
        return True

    if failure.agent:
        context.selection.watch(failure.agent)
    session.hurry_to(is_there)


def _point_out(context: Context, failure: Failure) -> None:
    """Selecting the node asks the Why panel about it."""
    plan = context.agent.spec.plan if context.agent else None
    part = plan.parts.get(failure.address) if plan else None
    context.selection.address = failure.address
    context.selection.inspect(Subject(part.file, part=own_id(part.address)) if part else None)
