"""The prompt over someone who is near enough to be knocked out."""

import math

from runtime.features.bodies.ability_fields import Knockout
from runtime.features.bodies.knockouts import why_not_knocked_out
from runtime.features.combat.player.driver import slots_of
from runtime.features.combat.weapons import abilities_of
from runtime.player.drawing.prompts import draw_prompt
from runtime.player.hud.part import HudLayout, HudPart
from runtime.view.viewport import Viewport


class KnockoutPrompt(HudPart):
    """The prompt over the nearest enemy whom a character's blow would knock out."""

    order = 7

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        world = view.world
        agent = world.agents.get(self.controller.character or "")
        if agent is None or agent.burden or world.outcome:
            return
        for action, name in slots_of(agent).items():
            ability = abilities_of(agent.spec)[name]
            if not (whom := Knockout.of(ability).knocks_out):
                continue
            victims = (
                one
                for one in world.agents_near(agent.at, ability.range)
                if one.is_enemy_of(agent.team or "")
                and agent.surroundings.has_line_of_sight(one.at)
                and not why_not_knocked_out(one, whom, agent.id, agent.at)
            )
            if victim := min(victims, key=lambda one: math.dist(one.at, agent.at), default=None):
                text = self.controller.keys.prompt(action, "Knock out")
                draw_prompt(view, victim, text, zoom, side="below")  # Its badge and its speech are above.
                return
