"""The prompt for what the player can use, and the key that uses it."""

import math
from collections.abc import Sequence

from behaviours.engine.clock import frames
from runtime.features.things.commands import UseThing, command_of
from runtime.features.things.handling import Handling, HandOffer
from runtime.features.things.offers import Offer, choices_for, offers_of, use_under_way, worth_offering
from runtime.features.things.rules import Holder, things_near
from runtime.features.things.traits import ThingTraits
from runtime.player.controls.buttons import HudButton
from runtime.player.drawing.panels import GOOD, WARM
from runtime.player.drawing.prompts import draw_prompt
from runtime.player.hud.part import HudLayout, HudPart, Line
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.viewport import Viewport
from runtime.world.world import World

_POINTING = 1.0  # Metres by which the pointer may miss a thing's middle.
_SLOW = frames(1.5)  # A use that takes this long says how to break it off.
_Offers = Sequence[Offer | HandOffer]


class UsePrompt(HudPart):
    """The prompt over the thing that the Use key would use. A squad can also be sent to one by pointing."""

    order = 6
    _held: tuple[str, str] | None = None  # The entity and the prompt that the player has chosen.

    def corner_buttons(self, world: Snapshot) -> list[HudButton]:
        if not self._users(world):
            return []
        tip = "Choose among the uses that are within reach."
        return [
            HudButton("Use", "gesture-tap", "use", "Use what is within reach, or leave it.", self._use),
            HudButton("Another use", "swap-horizontal", "other_use", tip, self._choose_next),
        ]

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        agent, offers = self._choices(view.world)
        if agent is None or view.world.outcome:
            return
        colour, text, keys = view.colours.text, "", self.controller.keys
        if offers:
            own, short = offers[0].entity, keys.prompt("use", offers[0].prompt)
            if isinstance(offers[0], Offer) and offers[0].refusal:
                short, colour = f"{offers[0].prompt}: {offers[0].refusal}", view.colours.chosen
            if len(offers) > 1:
                text = f"{short}   ({keys.prompt('other_use', f'{len(offers) - 1} more')})"
        elif (busy := use_under_way(agent)) and (busy[1].is_staying or _is_slow(busy[1])):
            own, short = busy[0].id, keys.prompt("use", "Leave" if busy[1].is_staying else "Stop")
        else:
            return
        draw_prompt(view, view.world.entities[own], text or short, zoom, colour, short)

    def news(self, world: Snapshot) -> list[Line]:
        own = self.player.selection.roster
        changes = [
            (one.subject.replace("_", " "), one.detail[1])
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

    def _choices(self, world: Snapshot | None) -> tuple[AgentView | None, _Offers]:
        """They begin with the one that the player chose, for as long as that is among them."""
        agent, offers = self._offers(world) if world else (None, [])
        names = [(offer.entity, offer.prompt) for offer in offers]
        if self._held not in names:
            self._held = None
        first = names.index(self._held) if self._held else 0
        return agent, [*offers[first:], *offers[:first]]

    def _offers(self, world: Snapshot) -> tuple[AgentView | None, _Offers]:
        """Who could use what. One with no offer is in the middle of a use, which the key would end."""
        things, pointer = ThingTraits.find(world), self.player.pointer
        users, handling = self._users(world), Handling.find(world)
        if users and pointer is not None and self.controller.character is None:
            at = self.player.viewer.camera.to_world(pointer)
            users = sorted(users, key=lambda one: math.dist(one.at, at))
            for thing in things_near(world, things.placed if things else {}, at, _POINTING):
                agent = users[0]
                busy = use_under_way(agent)
                if not (busy and busy[0].id == thing.id) and (offers := offers_of(agent, [thing])):
                    return agent, worth_offering(offers)
            for agent in users:
                if handling and (other := handling.offer_to(agent, at)):
                    return agent, [other]
        for agent in self._users(world):
            if use_under_way(agent):
                return agent, []
            if choices := choices_for(agent):
                return agent, choices
        return None, []

    def _choose_next(self) -> None:
        _, offers = self._choices(self.player.game.snapshot)
        if len(offers) > 1:
            self._held = offers[1].entity, offers[1].prompt
        else:
            self.player.notices.tell("There is nothing else to use here")

    def _use(self) -> None:
        game, tell = self.player.game, self.player.notices.tell
        agent, offers = self._choices(game.snapshot)
        offer = offers[0] if offers else None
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


def _is_slow(holder: Holder) -> bool:
    return (holder.ends or 0) - (holder.began or 0) >= _SLOW
