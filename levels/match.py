"""A match of rounds, in each of which the last one standing wins; and how a round is set up."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.angles import bearing
from behaviours.assets.annotations import labelled, naming, number
from behaviours.assets.files import Document
from behaviours.engine.dice import Dice
from levels.generators.kinds import Generator, generate
from levels.rounds import RoundSeed

# A generator stands in for these fields of a level.
GENERATED = ("tiles", "legend", "terrain", "agents", "things", "zones", "patrols")
PLAYER_COLOURS = ("#559ff5", "#f8b63f", "#4cc38a", "#f07ad0")
_BOT_COLOURS = ("#f0605d", "#b287f5", "#3cc5c9", "#f2884a", "#9bc53d", "#c9ced8")


def _aim(which: str) -> Meta:
    return number(f"The {which} aim error that a bot is born with.", "°", 0, 90)


class Match(msgspec.Struct, frozen=True):
    """The rules of a match: its players, bots and rounds. The last one standing wins a round."""

    players: Annotated[
        int,
        Meta(
            ge=0,
            le=4,
            description="How many people play. In the game, the lobby sets this, the bots and the rounds.",
        ),
    ] = 0
    bots: Annotated[int, Meta(ge=0, le=12, description="How many bots.")] = 5
    rounds: Annotated[
        int, Meta(ge=1, le=99, description="How many rounds. Whoever wins the most wins the match.")
    ] = 3
    seconds: Annotated[
        float, number("After this, a round is a draw.", "s", 1, 1e6), labelled("Round time limit")
    ] = 90.0
    tie_break: Annotated[
        bool,
        Meta(description="If the lead is shared at the end, the leaders play on until one wins a round."),
        labelled("Ties go to a deciding round"),
    ] = False
    player: Annotated[
        str | None,
        naming("archetypes", "The kind of agent that a player is."),
        labelled("Players' archetype"),
    ] = None
    bot: Annotated[
        str | None, naming("archetypes", "The kind of agent that a bot is."), labelled("Bots' archetype")
    ] = None
    skills: Annotated[
        tuple[str, ...],
        naming("archetypes", "The bots' archetypes that the lobby offers as levels of skill, weakest first."),
        labelled("Levels of skill"),
    ] = ()
    best_aim: Annotated[float, _aim("least"), labelled("Best bot's aim error")] = 3.0
    worst_aim: Annotated[float, _aim("greatest"), labelled("Worst bot's aim error")] = 14.0

    @property
    def teams(self) -> list[str]:
        """Each fighter is a team of its own. The players come first."""
        counts = (("player", self.players), ("bot", self.bots))
        return [f"{word} {number + 1}" for word, count in counts for number in range(count)]


def in_round(own: str, number: int) -> str:
    """An id as it is in a round. No id is used twice."""
    return own + (f" r{number}" if number > 1 else "")


def with_map(level: Document, generator: Generator, round_seed: RoundSeed | None) -> Document:
    """With the generator's map in place of its own. In a match, each round has another."""
    if round_seed and round_seed != RoundSeed():
        generator = msgspec.structs.replace(
            generator, seed=int(Dice(generator.seed, f"{round_seed.seed}/{round_seed.round}").random() * 1e9)
        )
    return {name: value for name, value in level.items() if name not in (*GENERATED, "generator")} | generate(
        generator
    )


def with_round(level: Document, match: Match, round_seed: RoundSeed, weapons: Mapping[str, int]) -> Document:
    """With fighters on its "spawn" markers, and pickups on its "weapon" markers. Raises `ValueError`.

    `weapons` are those that a fighter can use, each with the rounds that a pickup of it gives.
    """
    things, teams, dice = (
        level.get("things", []),
        match.teams,
        Dice(round_seed.seed, f"round {round_seed.round}"),
    )
    spawns, racks = (
        [one["at"] for one in things if tag in one.get("tags", ())] for tag in ("spawn", "weapon")
    )
    if len(teams) < 2:
        raise ValueError("a match needs at least two fighters")
    if len(spawns) < len(teams):
        raise ValueError(
            f'{len(teams)} fighters need as many markers tagged "spawn", but it has {len(spawns)}'
        )
    middle, suffix = (
        (len(level["tiles"][0]) / 2, len(level["tiles"]) / 2),
        in_round("", round_seed.round),
    )
    fighters = []
    for seat, (team, at) in enumerate(zip(teams, dice.shuffled(spawns[: len(teams)]), strict=True)):
        facing = round(bearing(middle[0] - at[0], middle[1] - at[1]))
        fields = {"id": team + suffix, "team": team, "at": at, "facing": facing}
        if seat < match.players:
            fields |= {"archetype": match.player, "player": True, "colour": PLAYER_COLOURS[seat]}
        else:
            error = round(Dice(round_seed.seed, team).uniform(match.best_aim, match.worst_aim), 1)
            colour = _BOT_COLOURS[(seat - match.players) % len(_BOT_COLOURS)]
            fields |= {"archetype": match.bot, "aim_error": error, "colour": colour}
        fighters.append(fields | ({"abilities": list(weapons)} if weapons else {}))
    lying = dice.shuffled([name for name, rounds in weapons.items() if rounds])
    pickups = [
        {
            "id": f"{name} {index + 1}{suffix}",
            "kind": "pickup",
            "at": at,
            "ability": name,
            "rounds": weapons[name],
        }
        for index, (at, name) in enumerate(zip(racks, lying * len(racks), strict=False))
    ]
    return level | {"agents": [*level.get("agents", ()), *fighters], "things": [*things, *pickups]}
