"""An RPG's play screen: the world round the hero, the HUD and the panels. It hands input to the controls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from behaviours.keys.types import Point
from runtime.features.combat.view.shaking import jolted
from runtime.features.missions.player import quests
from runtime.features.rpg.character import Drop
from runtime.features.rpg.commands import SetBar
from runtime.features.rpg.player import pointing
from runtime.features.rpg.player.advice import talk_key
from runtime.features.rpg.player.bar import BarKeeper
from runtime.features.rpg.player.controls import DungeonControls
from runtime.features.rpg.player.driver import BAR_ACTIONS, FLASK_ACTIONS, HeroDriver, ability_of
from runtime.features.rpg.player.hud import BUTTONS, DungeonHud
from runtime.features.rpg.player.sheets import dragging
from runtime.features.rpg.player.sheets.sheets import Sheets
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.traits import RpgTraits
from runtime.player.controls.follow_camera import FollowCamera
from runtime.player.inputs.bindings import Device
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.running.game import Game
from runtime.player.screens.screen import Screen
from runtime.player.storage.options import Options
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.colours import DARK, tinted
from runtime.view.ground import rock_of
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport

FADE_FRAMES = 20
_SHAKE_FRAMES = 14
_FOG_FRAMES = 15
_METRES_HIGH = 20
_UNDERGROUND = replace(DARK, outside="#101010", wall="#948f80", wall_face="#45413a")
_BELOW = (0.0, 0.3)  # The view leans this way, which lifts the hero clear of the bar.


class DungeonScreen(Screen):
    """The screen on which an RPG is played.

    The game waits while a panel is open.
    """

    def __init__(self, game: Game, options: Options, window: QWidget | None = None) -> None:
        super().__init__(game, options, window)
        rpg = Rpg.find(game.world)
        assert rpg is not None
        assert rpg.hero is not None
        self._rpg, self._hero = rpg, rpg.hero.id
        self._is_underground = bool(rock_of(game.world.grid).any())
        self.hud = DungeonHud(rpg, options)
        self.driver = HeroDriver(game, rpg, self.hud.say)
        self.sheets = Sheets(self, lambda: game.world, lambda: self._hero, game.send)
        self._controls, self._bar = DungeonControls(self, rpg), BarKeeper(game, rpg, self._hero)
        self.visits = self._controls.visits
        self._scene, self._following = Scene(), FollowCamera(_METRES_HIGH)
        self.drop_labels: list[tuple[QRectF, Drop]] = []
        self.camera, self._frame = Camera(), game.world.frame
        self._followed = (0.0, 0.0)  # How far the camera went in the latest step.
        self._pressed: tuple[str, QPointF] | None = None  # A part of the HUD, until it is dragged or let go.
        self._dropping = ""
        self.fades_in = True
        self._lifted_in = -_FOG_FRAMES
        game.advanced.connect(self._on_advance)
        game.refused.connect(self.hud.say)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self._follow()

    @property
    def device(self) -> Device:
        return self.hud.device

    @property
    def ears(self) -> Sequence[Point]:
        return [(self.camera.x, self.camera.y)]

    def cover(self, is_covered: bool) -> None:
        self.sheets.close_all()
        self._controls.wait_for_panels()
        self._pressed = None
        self._controls.let_go()
        super().cover(is_covered)

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad], seconds: float) -> None:
        self._controls.take_pads(events, pads)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            event.ignore()
        elif not event.isAutoRepeat():
            self._controls.press(input_of(event))
        else:
            self.visits.press(input_of(event), is_repeat=True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._controls.release(input_of(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._controls.pointer, part = event.position(), self.hud.part_at(event.position())
        if self.is_covered:
            return
        if not part:
            self._controls.press(input_of(event))
        elif event.button() == Qt.MouseButton.LeftButton:
            self._pressed = part, event.position()
        elif event.button() == Qt.MouseButton.RightButton and part in BAR_ACTIONS:
            self.game.send(SetBar(self._hero, BAR_ACTIONS.index(part), ""))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._controls.pointer, self.hud.device = event.position(), "keys"
        part, start = self._pressed or ("", event.position())
        is_dragged = (event.position() - start).manhattanLength() > QApplication.startDragDistance()
        if is_dragged and part in BAR_ACTIONS and (name := ability_of(self._rpg, part)):
            self._pressed, slot = None, self.hud.slots.slot(part)
            dragging.start_drag(self, dragging.Dragged(name, slot.icon or "help", slot.colour))
        if not self.game.playing:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._controls.release(input_of(event))
        pressed, self._pressed = self._pressed, None
        part = self.hud.part_at(event.position())
        if pressed and pressed[0] == part and part in (*BUTTONS, *BAR_ACTIONS, *FLASK_ACTIONS):
            self._controls.do(part)
            self.driver.release(part)

    def dragEnterEvent(self, event: QDragMoveEvent) -> None:
        data = event.mimeData()
        event.setAccepted(bool(dragging.entry_in(data) or dragging.entry_in(data, dragging.ITEM_MIME)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        part = self.hud.part_at(event.position())
        self._dropping = part if part in BAR_ACTIONS and dragging.entry_in(event.mimeData()) else ""
        event.setAccepted(bool(self._dropping) or self._item_let_fall(event) is not None)
        self.update()

    def dragLeaveEvent(self, event: QEvent) -> None:
        self._dropping = ""

    def dropEvent(self, event: QDropEvent) -> None:
        self._dropping, self._controls.pointer = "", event.position()
        part, entry = self.hud.part_at(event.position()), dragging.entry_in(event.mimeData())
        if (own := self._item_let_fall(event)) is not None:
            self.sheets.drop_item(own)
            event.acceptProposedAction()
        elif part in BAR_ACTIONS and entry:
            self.game.send(SetBar(self._hero, BAR_ACTIONS.index(part), entry))
            self.sounded.emit("choose")
            event.acceptProposedAction()

    def leaveEvent(self, event: QEvent) -> None:
        self._controls.pointer = None
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._pressed = None
        self._controls.let_go()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sheets.setGeometry(self.rect())
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        camera, left, frame = self.camera, 1 - self.game.share, self.game.world.frame
        camera = replace(camera, x=camera.x - left * self._followed[0], y=camera.y - left * self._followed[1])
        camera = jolted(camera, frame, max(0.0, 1 - (frame - self.hud.log.hit_hard_in) / _SHAKE_FRAMES))
        targets = [own for own in (self.driver.pointed, self.driver.target) if isinstance(own, str)]
        with QPainter(self) as painter, self.game.between_steps() as world:
            hero, foe = RpgTraits.of(world).hero, next(filter(None, map(world.agents.get, targets)), None)
            torch = partial(pointing.draw_torchlight, hero=hero, camera=camera) if hero else None
            view = self._scene.paint(
                painter,
                world,
                camera,
                _UNDERGROUND if self._is_underground else DARK,
                self.detail,
                on_ground=lambda _: pointing.draw_marks(painter, hero, foe, self.driver, camera),
                on_terrain=torch if self._is_underground and "plain" not in self.detail else None,
                on_top=None if self.is_covered else partial(self._lead_the_eye, hero),
            )
            self.drop_labels = pointing.drop_labels(view.labels.placed)
            self.visits.placed = view.labels.placed
            if self.is_covered:
                return
            lit = {*self.driver.held, *self.sheets.opened, self._dropping}
            self.hud.paint(painter, self.size(), lit, foe, self._controls.is_waiting, not self.game.playing)
            if self._controls.pointer is not None and not self._controls.held and not self._dropping:
                self.hud.paint_tip(painter, self.size(), self.hud.part_at(self._controls.pointer))
            if (shade := self._shade()) > 0:
                painter.fillRect(self.rect(), tinted("black", 255 * shade))

    def _lead_the_eye(self, hero: AgentView | None, view: Viewport) -> None:
        view.labels.keep_clear(self.hud.areas)
        view.labels.keep_clear(QRectF(self.sheets.panels[name].geometry()) for name in self.sheets.opened)
        if not self._controls.is_waiting:
            self.visits.draw_prompt(view, talk_key(self.hud.key, self.device), self.hud.zoom)
        if hero and self.hud.goal and not self._controls.is_waiting:
            quests.draw_pointer(view, hero.at, self.hud.goal, self.hud.zoom)

    def _item_let_fall(self, event: QDropEvent) -> int | None:
        """The id of the item that is being dragged, if it is over the ground."""
        own = dragging.entry_in(event.mimeData(), dragging.ITEM_MIME)
        return int(own) if own.isdecimal() and not self.hud.part_at(event.position()) else None

    def _shade(self) -> float:
        """It fades out on the stairs, and in on arriving."""
        world = self.game.world
        if world.outcome == "won":
            ended = next((one.frame for one in world.recent if one.kind == "outcome"), 0)
            return (world.frame - ended) / FADE_FRAMES
        return 1 - world.frame / FADE_FRAMES if self.game.playing and self.fades_in else 0.0

    def _follow(self) -> None:
        before, steps = self.camera, self.game.world.frame - self._frame
        self.camera, self._frame = (
            replace(before, width=self.width(), height=self.height()),
            self.game.world.frame,
        )
        if hero := self._rpg.hero:
            self.camera = self._following.follow(self.camera, hero, _BELOW)
            if not self._is_underground:  # Only underground does the dark past the edge belong.
                self.camera = self.camera.over(hero.world.grid, (0, 0))
        if steps > 0:
            self._followed = (self.camera.x - before.x) / steps, (self.camera.y - before.y) / steps

    def _on_advance(self) -> None:
        self._follow()
        self.hud.log.catch_up()
        self._controls.drive()
        if self._rpg.hero:
            self._bar.follow()
            if self.game.world.frame - self._lifted_in >= _FOG_FRAMES:
                self._lifted_in = self.game.world.frame
                self.hud.fog.lift(self._rpg.hero.at)
        self.sheets.refresh()
        self.update()
