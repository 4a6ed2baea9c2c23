"""One seat's part of the screen: a camera on its fighter, or on a survivor, and its own HUD."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter

from behaviours.expressions.functions import offset
from runtime.features.combat.player.controller import fighter_rows
from runtime.features.combat.player.driver import FighterDriver
from runtime.features.combat.player.reticle import draw_reticle
from runtime.features.combat.view.shaking import shaken
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player import fighter_card
from runtime.features.match.player.radar import Radar
from runtime.features.match.player.round_signs import draw_countdown, draw_hint
from runtime.features.match.player.scoreboard import Fighter, draw_scoreboard, scoreboard_box
from runtime.player.controls.controller import saving_row
from runtime.player.controls.direct_input import STICK_REACH, DirectInput
from runtime.player.controls.follow_camera import FollowCamera
from runtime.player.controls.notices import Notices
from runtime.player.drawing import panels
from runtime.player.drawing.zooming import stamp
from runtime.player.hud import help_sheet
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.inputs.bindings import Keyset
from runtime.player.running.game import Game
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera

_METRES_HIGH = 24  # The same in each pane, so that they share their terrain.
_DEATH_FRAMES = 70  # Frames for which the view stays on one who has fallen.
_MARGIN = 12
_UNDER_THE_CLOCK = 64
_CLEAR = 48  # Pixels round a fighter that the list of controls keeps off.
_ROOMY = 780  # Pixels of screen, from which the list of controls has room beside the clock.
_CUT = 2.0  # Metres. A camera that went further in one step did not travel.
_CYCLING = {"ability_1": 1, "right": 1, "left": -1}
_STANCES = (*DIRECTIONS, "run", "crouch")  # All that is taken in a countdown.
_HURRIED = 4  # Times the usual pace.


class Pane:
    """One part of a split screen, with its own camera and HUD.

    With no `team` it only watches.
    """

    def __init__(self, game: Game, team: str | None, shows_help: bool) -> None:
        self._game, self.team = game, team
        self.box, self.camera = QRect(), Camera()
        self._notices, self._radar = Notices(), Radar()
        self._following = FollowCamera(_METRES_HIGH)
        self.direct = DirectInput(FighterDriver(game, "", self._notices.tell), self, self._following)
        self.watched: AgentView | None = None  # Its own fighter, while that lives.
        self._round = self._seen_alive = 0
        self._frame, self._followed = game.world.frame, (0.0, 0.0)
        self._help_until: float = game.world.frame + shows_help  # So it goes as the countdown ends.
        self._shows_scores = False

    @property
    def agent(self) -> AgentView | None:
        return self.direct.driver.agent

    def look_through(self, camera: Camera) -> None:
        self.camera = camera

    def place(self, box: QRect) -> None:
        self.box, self.camera = box, replace(self.camera, width=box.width(), height=box.height())

    def press(self, name: str, action: str) -> None:
        if action == "help":
            self._help_until = 0 if self._game.world.frame < self._help_until else math.inf
        elif action == "quest_log":
            self._shows_scores = not self._shows_scores
        elif action == "jump" and self._can_hurry:
            self._game.pace = _HURRIED if self._game.pace == 1 else 1
        elif action in FighterDriver.actions and (action in _STANCES or not self._game.countdown):
            if self.agent is None and action in _CYCLING and not self._has_just_fallen:
                self._watch_another(_CYCLING[action])
            self.direct.press(name, action)

    def catch_up(self) -> None:
        world, before = self._game.world, self.camera
        if self._round != world.game_state.round:
            specs = world.loaded.specs.items()
            fighter = next((own for own, spec in specs if spec.archetype.team == self.team), "")
            self.direct.hand_to(FighterDriver(self._game, fighter, self._notices.tell))
            self._round, self.watched, self._seen_alive = world.game_state.round, None, -_DEATH_FRAMES
        if self.agent:
            self.watched = self.agent
        elif not self._is_watching and not self._has_just_fallen:
            self._watch_another(1)
        if self.watched and self._is_watching:
            self._seen_alive = world.frame
            if self.agent is None:
                self.camera = self._following.follow(self.camera, self.watched, (0, 0))
        elif self.camera.scale != (scale := self._following.scale_for(self.camera.height)):
            self.camera = replace(self.camera, scale=scale)
        self.direct.catch_up()
        steps, self._frame = max(1, world.frame - self._frame), world.frame
        moved = (self.camera.x - before.x) / steps, (self.camera.y - before.y) / steps
        self._followed = moved if math.hypot(*moved) < _CUT else (0.0, 0.0)

    def camera_now(self) -> Camera:
        """Between two steps, and jolted by what befalls whom it watches."""
        camera, left, (x, y) = self.camera, 1 - self._game.share, self._followed
        camera = replace(camera, x=camera.x - left * x, y=camera.y - left * y)
        watched = self._shown_watched or self.watched
        return shaken(camera, self._game.world, [watched] if watched else [])

    def paint_hud(
        self, painter: QPainter, camera: Camera, fighters: tuple[Fighter, ...], keys: Keyset
    ) -> None:
        room = QRectF(0, 0, camera.width, camera.height).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        agent, watched = self.agent, self._shown_watched
        team = self.team or (self.watched and self.watched.team)
        card, dish = card_and_radar(camera)
        if own := next((fighter for fighter in fighters if fighter.team == team), None):
            note = f"Watching {watched.team}" if watched else "Fallen"
            fighter_card.draw_card(painter, card, own, agent if self.team else watched, "" if agent else note)
            if self._can_hurry and (key := keys.label("jump")):
                does = "hurries the round" if self._game.pace == 1 else "goes back to normal speed"
                stamp(painter, QRectF(card.left(), card.top() - 28, card.width(), 24), draw_hint, key, does)
            if watched:
                self._radar.paint(painter, dish, watched, own.colour)
                if seconds := self._game.countdown:
                    draw_countdown(painter, camera.to_screen(watched.at), seconds, own.colour)
        if MatchState.of(self._game.world.game_state).round_ended is None:
            self._paint_sheets(painter, camera, room, fighters, keys)
        for text in self._notices.showing[-1:]:
            line = QRectF(room.left(), room.bottom() - fighter_card.HEIGHT - 26, room.width(), 22)
            panels.write(painter, line, text, 13, panels.BAD, bold=True)
        if agent and not self._game.countdown:
            point = self.direct.aim_point or offset(agent.at, agent.facing, STICK_REACH)
            draw_reticle(painter, agent, point, camera)

    def point_at(self, pixel: QPointF) -> QPointF:
        """Takes and returns a place on the screen: the nearest that is in this pane."""
        box = self.box.adjusted(4, 4, -4, -4)
        x, y = min(max(pixel.x(), box.left()), box.right()), min(max(pixel.y(), box.top()), box.bottom())
        self.direct.point_at(QPointF(x - self.box.left(), y - self.box.top()))
        return QPointF(x, y)

    @property
    def _shown_watched(self) -> AgentView | None:
        """Whom it watches, as that is being drawn; None once it has fallen."""
        return self._game.snapshot.agents.get(self.watched.id) if self.watched else None

    @property
    def _is_watching(self) -> bool:
        return self.watched is not None and self.watched.id in self._game.world.agents

    @property
    def _can_hurry(self) -> bool:
        """Only bots are left in the round."""
        world = self._game.world
        if self.agent or self._has_just_fallen or MatchState.of(world.game_state).round_ended is not None:
            return False
        return not any(agent.spec.archetype.player for agent in world.agents.values())

    @property
    def _has_just_fallen(self) -> bool:
        return not self._is_watching and self._game.world.frame - self._seen_alive < _DEATH_FRAMES

    def _watch_another(self, step: int) -> None:
        world = self._game.world
        teams = world.level.match.teams if world.level.match else []
        if living := [agent for agent in world.agents.values() if agent.team in teams]:
            index = living.index(self.watched) + step if self.watched in living else 0
            self.watched = living[index % len(living)]
            self._following.cut()

    def _paint_sheets(
        self,
        painter: QPainter,
        camera: Camera,
        room: QRectF,
        fighters: tuple[Fighter, ...],
        keys: Keyset,
    ) -> None:
        top = room.top() if self.box.top() else _UNDER_THE_CLOCK
        if self._shows_scores:
            box = scoreboard_box(
                QRectF(room.left(), top, room.width(), room.bottom() - top - 84), len(fighters)
            )
            box.moveTopLeft(QPointF(room.left(), top))
            draw_scoreboard(painter, box, fighters)
        elif self._game.world.frame < self._help_until:
            rows = _help_rows(self.agent, keys)
            is_roomy = painter.device().width() >= _ROOMY
            box = help_sheet.snug_box(room.right(), room.top() if is_roomy else top, rows)
            if not self.box.left():  # At the screen's edge, away from the clock,
                box.moveLeft(room.left())
            at = camera.to_screen(self.agent.at) if self.agent else QPointF(-_CLEAR, -_CLEAR)
            if box.adjusted(-_CLEAR, 0, _CLEAR, _CLEAR).contains(at):  # unless its fighter is there.
                box.moveTopLeft(QPointF(camera.width - box.right(), top))
            stamp(painter, box, help_sheet.draw_help, rows, keys.label("help"))


def _help_rows(agent: AgentView | None, keys: Keyset) -> help_sheet.Rows:
    rows = fighter_rows(agent, keys) if agent else [(keys.label("ability_1"), "Watch someone else")]
    rows += [(keys.label("quest_log"), "Scores"), saving_row(keys), (keys.label("pause"), "Pause")]
    return tuple(row for row in rows if row[0])


def card_and_radar(camera: Camera) -> tuple[QRectF, QRectF]:
    """Where they are in a pane."""
    room = QRectF(0, 0, camera.width, camera.height).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    side = min(max(0.27 * camera.height, 96), 190, room.width() / 3)
    width = min(fighter_card.WIDTH, room.width() - side - 6)
    card = QRectF(room.left(), room.bottom() - fighter_card.HEIGHT, width, fighter_card.HEIGHT)
    return card, QRectF(room.right() - side, room.bottom() - side, side, side)
