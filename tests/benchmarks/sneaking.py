"""How soon a route is found, and found again after a waypoint is moved. In CPU seconds, in one process."""

import copy
import statistics
from time import process_time

from runtime import World, open_project
from runtime.features.sneak.answers import Request
from runtime.features.sneak.search import search
from tests.support.sneaking import first_route

# A level, its intruder, and the goal.
CASES = {
    "courtyard, across the outer yard": ("courtyard", Request("scout", (47.5, 32.5), "courtyard")),
    "manor, the grounds": ("manor", Request("thief", (43.5, 1.5), "grounds")),
    "manor, the ground floor": ("manor", Request("thief", (23.5, 1.5), "ground_floor")),
    "manor, to the Star": ("manor", Request("thief", (41.5, 29.5), "upper_floor")),
}


def timed(project, request, earlier=None, whole=False):
    """The seconds until the first route or the end, the seconds in all, and the last answer."""
    start, first = process_time(), None
    for progress in search(project, request, earlier=earlier):
        if first is None and (progress.answer.quickest or progress.answer.is_finished):
            first = process_time() - start
            if not whole:
                break
    return first, process_time() - start, progress.answer


def moved_waypoints(project, level):
    """The project with the first waypoint of each patrol moved by a metre, in turn."""
    file, grid = f"levels/{level}.json", World(project, level).grid
    for name in project.documents[file]["patrols"]:
        document = copy.deepcopy(project.documents[file])
        points = document["patrols"][name]["points"]
        point = points[0] if isinstance(points[0], dict) else {"at": points[0]}
        x, y = point["at"]
        at = next(at for at in ([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]) if not grid.blocker(*at))
        points[0] = point | {"at": at}
        yield project.edited({file: document})


def main():
    first_route(open_project("manor"), Request("thief", (8.5, 32.5), "grounds"))  # Loads the kernels.
    print(f"{'':34}route  first  whole  after a move: median, worst")
    for title, (name, request) in CASES.items():
        project = open_project(name)
        first, whole, answer = timed(project, request, whole=True)
        again = [timed(edited, request, answer)[0] for edited in moved_waypoints(project, request.level)]
        figures = answer.quickest.seconds, first, whole, statistics.median(again), max(again)
        print(f"{title:32}", *(f"{one:6.1f}" for one in figures), f"of {len(again)}", flush=True)


if __name__ == "__main__":
    main()
