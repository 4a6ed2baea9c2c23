"""The prompt for what the player can use, and the key that uses it."""

import math

from PySide6.QtCore import QPointF

from runtime.features.things.commands import UseThing, command_of
from runtime.features.things.handling import Handling, HandOffer
from runtime.features.things.offers import Offer, best_offer_to, offer_of, use_under_way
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
        if not self._users(world):
            return []
        return [HudButton("Use", "gesture-tap", "use", "Use what is within reach, or leave it.", self._use)]

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        agent, offer = self._choice(view.world)
        if agent is None or view.world.outcome:
            return
        key, colour = self.controller.keys.label("use"), view.colours.text
        if isinstance(offer, HandOffer):
            own, text = offer.entity, f"{key} · {offer.prompt}" if key else offer.prompt
        elif offer:
            own, text = offer.thing.id, f"{key} · {offer.use.prompt}" if key else offer.use.prompt
            if offer.refusal:
                text, colour = f"{offer.use.prompt}: {offer.refusal}", view.colours.chosen
        elif (busy := use_under_way(agent)) and busy[1].is_staying:
            own, text = busy[0].id, f"{key} · Leave" if key else "Leave"
        else:
            return
        entity = view.world.entities[own]
        at: QPointF = view.camera.to_screen(entity.at)
        gap = (entity.radius + 0.3) * view.camera.scale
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
        if not (ThingTraits.find(world) or Handling.find(world)):
            return []
        character = self.controller.character
        chosen = [unit.id for unit in self.player.selection.selected] if character is None else [character]
        return [world.agents[own] for own in chosen if own in world.agents]

    def _choice(self, world: Snapshot) -> tuple[AgentView | None, Offer | HandOffer | None]:
        """Who would use what. One with no offer is in the middle of a use, which the key would end."""
        things, pointer = ThingTraits.find(world), self.player.pointer
        users, handling = self._users(world), Handling.find(world)
        if users and pointer is not None and self.controller.character is None:
            at = self.player.viewer.camera.to_world(pointer)
            users = sorted(users, key=lambda one: math.dist(one.at, at))
            for thing in things_near(world, things.placed if things else {}, at, _POINTING):
                agent = users[0]
                busy = use_under_way(agent)
                if not (busy and busy[0].id == thing.id) and (offer := offer_of(agent, thing)):
                    return agent, offer
            for agent in users:
                if handling and (other := handling.offer_to(agent, at)):
                    return agent, other
        for agent in self._users(world):
            if use_under_way(agent):
                return agent, None
            if best := best_offer_to(agent):
                return agent, best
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
        elif isinstance(offer, HandOffer):
            game.send(command_of(offer))
        elif offer.refusal:
            tell(offer.refusal[:1].upper() + offer.refusal[1:])
        else:
            game.send(UseThing(agent.id, offer.thing.id, offer.use.name))
