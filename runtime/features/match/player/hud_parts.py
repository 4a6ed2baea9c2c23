"""What one player's HUD shows of a match, as in the studio."""

import math

from PySide6.QtGui import QPainter

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.match import scores
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player.round_signs import BANNER, banner_box, banner_of, draw_banner, round_of
from runtime.features.match.player.scoreboard import fighters_of, verdict_of
from runtime.features.missions.player.hud_parts import ObjectivePanel
from runtime.features.missions.player.objective import ObjectiveProgress, objective_text
from runtime.player.drawing.panels import clock_of
from runtime.player.hud.part import Ending, HudLayout
from runtime.snapshots.snapshot import Snapshot


class RoundPanel(ObjectivePanel):
    """The objective's panel, which in a match gives the round; and the banner at a round's end."""

    def progress(self, world: Snapshot) -> ObjectiveProgress:
        if world.level.match is None:
            return super().progress(world)
        left = len({agent.team for agent in world.agents.values()}.intersection(world.level.match.teams))
        text = f"{round_of(world)}: {left} left."
        if world.level.objective:
            text = f"{objective_text(world)}\n{text}"
        return ObjectiveProgress(
            text, clock_of(math.ceil(scores.seconds_left(world)) * FRAMES_A_SECOND), None
        )

    def lay_out(self, world: Snapshot, layout: HudLayout) -> None:
        super().lay_out(world, layout)
        if world.level.match and MatchState.of(world.game_state).round_ended is not None:
            layout.boxes["banner"] = banner_box(layout.view, layout.view.height() / 3 - BANNER[1] / 2)

    def paint_over(self, painter: QPainter, world: Snapshot, layout: HudLayout) -> None:
        if (box := layout.box("banner")).isValid():
            draw_banner(painter, box, banner_of(world, fighters_of(world)))

    def word_ending(self, world: Snapshot, ending: Ending) -> None:
        if world.level.match:
            verdict = verdict_of(world)
            ending.title, ending.colour, ending.words = verdict.title, verdict.colour, verdict.words
            ending.icon = "scale-balance" if world.outcome == "drawn" else "trophy"
            del ending.facts[1:]
        super().word_ending(world, ending)
