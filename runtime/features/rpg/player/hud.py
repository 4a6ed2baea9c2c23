"""Lays out an RPG's HUD, and draws each part anew only when what it shows has changed."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from itertools import chain
from time import monotonic

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from behaviours.assets.wording import counted
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.keys.types import Point
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.player import quests
from runtime.features.rpg import talents
from runtime.features.rpg.character import experience_for
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.player import hud_art as art
from runtime.features.rpg.player.actions import HERO
from runtime.features.rpg.player.advice import controls_of, tip_for
from runtime.features.rpg.player.combat_log import CombatLog, name_of
from runtime.features.rpg.player.driver import BAR_ACTIONS, FLASK_ACTIONS
from runtime.features.rpg.player.floor_map import draw_map
from runtime.features.rpg.player.fog import Fog
from runtime.features.rpg.player.portrait import place_of
from runtime.features.rpg.player.sheets import journal
from runtime.features.rpg.player.slots import Slots, words_for
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.systems import Rpg
from runtime.player.drawing import panels
from runtime.player.drawing.panels import BAD, DIM, TEXT, WARM
from runtime.player.drawing.zooming import in_pixels
from runtime.player.hud import help_sheet
from runtime.player.inputs.bindings import Device
from runtime.player.storage.options import Options
from runtime.snapshots.entities import AgentView
from runtime.view.stamps import picture

BUTTONS = {
    "inventory": ("bag-personal", "Inventory"),
    "equipment": ("shield-account", "Equipment and stats"),
    "skills": ("book-open-variant", "Skills"),
    "talents": ("family-tree", "Talents"),
    "quest_log": ("script-text", "Quests"),
    "pause": ("menu", "Menu"),
}
_SMALLEST, _USUAL = (900, 560), (1300, 780)  # In units.
_EDGE, _SLOT, _PITCH, _ORB, _MAP, _TRAY = 10, 44, 47, 104, 200, 68
_TRAY_WIDTH = 13 * _PITCH + 31
_LOG_WIDTH = 250
_LOG_FRAMES = frames(8)
_BANNER_FRAMES = frames(2.5)
_MAP_FRAMES = 15
_SAID = 1.5  # Seconds.
_MOST_TRACKED = 7
_BOSS_NEAR = 13.0
_Laid = tuple[str, QRectF, tuple[int, int], QImage]  # With its name, if the pointer stops at it.


class DungeonHud:
    """The HUD of an RPG: the action bar, orbs, notices, quests and map.

    It is laid out in units, of which there are `zoom` pixels to each.
    """

    def __init__(self, rpg: Rpg, options: Options) -> None:
        self._rpg, self._options, self._world = rpg, options, rpg.world
        self.log, self.slots, self.fog = CombatLog(rpg), Slots(rpg), Fog(rpg)
        self.device: Device = "keys"
        self.is_unsaved = False
        self.open = (
            {"help"}
            if options.chosen.tips and rpg.character.level == 1 and not rpg.world.level.floor
            else set()
        )
        self.boxes: dict[str, QRectF] = {}  # Of what can be pointed at, by its action or its name.
        self.zoom = 1.0
        self.goal: Point | None = None  # Where the quests lead.
        self._pictures: dict[str, tuple[Hashable, QImage]] = {}
        self._said, self._began = ("", -math.inf), rpg.world.frame
        self._banner: QRectF | None = None  # Its box, while it is shown.
        self._groups: dict[int, list[_Laid]] = {}
        self._laid: list[_Laid] = []  # The group that is being laid out.
        self._setting: object = None
        self._lit: set[str] = set()
        self._turn, self._ratio = 0, 1.0
        self._first_quest = self._next_quest = 0
        self._has_foes = bool(rpg.hero and any(map(rpg.hero.is_hostile_to, rpg.world.agents)))
        self._bosses = [own for own, sheet in rpg.sheets.items() if sheet.creature.rarity == "boss"]

    def key(self, action: str) -> str:
        return self._options.bindings.label(HERO.name, action, self.device)

    def toggle(self, name: str) -> None:
        """The quest log goes through its pages before it closes. It shares its place with the controls."""
        if name == "quest_log":
            self._first_quest = self._next_quest if name in self.open else 0
        if name != "quest_log" or not self._first_quest:
            self.open ^= {name}
        self.open -= {"help": {"quest_log"}, "quest_log": {"help"}}.get(name, set())

    def say(self, text: str) -> None:
        self._said = text, monotonic()

    @property
    def saying(self) -> str:
        return self._said[0] if monotonic() - self._said[1] < _SAID else ""

    @property
    def quest_lines(self) -> tuple[quests.QuestLine, ...]:
        return journal.with_town_quests(self._rpg, quests.lines_of(self._world))

    @property
    def areas(self) -> list[QRectF]:
        """In pixels, what it covered when it was last drawn."""
        boxes = [box for _, box, _, _ in chain(*self._groups.values())]
        return in_pixels([*boxes, self._banner] if self._banner else boxes, self.zoom)

    def part_at(self, pixel: QPointF) -> str:
        return next(
            (name for name, box in reversed(self.boxes.items()) if box.contains(pixel / self.zoom)), ""
        )

    def fit(self, size: QSize) -> QRectF:
        """Returns the view, in units."""
        fitting = min(size.width() / _SMALLEST[0], size.height() / _SMALLEST[1])
        self.zoom = max(0.1, min(1.0, fitting), min(size.width() / _USUAL[0], size.height() / _USUAL[1]))
        return QRectF(0, 0, size.width() / self.zoom, size.height() / self.zoom)

    def paint(
        self,
        painter: QPainter,
        size: QSize,
        lit: set[str],
        foe: AgentView | None,
        is_bare: bool,
        is_still: bool,
    ) -> None:
        """`lit` are the actions that are held or open. A bare HUD leaves the room above its bar to panels.

        While the game runs, its groups take turns to be brought up to date, so that no frame pays for all.
        """
        view, self._ratio, lit = self.fit(size), painter.device().devicePixelRatioF(), lit | self.open
        groups: tuple[Callable[[], None], ...] = (
            partial(self._lay_bar, view, lit),
            partial(self._lay_orbs, view, lit, is_bare),
            partial(self._lay_notices, view, is_bare),
            *(() if is_bare else (partial(self._lay_left, view), partial(self._lay_right, view, foe))),
        )
        setting, self._turn = (view, self.zoom, self._ratio, is_bare, set(self.open)), self._turn + 1
        if is_still or setting != self._setting:
            self._groups = {}
        for index, lay in enumerate(groups):
            is_due = index == self._turn % len(groups) or (index == 0 and lit != self._lit)
            if is_due or index not in self._groups:
                self._laid = self._groups[index] = []
                lay()
        self._setting, self._lit, self.boxes = setting, lit, {}
        for name, box, corner, image in chain(*self._groups.values()):
            painter.drawImage(*corner, image)
            if name:
                self.boxes[name] = box
        self._banner = None
        if not is_bare and (left := _BANNER_FRAMES - (self._world.frame - self._began)) > 0:
            floor, level = self._world.level.floor, RpgState.of(self._world.game_state).monster_level
            box = self._banner = QRectF(round(view.center().x() - 220), round(view.height() / 10), 440, 72)
            words = f"Monsters of level {level}" if self._has_foes else "You are safe here"
            painter.setOpacity(min(1.0, left / 30))
            painter.drawImage(
                (box.topLeft() * self.zoom).toPoint(),
                self._picture("banner", box, art.draw_banner, place_of(floor), words),
            )
            painter.setOpacity(1)

    def paint_tip(self, painter: QPainter, size: QSize, part: str) -> None:
        if part in self.boxes:
            words = [(BUTTONS[part][1], TEXT)] if part in BUTTONS else words_for(self._rpg, part)
            painter.save()
            painter.scale(self.zoom, self.zoom)
            panels.draw_tip(painter, self.fit(size), self.boxes[part], [one for one in words if one[0]])
            painter.restore()

    def _picture(self, name: str, box: QRectF, draw: Callable[..., None], *facts: Hashable) -> QImage:
        key = (
            math.ceil(box.width() * self.zoom),
            math.ceil(box.height() * self.zoom),
            self._ratio,
            draw,
            facts,
        )
        if (known := self._pictures.get(name)) is None or known[0] != key:
            known = self._pictures[name] = (
                key,
                picture.__wrapped__(_zoomed, *key[:3], self.zoom, box, draw, *facts),
            )
        return known[1]

    def _put(
        self, name: str, box: QRectF, draw: Callable[..., None], *facts: Hashable, is_solid: bool = False
    ) -> None:
        """The pointer goes through what is not solid."""
        corner = round(box.left() * self.zoom), round(box.top() * self.zoom)
        self._laid.append((name if is_solid else "", box, corner, self._picture(name, box, draw, *facts)))

    def _place(self, name: str, box: QRectF, draw: Callable[..., None], *facts: Hashable) -> None:
        self._put(name, box, draw, *facts, is_solid=True)

    def _lay_bar(self, view: QRectF, lit: set[str]) -> None:
        character, tray = self._rpg.character, _tray_in(view)
        self._place(
            "experience",
            tray,
            art.draw_tray,
            round(character.experience / experience_for(character.level), 3),
        )
        for index, action in enumerate((*FLASK_ACTIONS, *BAR_ACTIONS)):
            box = QRectF(tray.left() + 10 + _PITCH * index + 14 * (index > 2), tray.top() + 18, _SLOT, _SLOT)
            self._place(action, box, art.draw_slot, self.slots.slot(action, self.key(action), action in lit))

    def _lay_orbs(self, view: QRectF, lit: set[str], is_bare: bool) -> None:
        character, hero, tray = self._rpg.character, self._rpg.hero, _tray_in(view)
        body = self._world.bodies.rows[hero.row] if hero else None
        for name, colour, left in (
            ("health", art.HEALTH, tray.left() - _ORB - 4),
            ("mana", art.MANA, tray.right() + 4),
        ):
            have, most = (
                (math.ceil(body[name]), math.ceil(body[f"max_{name}"])) if body is not None else (0, 0)
            )
            box = QRectF(left, view.bottom() - _ORB - 4, _ORB, _ORB)
            self._place(name, box, art.draw_orb, colour, math.ceil(_ORB * have / max(1, most)) / _ORB)
            self._put(
                f"{name} left", box.adjusted(0, _ORB / 2 - 15, 0, 22 - _ORB / 2), art.draw_amount, have, most
            )
        is_wide = view.right() - tray.right() - _ORB - 4 > 6 * 34 + _EDGE + 4
        if is_bare and not is_wide:
            return
        for index, (action, (icon, _)) in enumerate(BUTTONS.items()):
            top = view.bottom() - 48 if is_wide else view.bottom() - _ORB - 50
            box = QRectF(view.right() - _EDGE - 34 * (6 - index) + 2, top, 32, 40)
            has_news = action == "talents" and talents.points_left(character) > 0
            self._place(action, box, art.draw_button, icon, self.key(action), action in lit, has_news)

    def _lay_notices(self, view: QRectF, is_bare: bool) -> None:
        rpg, hero, tray = self._rpg, self._rpg.hero, _tray_in(view)
        news = (
            quests.news_of(self._world)[-2:]
            if MissionState.of(self._world.game_state).done and not is_bare
            else []
        )
        if rpg.town and not is_bare:
            told = (
                journal.news_of(rpg, one) for one in self._world.recent if one.kind in journal.QUEST_EVENTS
            )
            news = [*news, *filter(None, told)][-2:]
        self.goal = quests.next_place(self._world, hero.at) if hero else None
        statuses = rpg.afflictions.get(hero.id, {}) if hero and not is_bare else {}
        for index, name in enumerate(name for name in statuses if name in rpg.rules.statuses):
            status, until = rpg.rules.statuses[name], statuses[name].until
            seconds = "" if until is None else str(math.ceil((until - self._world.frame) / FRAMES_A_SECOND))
            box = QRectF(tray.left() + 10 + 33 * index, tray.top() - 35, 30, 30)
            self._place(
                f"status {name}", box, art.draw_status, status.icon, status.colour, status.harmful, seconds
            )
        tip = tip_for(rpg, self.key) if self._options.chosen.tips and not is_bare else ""
        notices = (
            ("Your character is not being saved" if self.is_unsaved else "", "content-save-alert", BAD),
            (tip, "lightbulb-on", WARM),
            (self.saying, "alert-circle", BAD),
            *((text, "script-text", colour) for text, colour in news),
        )
        for index, notice in enumerate(notice for notice in notices if notice[0]):
            width = min(round(panels.width_of(notice[0], 13)) + 44, _TRAY_WIDTH)
            box = QRectF(view.center().x() - width / 2, tray.top() - 70 - 34 * index, width, 30)
            self._put(f"notice {index}", box, art.draw_notice, *notice)

    def _lay_left(self, view: QRectF) -> None:
        character, floor = self._rpg.character, place_of(self._world.level.floor)
        facts = f"Level {character.level} · {floor} · {character.difficulty.title()}"
        self._put(
            "name",
            QRectF(_EDGE, _EDGE, 210, 48),
            art.draw_nameplate,
            character.name,
            facts,
            character.hardcore,
        )
        foot = view.bottom() - (_EDGE if view.width() > _TRAY_WIDTH + 2 * _ORB + 530 else _ORB + 12)
        top = 66.0
        if "quest_log" in self.open:
            top = self._lay_quests(QRectF(_EDGE, top, view.width() / 2, foot - top))
        elif "help" in self.open:
            rows = controls_of(self.key, self.device, bool(self._rpg.town and self._rpg.townsfolk))
            box = help_sheet.help_box(0, top, rows)
            box.moveLeft(_EDGE)
            self._put("side", box, help_sheet.draw_help, rows, self.key("help"))
            top = box.bottom()
        room, is_long = int((foot - top - 8) // art.LOG_ROW) - 1, "combat_log" in self.open
        lines = [one for one in list(self.log.lines)[-(room if is_long else min(room, 6)) :] if room > 0]
        lines = [one for one in lines if is_long or self._world.frame - one.frame < _LOG_FRAMES]
        rows = tuple(one[:2] for one in lines)
        if is_long:
            rows = (("COMBAT LOG", WARM), *(rows or [("Nothing has happened here yet", DIM)]))
        ratio, zoom = self._ratio, self.zoom
        for index, row in enumerate(reversed(rows), 1):  # A line is drawn once, however it moves.
            box, corner = (
                QRectF(0, 0, _LOG_WIDTH, art.LOG_ROW),
                (round(_EDGE * zoom), round(foot * zoom) - index * round(art.LOG_ROW * zoom)),
            )
            self._laid.append(("", box, corner, _line_of(*row, zoom, ratio)))

    def _lay_quests(self, room: QRectF) -> float:
        """Returns where the log ends."""
        if not (lines := self.quest_lines):
            return room.top()
        box, count = quests.log_box(room, lines), len(self._rpg.inventory)
        page = quests.page_of(box, lines, self._first_quest)
        self._next_quest = page.stop % len(lines)
        load = quests.carried(self._world)
        if count and not load:
            load = counted(count, "item")
        self._put("side", box, quests.draw_log, lines, page, load, self.key("quest_log"))
        return box.bottom()

    def _lay_right(self, view: QRectF, foe: AgentView | None) -> None:
        box = QRectF(view.right() - _EDGE - _MAP, _EDGE, _MAP, _MAP)
        self._put("map", box, draw_map, self._rpg, self.fog, self._world.frame // _MAP_FRAMES)
        if town := self._rpg.town:
            box = QRectF(box.left(), box.bottom() + 6, _MAP, 26)
            purse = f"{self._rpg.character.ledger.coins:,} {town.options.currency}"
            self._put("purse", box, art.draw_purse, purse)
        if lines := tuple(line for line in self.quest_lines if line.state == "open")[:_MOST_TRACKED]:
            box = QRectF(box.right() - 240, box.bottom() + 6, 240, quests.tracker_height(lines, ""))
            self._put("tracker", box, quests.draw_tracker, lines, "", self.key("quest_log"))
        self._lay_foe(view, foe)

    def _lay_foe(self, view: QRectF, foe: AgentView | None) -> None:
        rpg, world, hero = self._rpg, self._world, self._rpg.hero
        bosses = (world.agents[own] for own in self._bosses if own in world.agents)
        foe = foe or next((one for one in bosses if hero and math.dist(one.at, hero.at) < _BOSS_NEAR), None)
        if foe:
            sheet = rpg.sheet_of(foe.id)
            statuses = [title_of(name, rpg.rules.statuses[name]) for name in rpg.statuses_of(foe)]
            is_boss = sheet.creature.rarity == "boss"
            kinds = [kind for kind, holds in (("Boss", is_boss), ("Undead", sheet.creature.undead)) if holds]
            facts, width = " · ".join([f"Level {sheet.level}", *kinds, *statuses]), 420 if is_boss else 280
            box = QRectF(round(view.center().x() - width / 2), _EDGE, width, 47)
            share = round(foe.health / foe.max_health, 2)
            self._put("foe", box, art.draw_foe, name_of(world, foe.id), sheet.creature.rarity, share, facts)


def _tray_in(view: QRectF) -> QRectF:
    return QRectF(round(view.center().x() - _TRAY_WIDTH / 2), view.bottom() - _TRAY, _TRAY_WIDTH, _TRAY + 1)


def _zoomed(
    painter: QPainter, _: QRectF, zoom: float, box: QRectF, draw: Callable[..., None], *facts: Hashable
) -> None:
    painter.scale(zoom, zoom)
    draw(painter, QRectF(0, 0, box.width(), box.height()), *facts)


@lru_cache(maxsize=128)
def _line_of(text: str, colour: str, zoom: float, ratio: float) -> QImage:
    box, size = (
        QRectF(0, 0, _LOG_WIDTH, art.LOG_ROW + 1),
        (round(_LOG_WIDTH * zoom), round(art.LOG_ROW * zoom)),
    )
    return picture.__wrapped__(_zoomed, *size, ratio, zoom, box, art.draw_line, text, colour)
