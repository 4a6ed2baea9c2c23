"""Weapons and abilities, as data."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import SOUNDS, labelled, media, naming, number, only_if
from behaviours.assets.fields import read_struct
from behaviours.assets.library import Library
from behaviours.assets.problems import Place, Report
from runtime.plugins.fields import extensible

_IN_USE = only_if(aim=("actor", "point", "self"))  # It is not a passive.
_FLIES = only_if(delivery=("shot", "lob"))
_SHOT = only_if(delivery="shot")
_BURSTS = only_if(burst=range(2, 101))
_SWING = only_if(delivery="swing")
_BLOCK = only_if(delivery="block")
_SIGHTS = only_if(has_sights=True)
_ATTACKS = only_if(aim=("actor", "point", "self"), delivery=("direct", "shot", "lob", "swing"))


@extensible("ability_fields")
class Ability(msgspec.Struct, frozen=True):
    """A weapon or an ability: how it is aimed, how long it takes and what it does."""

    format: float = 1.0
    title: Annotated[str, Meta(description="What its button says; by default its name.")] = ""
    description: Annotated[str, Meta(description="Its button's tip.")] = ""
    icon: Annotated[str, naming("icons", "The icon on its button.")] = "flash"
    aim: Annotated[
        Literal["actor", "point", "self", "passive"],
        Meta(description="What it is used on. A passive is always at work."),
        labelled(
            "Used on",
            choices={
                "actor": "an agent",
                "point": "a place",
                "self": "its user",
                "passive": "nothing: a passive",
            },
        ),
    ] = "actor"
    delivery: Annotated[
        Literal["direct", "shot", "lob", "swing", "block", "dodge"],
        Meta(description="At once along a clear line, shot, lobbed over walls or swung; or it is a defence."),
        labelled(
            "Reaches it",
            choices={
                "direct": "at once",
                "shot": "as a shot",
                "lob": "as a lob",
                "swing": "with a swing",
                "block": "no one: a block",
                "dodge": "no one: a dodge",
            },
        ),
        _IN_USE,
    ] = "direct"
    range: Annotated[
        float,
        number("How far it reaches, centre to centre; or how far a dodge goes.", "m", 0, 4096),
        only_if({"aim": ("actor", "point")}, {"delivery": ("shot", "lob", "swing", "dodge")}),
    ] = 1.2
    wind_up: Annotated[
        float,
        number("Time until it takes effect. It can be interrupted until then.", "s", 0, 3600),
        labelled("Wind-up", "Timing"),
        _IN_USE,
    ] = 0.2
    recovery: Annotated[
        float,
        number("Time after its effect until the user can act again.", "s", 0, 3600),
        labelled(section="Timing"),
        _IN_USE,
    ] = 0.2
    cooldown: Annotated[
        float,
        number("Time after its effect until it can be used again.", "s", 0, 1e6),
        labelled(section="Timing"),
        _IN_USE,
    ] = 0.0
    speed: Annotated[
        float,
        number("How fast a shot or a lob flies.", "m/s", 0.1, 100_000),
        labelled(section="Flight"),
        _FLIES,
    ] = 30.0
    spread: Annotated[
        float,
        number("The most that a shot strays to each side.", "°", 0, 90),
        labelled(section="Flight"),
        _FLIES,
    ] = 0.0
    recoil: Annotated[
        float,
        number("What each shot adds to the spread of the next.", "°", 0, 90),
        labelled(section="Flight"),
        _FLIES,
    ] = 0.0
    settle: Annotated[
        float,
        number("How fast the recoil wears off.", "°/s", 0, 100_000),
        labelled("Recoil fades by", "Flight"),
        only_if(recoil=True),
    ] = 10.0
    lead: Annotated[
        float,
        number("How far ahead of a moving actor it is aimed; at 1, to where they will meet.", "×", 0, 2),
        labelled("Aims ahead by", "Flight"),
        _FLIES,
    ] = 0.0
    automatic: Annotated[
        bool,
        Meta(description="Whether a player can hold its button to keep using it."),
        labelled("Repeats while held", "Timing"),
        only_if(aim=("actor", "point", "self"), delivery=("direct", "shot", "lob", "swing", "dodge")),
    ] = False
    burst: Annotated[
        int,
        Meta(ge=1, le=100, description="Shots that one use fires, one after another."),
        labelled("Shots in a burst", "Flight"),
        _SHOT,
    ] = 1
    burst_gap: Annotated[
        float,
        number("Time between the shots of a burst.", "s", 0, 60),
        labelled("Time between shots", "Flight"),
        _BURSTS,
    ] = 0.07
    pellets: Annotated[
        int,
        Meta(ge=1, le=100, description="Shots that fly at once, fanned over its spread."),
        labelled("Pellets in a shot", "Flight"),
        _SHOT,
    ] = 1
    damage: Annotated[
        float, number("The health that it takes; below 0 it heals.", "", -1e9, 1e9), _ATTACKS
    ] = 0.0
    active: Annotated[
        float,
        number("How long a swing or a dodge takes, or the least that a block is up.", "s", 0, 60),
        labelled("Active for", "Timing"),
        only_if(delivery=("swing", "block", "dodge")),
    ] = 0.15
    arc_from: Annotated[
        float,
        number("Where a swing starts; below 0 is to the left.", "°", -720, 720),
        labelled("Starts at", "Swing"),
        _SWING,
    ] = -60.0
    arc_to: Annotated[
        float, number("Where a swing ends.", "°", -720, 720), labelled("Ends at", "Swing"), _SWING
    ] = 60.0
    width: Annotated[
        float,
        number("How far to each side of its line a swing hits.", "m", 0, 8),
        labelled(section="Swing"),
        _SWING,
    ] = 0.1
    lunge: Annotated[
        float,
        number("How fast the user is carried forwards during a swing.", "m/s", 0, 100),
        labelled("Lunge speed", "Swing"),
        _SWING,
    ] = 0.0
    stagger: Annotated[
        float,
        number("How long a hit keeps its victim from acting.", "s", 0, 60),
        labelled("Staggers for", "On a hit"),
        _ATTACKS,
    ] = 0.0
    knock_down: Annotated[
        float,
        number("How long a hit leaves its victim down, before it rises.", "s", 0, 60),
        labelled("Knocks down for", "On a hit"),
        _ATTACKS,
    ] = 0.0
    blast: Annotated[
        float,
        number("If not 0, it acts on all within this of where it lands.", "m", 0, 256),
        labelled("Blast radius", "On a hit"),
        _ATTACKS,
    ] = 0.0
    marks: Annotated[
        float,
        number("How long it marks an enemy, which then takes 50% more damage.", "s", 0, 1e6),
        labelled("Marks for", "On a hit"),
        _ATTACKS,
    ] = 0.0
    noise: Annotated[
        float,
        number("How far the noise of using it carries.", "m", 0, 4096),
        labelled("Use heard from", "Noise"),
        _IN_USE,
    ] = 0.0
    landing_noise: Annotated[
        float,
        number("How far the noise of its landing carries.", "m", 0, 4096),
        labelled("Landing heard from", "Noise"),
        _ATTACKS,
    ] = 0.0
    noise_kind: Annotated[
        str,
        naming("noises", "What a listener is told it is; by default its name."),
        labelled("Kind of noise", "Noise"),
        only_if({"noise": True}, {"landing_noise": True}),
    ] = ""
    sound: Annotated[
        str | None, media("What a player hears when it is used.", SOUNDS), labelled(section="Sounds"), _IN_USE
    ] = None
    landing_sound: Annotated[
        str | None,
        media("What a player hears where it hits or bursts.", SOUNDS),
        labelled(section="Sounds"),
        _ATTACKS,
    ] = None
    silent_from_behind: Annotated[
        bool,
        Meta(description="No noise, from behind one who does not see the user."),
        labelled(section="Noise"),
        only_if(noise=True),
    ] = False
    magazine: Annotated[
        int,
        Meta(ge=0, le=10**6, description="Uses between reloads; 0 for none."),
        labelled("Magazine size", "Ammunition"),
        _IN_USE,
    ] = 0
    reload: Annotated[
        float,
        number("Time to reload.", "s", 0, 3600),
        labelled("Reload time", "Ammunition"),
        only_if(magazine=True),
    ] = 1.5
    rounds: (
        Annotated[
            int,
            Meta(
                ge=0, le=10**9, description="Uses carried at the start. With none given, there is no limit."
            ),
            labelled("Starting rounds", "Ammunition"),
            _IN_USE,
        ]
        | None
    ) = None
    rank: Annotated[
        int,
        Meta(
            ge=0, le=1000, description="If not 0, one such weapon is held at a time, and a higher is better."
        ),
        labelled("Weapon rank", "Ammunition"),
        _IN_USE,
    ] = 0
    pickup_rounds: Annotated[
        int,
        Meta(ge=0, le=10**9, description="In a match, the rounds in one that lies about; 0 if none does."),
        labelled("Rounds in a pickup", "Ammunition"),
        _IN_USE,
    ] = 0
    bounces: Annotated[
        int,
        Meta(ge=0, le=100, description="How often a shot goes on to another enemy."),
        labelled(section="Flight"),
        _SHOT,
    ] = 0
    friendly_fire: Annotated[
        bool,
        Meta(description="Whether its blast also harms those who are not enemies."),
        labelled(section="On a hit"),
        _ATTACKS,
    ] = True
    armour: Annotated[
        float, number("The share of damage that it stops.", "×", 0, 1), only_if(aim="passive")
    ] = 0.0
    armour_against: Annotated[
        tuple[str, ...],
        naming("abilities", "The only abilities that its armour stops. With none, it stops all harm alike."),
        labelled("Only against"),
        only_if(aim="passive", armour=True),
    ] = ()
    visibility: Annotated[
        float,
        number("How fast others grow suspicious of its owner, as a multiple.", "×", 0, 100),
        only_if(aim="passive"),
    ] = 1.0
    stamina_cost: Annotated[
        float,
        number("The stamina that it takes, from a user who has any.", "", 0, 1e6),
        labelled("Stamina cost", "Timing"),
        _IN_USE,
    ] = 0.0
    unblockable: Annotated[
        bool,
        Meta(description="It breaks a block, and cannot be parried. It can still be dodged."),
        labelled(section="On a hit"),
        _ATTACKS,
    ] = False
    block_angle: Annotated[
        float,
        number("How far to each side of straight ahead it covers.", "°", 0, 180),
        labelled("Covers each side", "Block"),
        _BLOCK,
    ] = 70.0
    block_share: Annotated[
        float, number("The share of damage that it stops.", "×", 0, 1), labelled("Stops", "Block"), _BLOCK
    ] = 1.0
    block_cost: Annotated[
        float,
        number("The stamina that each point of a hit's damage takes.", "×", 0, 1000),
        labelled("Stamina for damage", "Block"),
        _BLOCK,
    ] = 1.0
    block_pace: Annotated[
        float,
        number("Its user's speed while it is up, as a multiple.", "×", 0.05, 1),
        labelled("Speed", "Block"),
        _BLOCK,
    ] = 0.5
    break_stagger: Annotated[
        float,
        number("How long its user is staggered when it is broken.", "s", 0, 60),
        labelled("Broken for", "Block"),
        _BLOCK,
    ] = 1.0
    parry: Annotated[
        float,
        number("A hit this soon after it goes up costs nothing, and staggers whoever swung.", "s", 0, 60),
        labelled("Parries for", "Block"),
        _BLOCK,
    ] = 0.0
    parry_stagger: Annotated[
        float,
        number("How long one whose swing it parries is staggered.", "s", 0, 60),
        labelled("A parry staggers for", "Block"),
        only_if(delivery="block", parry=True),
    ] = 0.8

    has_sights: Annotated[
        bool,
        Meta(description="Whether whoever holds this weapon can aim down its sights."),
        labelled("Has sights", "Sights"),
        only_if(aim="actor", delivery="shot"),
    ] = False
    sights_spread: Annotated[
        float,
        number("The share of its spread and recoil that is left down the sights.", "×", 0, 1),
        labelled("Spread left", "Sights"),
        _SIGHTS,
    ] = 0.3
    sights_pace: Annotated[
        float,
        number("Its user's speed meanwhile, as a multiple.", "×", 0.05, 1),
        labelled("Speed", "Sights"),
        _SIGHTS,
    ] = 0.55
    sights_reach: Annotated[
        float,
        number("How much further a player's view reaches, the way that they aim.", "m", 0, 64),
        labelled("View reaches", "Sights"),
        _SIGHTS,
    ] = 4.0
    sights_time: Annotated[
        float,
        number("How long the spread takes to tighten.", "s", 0, 60),
        labelled("Steady after", "Sights"),
        _SIGHTS,
    ] = 0.25

    @property
    def is_defence(self) -> bool:
        return self.delivery in ("block", "dodge")

    @property
    def is_harmful(self) -> bool:
        """What a block or a dodge is any use against."""
        return bool(self.damage > 0 or (not self.damage and (self.stagger or self.knock_down)))

    @property
    def is_weapon(self) -> bool:
        """What an order to attack uses."""
        return self.delivery == "shot" and self.damage > 0 and self.aim == "actor"


def read_ability(library: Library, name: str, file: str, place: Place, report: Report) -> Ability | None:
    """The ability that `file` names at `place`, or None after an error."""
    document = library.follow("abilities", name, file, place, report)
    return (
        None
        if document is None
        else read_struct(document, Ability, library.file("abilities", name), (), report)
    )
