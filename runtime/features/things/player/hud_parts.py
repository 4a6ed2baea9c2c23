"""The prompt for what the player can use, and the key that uses it."""

import math

from PySide6.QtCore import QPointF

from runtime.features.things.commands import UseThing
from runtime.features.things.offers import Offer, offer_of, offer_to, use_under_way
from runtime.features.things.rules import things_near
from runtime.features.things.traits import ThingTraits
from runtime.player.controls.buttons import HudButton
from runtime.player.drawing.panels import GOOD, WARM
from runtime.player.hud.part import HudLayout, HudPart, Line
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from runtime.world.world import World

_POINTING = 1.0  # Metres by which the pointer may miss a thing's middle.


class UsePrompt(HudPart):
    """The prompt over the thing that the Use key would use. A squad can also be sent to one by pointing."""

    order = 6

    def corner_buttons(self, world: Snapshot) -> list[HudButton]:
        if ThingTraits.find(world) is None or not self._users(world):
            return []
        return [HudButton("Use", "gesture-tap", "use", "Use what is within reach, or leave it.", self._use)]

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        agent, offer = self._choice(view.world)
        if agent is None or view.world.outcome:
            return
        key, colour = self.controller.keys.label("use"), view.colours.text
        if offer:
            thing, text = offer.thing, f"{key} · {offer.use.prompt}" if key else offer.use.prompt
            if offer.refusal:
                text, colour = f"{offer.use.prompt}: {offer.refusal}", view.colours.chosen
        elif (busy := use_under_way(agent)) and busy[1].is_staying:
            thing, text = busy[0], f"{key} · Leave" if key else "Leave"
        else:
            return
        at: QPointF = view.camera.to_screen(thing.placement.at)
        gap = (thing.kind.fields.radius + 0.3) * view.camera.scale
        view.labels.caption(at, text, colour, Priority.POINTED, "above", gap, round(13 * zoom))

    def news(self, world: Snapshot) -> list[Line]:
        own = self.player.selection.roster
        changes = [
            (one.subject, one.detail[1])
            for one in world.recent
            if one.kind == "item" and one.detail[0] in own
        ]
        return [
            (f"Took the {item}", GOOD) if count > 0 else (f"Gave up the {item}", WARM)
            for item, count in changes[-2:]
        ]

    def _users(self, world: Snapshot) -> list[AgentView]:
        character = self.controller.character
        chosen = [unit.id for unit in self.player.selection.selected] if character is None else [character]
        return [world.agents[own] for own in chosen if own in world.agents]

    def _choice(self, world: Snapshot) -> tuple[AgentView | None, Offer | None]:
        """Who would use what. One with no offer is in the middle of a use, which the key would end."""
        things, pointer = ThingTraits.find(world), self.player.pointer
        users = self._users(world) if things else []
        if things and users and pointer is not None and self.controller.character is None:
            at = self.player.viewer.camera.to_world(pointer)
            for thing in things_near(world, things.placed, at, _POINTING):
                agent = min(users, key=lambda one: math.dist(one.at, at))
                busy = use_under_way(agent)
                if not (busy and busy[0].id == thing.id) and (offer := offer_of(agent, thing)):
                    return agent, offer
        for agent in users:
            if use_under_way(agent):
                return agent, None
            if offer := offer_to(agent):
                return agent, offer
        return None, None

    def _use(self) -> None:
        game, tell = self.player.game, self.player.notices.tell
        agent, offer = self._choice(game.snapshot) if game.snapshot else (None, None)
        if agent is None:
            tell("Nothing here can be used")
        elif not isinstance(agent.world, World):
            tell("This is the past. Resume from here to play.")
        elif offer is None:
            game.send(UseThing(agent.id))
        elif offer.refusal:
            tell(offer.refusal[:1].upper() + offer.refusal[1:])
        else:
            game.send(UseThing(agent.id, offer.thing.id, offer.use.name))
