"""How much faster than real time `courtyard` runs, and how runs scale with processes."""

from contextlib import closing
from time import perf_counter

from runtime import open_project
from runtime.scenarios.pools import run_here, run_on
from runtime.scenarios.processes import Processes
from runtime.scenarios.series import Series

SECONDS, SEEDS = 60, 24
TARGETS = "The targets are 100 times real time on one core, and 1.7 times the runs with two jobs."


def courtyard():
    """Its whole level for a minute, with a scout who walks into the guards."""
    project, file = open_project("courtyard"), "scenarios/walk_in.json"
    return project.edited({file: project.documents[file] | {"seconds": SECONDS}})


def timed(run, seeds=SEEDS, **options):
    series = Series(courtyard(), ["walk_in"], seeds, **options)
    start = perf_counter()
    for result in run(series):
        series.add(result)
    assert series.done == seeds
    return perf_counter() - start


def on_processes(count):
    with closing(Processes(count)) as crew:
        starting = timed(lambda series: run_on(crew, series), 2 * count)
        return timed(lambda series: run_on(crew, series)), starting


def main():
    timed(run_here, 1, maps=True)  # Loads the kernels.
    one, (two, starting) = timed(run_here), on_processes(2)
    rows = {"One job": one, "One job, with heat maps": timed(run_here, maps=True), "Two jobs": two}
    print("| | Runs a minute | × real time | × one job |\n| --- | --- | --- | --- |")
    for name, took in rows.items():
        print(f"| {name} | {60 * SEEDS / took:.0f} | {SEEDS * SECONDS / took:.0f} | {one / took:.2f} |")
    print(f"\nStarting the two processes took {starting - 4 * two / SEEDS:.1f} s more. {TARGETS}")


if __name__ == "__main__":
    main()
