"""Fighting with one character by hand."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from behaviours.projects.specs import AgentSpec
from runtime.features.combat.player.buttons import slot_buttons
from runtime.features.combat.player.driver import (
    SIGHTS,
    FighterDriver,
    dodge_on_jump,
    magazines_of,
    slots_of,
    title_of,
)
from runtime.features.combat.player.reticle import draw_reticle
from runtime.features.combat.sights import owns_sights
from runtime.features.combat.weapons import abilities_of
from runtime.player.controls.buttons import HudButton
from runtime.player.controls.controller import HelpRow
from runtime.player.controls.direct_controller import DirectController, character_rows
from runtime.player.inputs.bindings import Keyset
from runtime.snapshots.entities import AgentView

_METRES_HIGH = (15.0, 24.0)  # The least and the most that is in view at the start.


class FighterController(DirectController):
    """Direct control with abilities on the bar, and a reticle."""

    priority = 1
    driver_type = FighterDriver

    def cursor(self, pointer: QPointF) -> Qt.CursorShape:
        has_reticle = self.driver.agent and self.input.aim_point
        return Qt.CursorShape.BlankCursor if has_reticle else Qt.CursorShape.ArrowCursor

    def bar_buttons(self) -> list[list[HudButton]]:
        return [slot_buttons(agent, self._tap)] if (agent := self.driver.agent) else []

    def help_rows(self) -> list[HelpRow]:
        return fighter_rows(agent, self.keys) if (agent := self.driver.agent) else []

    def paint_over_hud(self, painter: QPainter) -> None:
        if (agent := self.driver.agent) and (point := self.input.aim_point):
            draw_reticle(painter, agent, point, self.player.viewer.camera)

    def _metres_high(self, spec: AgentSpec | None) -> float:
        """Close for a brawler, and far enough out for a shooter to see what it can hit."""
        ranges = [ability.range for ability in abilities_of(spec).values()] if spec else []
        if not ranges:
            return super()._metres_high(spec)
        return min(max(1.5 * max(ranges), _METRES_HIGH[0]), _METRES_HIGH[1])

    def _tap(self, action: str) -> None:
        if action == SIGHTS and (agent := self.driver.agent) and owns_sights(agent):
            self.driver.toggle(action)
            return
        self.driver.press(action)
        self.driver.release(action)


def fighter_rows(agent: AgentView, keys: Keyset) -> list[HelpRow]:
    abilities, rows = abilities_of(agent.spec), []
    for action, name in slots_of(agent).items():
        title = title_of(name, abilities[name])
        labels = (
            [*keys.labels("jump"), *keys.labels(action)]
            if name == dodge_on_jump(agent)
            else keys.labels(action)
        )
        is_held = abilities[name].automatic or abilities[name].delivery == "block"
        rows.append((" or ".join(labels), f"{title} (hold)" if is_held else title))
    if owns_sights(agent):
        rows.insert(1, (" or ".join(keys.labels(SIGHTS)), "Aim down sights (hold)"))
    if magazines_of(agent) or any(ability.rank and ability.magazine for ability in abilities.values()):
        rows.append((keys.label("reload"), "Reload"))
    return character_rows(agent, keys, rows)
