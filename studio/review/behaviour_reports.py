"""How two revisions' runs of the scenarios differ, as Markdown or JSON."""

import statistics
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from behaviours.assets.wording import counted, first_few, shortened
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.scenarios.comparing import RunPair, ScenarioPair
from runtime.scenarios.running import Result
from studio.review.labels import short
from studio.review.reports import FORMAT, code, fitted

_MOST_GROUPS = 8  # Of runs that differ in the same way, for one scenario.
_MOST_SEEDS = 6
_MOST_ROWS = 100
_MOST_LETTERS = 300


def markdown(pairs: Sequence[ScenarioPair], names: tuple[str, str], edited: Collection[str]) -> str:
    """`edited` are the scenarios whose own files differ."""
    moved = [one for one in pairs if one.has_moved]
    parted = [one for one in pairs if one.differs and not one.has_moved]
    stuck = [one for one in pairs if any(one.errors) and not one.differs]
    counts = (
        (len(moved), "with other results"),
        (len(parted), "with the same results by another course"),
        (len(stuck), "that could not be run"),
        (len(pairs) - len(moved) - len(parted) - len(stuck), "the same in every frame"),
    )
    if moved or parted:
        headline = f"Behaviour differs in {len(moved) + len(parted):,} of {counted(len(pairs), 'scenario')}"
    else:
        headline = "Behaviour could not all be compared" if stuck else "Behaviour is the same"
    blocks = [
        f"### {headline}",
        f"From {code(names[0])} to {code(names[1])}, with {counted(len(pairs[0].runs), 'seed')} each: "
        + ", ".join(f"{count:,} {words}" for count, words in counts if count)
        + ".",
    ]
    listed = sorted(moved, key=lambda one: _passes(one, "after") - _passes(one, "before")) + stuck + parted
    if listed:
        rows = ["| Scenario | Before | After | First differs at |", "| --- | --- | --- | --- |"]
        blocks.append("\n".join([*rows, *map(_row, listed[:_MOST_ROWS])]))
    details = ("\n".join(_details(one, one.name in edited)) for one in listed)
    return fitted([*blocks, *filter(None, details)], "scenario")


def data(pairs: Sequence[ScenarioPair], names: tuple[str, str]) -> dict[str, Any]:
    scenarios = [
        {
            "name": pair.name,
            "errors": {
                side: error for side, error in zip(("before", "after"), pair.errors, strict=True) if error
            },
            "runs": [
                {
                    "seed": run.seed,
                    "before": _result_data(run.before),
                    "after": _result_data(run.after),
                    "result_moved": run.has_moved,
                    "first_difference": run.divergence._asdict() if run.divergence else None,
                    "bodies_differ_from": run.bodies_part,
                }
                for run in pair.runs
            ],
        }
        for pair in pairs
    ]
    return {"format": FORMAT, "before": names[0], "after": names[1], "scenarios": scenarios}


def _result_data(result: Result | None) -> dict[str, Any] | None:
    if result is None:
        return None
    failures = [
        {"expected": one.expected, "happened": one.happened, "frame": one.frame} for one in result.failures
    ]
    return {
        "verdict": result.verdict,
        "failures": failures,
        "outcome": result.outcome,
        "detected": result.detected,
    }


def _results(pair: ScenarioPair, side: str) -> list[Result]:
    return [result for run in pair.runs if (result := getattr(run, side))]


def _passes(pair: ScenarioPair, side: str) -> int:
    return sum(result.verdict == "passed" for result in _results(pair, side))


def _time(frame: float) -> str:
    return f"{frame / FRAMES_A_SECOND:.2f} s"


def _row(pair: ScenarioPair) -> str:
    frames = [run.divergence.frame for run in pair.runs if run.divergence]
    first = _time(min(frames)) if frames else "–"
    if frames and len(pair.runs) > 1:
        first += f" ({len(frames):,} of {len(pair.runs):,} runs)"
    sides = (
        _figures(pair, side, error) for side, error in zip(("before", "after"), pair.errors, strict=True)
    )
    return f"| {' | '.join((code(pair.name, in_table=True), *sides, first))} |"


def _figures(pair: ScenarioPair, side: str, error: str) -> str:
    results, passes = _results(pair, side), _passes(pair, side)
    if error or not results:
        return "**cannot be run**" if error else "does not exist"
    if len(results) == 1:
        parts = ["passes" if passes else "**fails**"]
        parts += [f"detected at {_time(results[0].detected)}"] if results[0].detected is not None else []
        parts += [f"outcome {code(results[0].outcome, in_table=True)}"] if results[0].outcome else []
        return ", ".join(parts)
    passed = f"{passes:,} of {len(results):,} pass"
    parts = [passed if passes == len(results) else f"**{passed}**"]
    if times := [one.detected for one in results if one.detected is not None]:
        parts.append(f"detected in {len(times):,}, median {_time(statistics.median(times))}")
    if any(one.outcome for one in results):
        parts.append(f"won {sum(one.is_won for one in results):,}")
    return ", ".join(parts)


def _details(pair: ScenarioPair, is_edited: bool) -> Iterator[str]:
    alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for run in sorted(pair.runs, key=lambda run: (not run.verdict_moved, not run.has_moved)):
        if lines := tuple(_run_lines(run, is_edited)):
            alike[lines].append(run.seed)
    if not (alike or any(pair.errors)):
        return
    yield f"#### {code(pair.name)}\n"
    if is_edited:
        yield "The scenario itself has changed, and each revision ran its own.\n"
    for side, error in zip(("Before", "After"), pair.errors, strict=True):
        if error:
            yield f"- {side}, it cannot be run: {_quoted(error)}"
    for lines, seeds in list(alike.items())[:_MOST_GROUPS]:
        named = first_few(seeds, _MOST_SEEDS)
        yield f"- **{'Seeds' if seeds[1:] else 'Seed'} {named}**: {lines[0]}"
        yield from (f"  - {line}" for line in lines[1:])
    if rest := sum(map(len, list(alike.values())[_MOST_GROUPS:])):
        yield f"- And {counted(rest, 'more run')}; `--json` has all."


def _run_lines(run: RunPair, is_edited: bool) -> Iterator[str]:
    if found := run.divergence:
        who = f"{code(found.agent)}, " if found.agent else ""
        when = f"{_time(found.frame)} (frame {found.frame:,})"
        yield f"first differs at {when}, in {who}{code(short(found.about))}"
        yield f"Before: {_quoted(found.before)}"
        yield f"After: {_quoted(found.after)}"
        if run.bodies_part is None:
            yield "Everyone still moves and turns as before."
        elif run.bodies_part > found.frame:
            yield f"Someone first moves or turns otherwise at {_time(run.bodies_part)}."
    elif run.has_moved and run.before and run.after:
        yield "nobody acts otherwise in the frames that both ran"
    elif run.after and run.after.failures and run.before is None:
        yield "it fails"
    else:
        return
    # An expectation's words change with a node's name, and its number only with the scenario.
    old, new = (
        {one.expected if is_edited or one.expectation is None else one.expectation: one for one in failures}
        for failures in (side.failures if side else () for side in (run.before, run.after))
    )
    for failure in (one for key, one in new.items() if key not in old):
        yield f"**Now fails:** expected {_quoted(failure.expected)}, but {_quoted(failure.happened)}"
    if run.after and not run.after.error:
        yield from (
            f"**No longer fails:** {_quoted(one.expected)}" for key, one in old.items() if key not in new
        )


def _quoted(text: str) -> str:
    return code(shortened(text, _MOST_LETTERS))
