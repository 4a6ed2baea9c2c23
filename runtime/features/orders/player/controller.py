"""Leading a squad: selecting units, giving them orders, and moving the view."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen

from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.features.combat.player.buttons import ability_button
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.player import markers
from runtime.features.orders.player.actions import SQUAD
from runtime.features.orders.player.aiming import AimPreview, agents_at, aim_at
from runtime.features.orders.player.help_rows import onlooker_rows, squad_rows
from runtime.features.orders.player.squad import ATTACK, Squad
from runtime.player.controls.buttons import HudButton
from runtime.player.controls.controller import Controller, HelpRow, Run, how_to_go_on
from runtime.player.controls.local_player import LocalPlayer
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.inputs.bindings import direction_of
from runtime.player.inputs.qt_inputs import has_shift
from runtime.snapshots.entities import AgentView
from runtime.view.colours import WorldColours, tinted
from runtime.view.viewport import Viewport

_GRAB_PIXELS = 9.0
_WOBBLE = 8  # Pixels that a click may move and still be a click.
_ORDERS = ("attack", "hold_fire", "stop", "crouch", "run")
_Button = Qt.MouseButton


class SquadController(Controller):
    """The controller of units that take orders. In a level with no units, it only looks round."""

    scheme = SQUAD.name
    priority = 2

    def __init__(self, player: LocalPlayer, selected: str | None) -> None:
        super().__init__(player, selected)
        self.squad, self._selection = Squad(player), player.selection
        self.aiming: str | None = None  # An ability's name, or `ATTACK`.
        self._pressed: QPointF | None = None  # Where the left button went down in the world.
        self._pan_from: QPointF | None = None
        self._held: dict[str, str] = {}  # The inputs that push the view, with their actions.

    @classmethod
    def suits(cls, spec: AgentSpec | None) -> bool:
        return spec is None or Unit.of(spec.archetype).orders is not None

    def aim(self, is_on_hud: bool) -> AimPreview | None:
        """Over the HUD, only what needs no target is previewed."""
        if self.player.pointer is None or is_on_hud:
            return self._self_aim()
        return self._aim_at(self.player.viewer.camera.to_world(self.player.pointer))

    def begin_aim(self, name: str) -> None:
        """Asking again puts it away; or uses it, if it needs no target."""
        if reason := self.squad.why_not(name):
            self.player.notices.tell(reason)
        elif self.aiming != name:
            self.aiming = name
        elif aim := self._self_aim():
            self._carry_out(aim)
        else:
            self.aiming = None

    def catch_up(self) -> None:
        if world := self.player.game.snapshot:
            self.squad.report_failures(world)
        if self.aiming is not None and not self.squad.users(self.aiming):
            self.aiming = None

    def binding(self, name: str, action: str) -> Run | None:
        if action in DIRECTIONS:
            return partial(self._push, name, action)
        # An order that no one selected can take still claims its key, or the key would do two things.
        runs: dict[str, Run] = dict.fromkeys(_ORDERS, self._refuse)
        runs |= {button.action: button.run for button in self._order_buttons()}
        for number, ability in enumerate(self.squad.abilities, 1):
            runs[f"ability_{number}"] = partial(self.begin_aim, ability)
        runs |= {"select_all": self._selection.select_all, "select_next": self._selection.select_next}
        return self._centre if action == "centre" else runs.get(action)

    def shortcut(self, event: QKeyEvent, action: str, is_chord: bool) -> Run | None:
        if is_chord:
            return self._selection.select_all if event.matches(QKeySequence.StandardKey.SelectAll) else None
        is_backwards = event.key() == Qt.Key.Key_Backtab and action == "select_next"
        return partial(self._selection.select_next, -1) if is_backwards else None

    def release(self, name: str) -> None:
        if self._held.pop(name, None):
            self.player.free_camera.push(direction_of(self._held.values()))

    def let_go(self) -> None:
        self.player.free_camera.push((0, 0))
        self.player.free_camera.point_at(None)
        self._held, self._pressed, self._pan_from = {}, None, None

    def cancelling(self) -> Run | None:
        return self._cancel if self.aiming is not None or self._pressed is not None else None

    def take_mouse(self, event: QMouseEvent, is_on_hud: bool) -> bool:
        if event.type() == QEvent.Type.MouseMove:
            return self._on_move(event)
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._on_release(event)
            return False
        return self._on_press(event, is_on_hud)

    def cursor(self, pointer: QPointF) -> Qt.CursorShape:
        if self.aiming is not None:
            return Qt.CursorShape.CrossCursor
        agent = self._agent_at(self.player.viewer.camera.to_world(pointer))
        return Qt.CursorShape.PointingHandCursor if agent else Qt.CursorShape.ArrowCursor

    def bar_buttons(self) -> list[list[HudButton]]:
        abilities = []
        for number, (name, ability) in enumerate(self.squad.abilities.items(), 1):
            if owners := self.squad.having(name):
                run, users = partial(self.begin_aim, name), self.squad.users(name)
                button = ability_button(name, ability, f"ability_{number}", run, owners, users)
                abilities.append(replace(button, is_on=self.aiming == name))
        return [abilities, self._order_buttons()]

    def help_rows(self) -> list[HelpRow]:
        return squad_rows(self.keys) if self._selection.roster else onlooker_rows(self.keys)

    def pause_button(self) -> HudButton:
        tip = "Orders given in a pause are carried out when it ends."
        return HudButton("Tactical pause", "pause", "tactical_pause", tip, self.player.toggle_pause)

    def pause_words(self) -> tuple[str, str]:
        key = self.keys.label("tactical_pause")
        if self._selection.roster:
            return "TACTICAL PAUSE", f"Give orders, then press {key}" if key else how_to_go_on(key)
        return "PAUSED", how_to_go_on(key)

    def paint_ground(self, painter: QPainter, colours: WorldColours, is_on_hud: bool) -> None:
        markers.draw_orders(painter, self._selection, self.player.viewer.camera, colours)
        if aim := self.aim(is_on_hud):
            markers.draw_aim(painter, aim, self.player.viewer.camera, colours)

    def add_labels(self, view: Viewport, zoom: float) -> None:
        markers.add_labels(view, self._selection, round(10 * zoom))

    def paint_under_hud(self, painter: QPainter, colours: WorldColours) -> None:
        if (box := self._box) is not None:
            painter.setPen(QPen(QColor(colours.healing), 1))
            painter.setBrush(tinted(colours.healing, 30))
            painter.drawRect(box)

    @property
    def _slack(self) -> float:
        """How many metres from a body still count as on it."""
        return _GRAB_PIXELS / self.player.viewer.camera.scale

    def _on_press(self, event: QMouseEvent, is_on_hud: bool) -> bool:
        at, button = event.position(), event.button()
        if button == _Button.MiddleButton:
            self._pan_from = at
        elif is_on_hud and button != _Button.LeftButton:
            self.aiming = None
        elif is_on_hud or button not in (_Button.LeftButton, _Button.RightButton):
            return False
        elif button == _Button.LeftButton:
            self._pressed = at
        else:
            self._right_click(self.player.viewer.camera.to_world(at), has_shift(event))
        return True

    def _on_move(self, event: QMouseEvent) -> bool:
        at, is_free = event.position(), event.buttons() == _Button.NoButton
        if self._pan_from is not None:
            self.player.free_camera.pan(at - self._pan_from)
            self._pan_from = at
        self.player.free_camera.point_at(at if self.player.scrolls_at_edge and is_free else None)
        return self._pan_from is not None or self._pressed is not None

    def _on_release(self, event: QMouseEvent) -> None:
        camera, box, units = self.player.viewer.camera, self._box, self._selection.units
        if event.button() == _Button.MiddleButton:
            self._pan_from = None
        elif event.button() == _Button.LeftButton and self._pressed is not None:
            self._pressed = None
            if box is None:
                self._click(camera.to_world(event.position()), has_shift(event))
            elif ids := [unit.id for unit in units if box.contains(camera.to_screen(unit.at))]:
                self._selection.select(ids, adding=has_shift(event))

    def _cancel(self) -> None:
        self.aiming = self._pressed = None

    def _self_aim(self) -> AimPreview | None:
        """What is being aimed, if it needs no target."""
        selected = self._selection.selected
        aim = self._aim_at(selected[0].at) if selected else None
        return aim if aim and aim.ability.aim == "self" else None

    def _aim_at(self, point: Point) -> AimPreview | None:
        return None if self.aiming is None else aim_at(self.squad, self.aiming, point, self._slack)

    def _agent_at(self, point: Point) -> AgentView | None:
        world = self.player.game.snapshot
        return next(iter(agents_at(world, point, self._slack)), None) if world else None

    def _click(self, point: Point, shift: bool) -> None:
        """Uses what is being aimed, moves, selects or inspects."""
        agent = self._agent_at(point)
        if aim := self._aim_at(point):
            self._carry_out(aim)
        elif agent is None:
            self.squad.move(point, shift)
        elif agent.id in self._selection.roster:
            self._selection.pick(agent.id, shift)
        else:
            self.player.inspect(agent.id)

    def _right_click(self, point: Point, shift: bool) -> None:
        """Cancels the aim, attacks or moves."""
        agent, selected = self._agent_at(point), self._selection.selected
        if self.aiming is not None:
            self.aiming = None
        elif agent and selected and selected[0].is_hostile_to(agent.id) and self.squad.having(ATTACK):
            self.squad.attack(agent)
        else:
            self.squad.move(point, shift)

    def _carry_out(self, aim: AimPreview) -> None:
        if aim.lacks_target:
            self.player.notices.tell("Click on a target, or right-click to cancel")
            return
        name, self.aiming = self.aiming, None
        if name == ATTACK and aim.target:
            self.squad.attack(aim.target)
        else:
            self.squad.use(aim.unit, aim.name, aim.at, aim.target)

    def _centre(self) -> None:
        if units := self._selection.selected:
            x, y = (sum(unit.at[axis] for unit in units) / len(units) for axis in (0, 1))
            self.player.free_camera.centre_on((x, y))

    @property
    def _box(self) -> QRectF | None:
        start, end = self._pressed, self.player.pointer
        if start is None or end is None or self.aiming is not None:
            return None
        return QRectF(start, end).normalized() if (end - start).manhattanLength() > _WOBBLE else None

    def _push(self, name: str, action: str) -> None:
        self._held[name] = action
        self.player.free_camera.push(direction_of(self._held.values()))

    def _refuse(self) -> None:
        self.player.notices.tell("No one selected can do that")

    def _order_buttons(self) -> list[HudButton]:
        if not self._selection.selected:
            return []
        squad = self.squad
        fighting = [
            HudButton(
                "Attack",
                "target",
                "attack",
                "Walk into range of a target and shoot until it falls.",
                partial(self.begin_aim, ATTACK),
                is_on=self.aiming == ATTACK,
                is_spent=not squad.users(ATTACK),
            ),
            HudButton(
                "Hold fire",
                "hand-back-left",
                "hold_fire",
                "Do not shoot back unless told to attack.",
                squad.toggle_hold_fire,
                squad.holds_fire,
            ),
        ]
        return [
            *(fighting if squad.having(ATTACK) else []),
            HudButton("Stop", "stop", "stop", "Drop all orders.", squad.stop),
            HudButton(
                "Crouch",
                "arrow-collapse-down",
                "crouch",
                "Slow, but hidden by bushes and low cover, and in the striped part of a cone.",
                partial(squad.toggle_gait, "crouch"),
                squad.has_gait("crouch"),
            ),
            HudButton(
                "Sprint",
                "run-fast",
                "run",
                "Quick, but footsteps are heard.",
                partial(squad.toggle_gait, "sprint"),
                squad.has_gait("sprint"),
            ),
        ]
