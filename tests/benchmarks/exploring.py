"""How many of ten planted mistakes exploring finds, with a minute of CPU for each."""

import sys
import tempfile
from pathlib import Path
from time import process_time

from runtime.features.explore.exploration import MOST_RUNS, Exploration
from runtime.features.explore.findings import TITLES
from tests.support.planted import MISTAKES
from tests.support.scenarios import FILE, all_results, finished

LIMIT = 60
TARGET = "The target is 9. One counts if a finding's scenario fails with the mistake, and passes without it."


def verdict(project, scenario):
    (result,) = all_results(finished(project.edited({FILE: scenario}), names=["it"]))
    return result.verdict


def hunt(mistake, folder, seed):
    """The first finding that is the mistake's, how many runs that took, and the CPU seconds with shrinking."""
    sound, broken = mistake.projects(folder)
    start, checked = process_time(), []
    exploration = Exploration(broken, mistake.level, seed, MOST_RUNS)
    for _ in exploration.run(stopped=lambda: process_time() - start > LIMIT):
        for finding in (one for one in exploration.findings if one not in checked):
            checked.append(finding)
            if (spent := process_time() - start) > LIMIT:
                break
            if (verdict(broken, finding.scenario), verdict(sound, finding.scenario)) == ("failed", "passed"):
                return finding, exploration.done, spent
    return None, exploration.done, LIMIT


def main(seed=0, *numbers):
    print("| Mistake | Example | Found as | Runs | CPU, s | Inputs |\n| --- | --- | --- | --- | --- | --- |")
    chosen, count = [MISTAKES[number - 1] for number in numbers] or MISTAKES, 0
    for mistake in chosen:
        with tempfile.TemporaryDirectory() as folder:
            finding, runs, spent = hunt(mistake, Path(folder), seed)
        count += finding is not None
        kind = TITLES[finding.cause.kind].lower() if finding else "missed"
        inputs = f"{finding.inputs_before} → {len(finding.inputs)}" if finding else ""
        print(
            f"| {mistake.title} | `{mistake.example}` | {kind} | {runs} | {spent:.0f} | {inputs} |",
            flush=True,
        )
    print(f"\n{count} of {len(chosen)} were found. {TARGET}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
