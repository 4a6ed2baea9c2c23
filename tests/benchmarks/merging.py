"""`skulk merge` on a 2,000-node tree and a 512 × 512 level: the whole command, as git starts it.

Run: python -m tests.benchmarks.merging
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from behaviours.assets.files import document_bytes, read_document
from behaviours.trees.document import part_ids
from runtime.project.own_code import built_in_nodes
from studio.documents.changes import with_value
from studio.documents.level_edits import line_of_tiles, painted
from studio.documents.tree_edits import InsertionPoint, TreeDraft
from tests.support.trees import node, when

RUNS = 7


def tree():
    def branch(b):
        groups = (
            node(
                "Sequence", *(node("Wait", id=f"w{b}.{g}.{n}", seconds=1) for n in range(10)), id=f"g{b}.{g}"
            )
            for g in range(9)
        )
        return node("Sequence", *groups, id=f"b{b}", on=[when("target", "both")])

    return {"format": 1, "root": node("Selector", *map(branch, range(20)), id="top")}


def edited_tree(document, side):
    """In every branch: a node added, one moved, one deleted and five changed."""
    draft = TreeDraft(document, built_in_nodes())
    for b in range(20):
        draft.insert([draft.renewed({"type": "Wait"}, f"new{side}")], InsertionPoint(f"g{b}.0"))
        draft.relocate([f"w{b}.1.{side}"], InsertionPoint(f"g{b}.{2 + side}"))
        draft.remove([f"w{b}.4.{side}"])
        for n in range(5):
            draft.set_field(f"w{b}.5.{2 * n + side}", ("params", "seconds"), 2)
    return draft.result()


def level():
    rng = random.Random(0)
    agents = [
        {"id": f"guard_{n}", "archetype": "guard", "at": [n % 500 + 0.5, n // 2 + 0.5]} for n in range(1000)
    ]
    return {
        "format": 1,
        "tiles": ["".join(rng.choices("....#", k=512)) for _ in range(512)],
        "agents": agents,
    }


def edited_level(document, side):
    """Every row painted, on both sides, and 100 agents turned."""
    for x in range(256 * side, 256 * side + 200, 20):
        document = painted(document, line_of_tiles((x, 0), (x + 40, 511)), "~")
    for index in range(side, 1000, 10):
        document = with_value(document, ("agents", index, "facing"), 90)
    return document


def measure(folder, file, base, edit):
    """The median seconds, by the clock and of the processor."""
    sides = dict(zip(("base", "ours", "theirs"), (base, edit(base, 0), edit(base, 1)), strict=True))
    command = [sys.executable, "-m", "studio", "merge", *(str(folder / name) for name in sides)]
    clock, processor = [], []
    for _ in range(RUNS):
        for name, document in sides.items():
            (folder / name).write_bytes(document_bytes(document, file))
        start, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*command, "--path", str(folder / file)], check=True)
        clock.append(time.perf_counter() - start)
        processor.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used)
    merged = read_document(folder / "ours", file)
    if "root" in base:
        assert len(part_ids(merged)) == len(part_ids(base)) and merged != sides["ours"]
    else:
        assert merged == edit(sides["ours"], 1)
    return statistics.median(clock), statistics.median(processor)


def main():
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "project.json").write_text("{}")
        for title, *work in (
            ("A 2,000-node tree", "trees/big.json", tree(), edited_tree),
            ("A 512 × 512 level with 1,000 agents", "levels/big.json", level(), edited_level),
        ):
            clock, processor = measure(Path(name), *work)
            print(f"{title}: {clock:.2f} s, {processor:.2f} s of the processor")


if __name__ == "__main__":
    main()
