"""The game's bodies and rules. The guards' minds are a designer's project, which Skulk runs."""

from dataclasses import dataclass
from pathlib import Path

from pygame import Vector2

from behaviours import GameRunner, Point, load_project

from .yard import OPAQUE, Yard, tile_of

PLAYER = "scout"
SNEAKING, RUNNING = 2.2, 4.4  # Metres a second.
FOOTSTEP, PEBBLE = 6.0, 7.0  # How far each is heard, in metres.
THROW, FLIGHT = 8.0, 30  # Metres and frames.
GRASP, GRASP_FRAMES = 1.3, 40  # A guard that stays this near for this long has caught you.
RING_FRAMES = 30
_IN_THE_STUDIO = {"#": "", "*": "#2f6b45", "=": "#8a6238", "~": "#2f6a9c"}  # The tiles that it is shown.
GEMS = ((12.9, 13.5), (2.5, 5.5), (23.5, 5.5), (23.5, 23.0), (13.0, 1.5))


@dataclass
class Figure:
    """Someone in the yard."""

    at: Vector2
    facing: float
    radius: float = 0.3
    walked: float = 0.0


@dataclass
class Controls:
    """What the player asks for in one frame."""

    direction: Vector2
    is_running: bool = False
    throws_at: Vector2 | None = None


class Heist:
    """One night in the yard: take the gems, and get back to the hatch."""

    def __init__(self, folder: Path) -> None:
        # The guard's archetype also looks for evidence, such as bodies. This game leaves none.
        project = load_project(folder, Heist, own_fields=["evidence"])
        self.level = project.level()
        self.yard = Yard(self.level.tiles)
        self.hatch = Vector2(self.level.agents[PLAYER].at)
        self.figures: dict[str, Figure] = {}
        self.runner = GameRunner(project, self, reload=True)
        for symbol, colour in _IN_THE_STUDIO.items():
            tiles = ((x, y, 1, 1) for (x, y), there in self.yard.tiles.items() if there == symbol)
            self.runner.view.walls(tiles, symbol, colour, see_through=symbol not in OPAQUE)
        self.restart()

    # What Skulk asks of a game.

    def position(self, id: str) -> Vector2:
        return self.figures[id].at

    def facing(self, id: str) -> float:
        return self.figures[id].facing

    def turn(self, id: str, facing: float) -> None:
        self.figures[id].facing = facing

    def walk(self, id: str, to: Point) -> None:
        figure, at = self.figures[id], Vector2(to)
        for other in self.figures.values():
            away = at - other.at
            if other is not figure and 0 < away.length() < figure.radius + other.radius:
                # Turned a little, so that two who meet head on slip past each other.
                at += away.normalize().rotate(20) * (figure.radius + other.radius - away.length())
        at = self.yard.pushed_out(at, figure.radius)
        figure.at, figure.walked = at, figure.walked + at.distance_to(figure.at)

    def line_is_clear(self, start: Point, end: Point) -> bool:
        return self.yard.ray(start, end, OPAQUE) == 1

    def find_path(self, id: str, start: Point, goal: Point) -> list[Vector2]:
        return self.yard.find_path(start, goal, self.figures[id].radius)

    def nearest_floor(self, id: str, point: Point) -> Vector2:
        return self.yard.nearest_floor(point, self.figures[id].radius)

    # The rules.

    def restart(self) -> None:
        for own in self.figures:
            self.runner.despawn(own)
        self.figures = {own: Figure(Vector2(one.at), one.facing) for own, one in self.level.agents.items()}
        self.runner.add_level(self.level, only=self.figures)
        for own, figure in self.figures.items():
            figure.radius = self.runner.radius(own)
        self.gems = [self.yard.nearest_floor(at, 0.3) for at in GEMS]
        self.pebble: tuple[Vector2, Vector2, int] | None = None  # From where, to where, and when it left.
        self.rings: list[tuple[Vector2, float, int]] = []  # Noises: where, how loud and when.
        self.grasped = 0
        self.outcome = ""

    @property
    def player(self) -> Figure:
        return self.figures[PLAYER]

    @property
    def is_hidden(self) -> bool:
        return self.yard.symbol(tile_of(self.player.at)) == "*"

    @property
    def states(self) -> dict[str, str]:
        """Each guard's: calm, searching or alert. The key `state` lapses for a frame as a chase repeats."""
        guards = self.runner.agents.items()
        return {own: "alert" if guard.keys["target"] else guard.keys["state"] for own, guard in guards}

    def update(self, controls: Controls) -> None:
        """Runs one frame."""
        if not self.outcome:
            self._move_player(controls)
            self._throw(controls.throws_at)
        self.runner.step()
        self.rings = [ring for ring in self.rings if self.runner.frame - ring[2] < RING_FRAMES]
        if not self.outcome:
            self._judge()

    def _move_player(self, controls: Controls) -> None:
        if not controls.direction:
            return
        player, before = self.player, self.player.walked
        step = controls.direction.normalize() * (RUNNING if controls.is_running else SNEAKING) / 60
        self.walk(PLAYER, (player.at.x + step.x, player.at.y + step.y))
        player.facing += ((step.as_polar()[1] - player.facing + 180) % 360 - 180) * 0.3
        if controls.is_running and player.walked // 1.5 != before // 1.5:
            self._make_noise(player.at, FOOTSTEP, "footsteps", PLAYER)

    def _throw(self, target: Vector2 | None) -> None:
        start = self.player.at
        if self.pebble is None and target is not None:
            end = start.move_towards(target, THROW)
            end = start.lerp(end, self.yard.ray(start, end, "#")).move_towards(start, 0.2)
            self.pebble = start, end, self.runner.frame
        elif self.pebble and self.runner.frame - self.pebble[2] >= FLIGHT:
            self._make_noise(self.pebble[1], PEBBLE, "pebble")
            self.pebble = None

    def _make_noise(self, at: Vector2, loudness: float, kind: str, by: str = "") -> None:
        self.rings.append((at, loudness, self.runner.frame))
        self.runner.noise(at, loudness, kind, by)

    def _judge(self) -> None:
        at = self.player.at
        self.gems = [gem for gem in self.gems if gem.distance_to(at) > 0.6]
        chasers = (self.figures[own] for own, state in self.states.items() if state == "alert")
        is_held = any(guard.at.distance_to(at) <= GRASP for guard in chasers)
        self.grasped = self.grasped + 1 if is_held else max(0, self.grasped - 1)
        if self.grasped >= GRASP_FRAMES:
            self.outcome = "caught"
        elif not self.gems and at.distance_to(self.hatch) < 0.7:
            self.outcome = "escaped"
