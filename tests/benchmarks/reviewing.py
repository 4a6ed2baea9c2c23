"""Times a review of 2,000 assets, a 2,000-node tree and a 512 × 512 level.

Run: python -m tests.benchmarks.reviewing
"""

import gc
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from time import process_time, sleep

from behaviours.assets.files import write_document
from runtime import open_project
from runtime.names.key_renaming import rename_key
from runtime.versioning.git import Repository
from studio.documents.changes import with_value
from studio.review.reviewing import Reviewer
from tests.benchmarks.editing import big_tree
from tests.benchmarks.large_project import make_large_project
from tests.support.repositories import start_repository

TREE, LEVEL = "trees/big.json", "levels/big.json"


def follow(title, reviewer, project):
    """On a thread, as in the studio. The window can answer whenever this thread gets a turn."""
    with ThreadPoolExecutor(1) as thread:
        turns = [process_time()]
        review = thread.submit(reviewer.review, project)
        while not (turns[1:] and review.done()):
            sleep(0.001)
            turns.append(process_time())
    longest = max((later - earlier for earlier, later in pairwise(turns)), default=0)
    times = f"{1000 * (turns[-1] - turns[0]):,.0f} ms, longest wait {1000 * longest:,.0f} ms"
    print(f"{title}: {times}; {len(review.result().entries):,} changes")
    return project


def measure(folder):
    make_large_project(folder)
    write_document(folder / TREE, big_tree({"target": {"type": "actor"}}))
    agents = [
        {"id": f"a{n}", "archetype": "guard", "at": [n % 500 + 0.5, n // 500 + 0.5]} for n in range(1000)
    ]
    write_document(folder / LEVEL, {"tiles": ["." * 512] * 512, "agents": agents})
    start_repository(folder)
    project, started = open_project(folder), process_time()
    reviewer = Reviewer(Repository(folder).project_at())
    print(f"Read the commit: {1000 * (process_time() - started):,.0f} ms, besides git's own")
    gc.freeze()  # As the studio does.

    def edit(file, place, value):
        return project.edited({file: with_value(project.documents[file], place, value)})

    wait = ("root", "children", 9, "children", 0, "children", 0, "params", "seconds")
    follow("The first review", reviewer, project)
    project = follow("Edit a small tree", reviewer, edit("trees/guard.json", ("description",), "Edited."))
    project = follow("Edit the large tree", reviewer, edit(TREE, wait, 2))
    project = follow("Edit it again", reviewer, edit(TREE, wait, 3))
    project = follow("Paint a wall", reviewer, edit(LEVEL, ("tiles", 100), "#" * 512))
    project = follow("Rename a key", reviewer, project.edited(rename_key(project, TREE, "target", "foe")))
    project = follow("Edit the large tree after that", reviewer, edit(TREE, wait, 4))
    follow("Fill the whole level", reviewer, edit(LEVEL, ("tiles",), ["," * 512] * 512))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as passing:
        measure(Path(passing) / "large")
