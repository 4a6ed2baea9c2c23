"""The senses that an archetype can have, and the keys that each can fill."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, get_args

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import hex_colour, labelled, naming, number, only_if
from behaviours.assets.problems import quoted, unknown
from behaviours.expressions.functions import Function
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from runtime.features.senses.choosing import compile_score
from runtime.features.senses.columns import ALERTNESS
from runtime.features.senses.levels import Level, levels_of
from runtime.plugins.fields import AddedFields
from runtime.plugins.senses import Faults, SenseSettings, gets
from runtime.project.settings import Attitude

_WHOM = {"hostile": "enemies", "neutral": "neutrals and things", "friendly": "friends", "any": "anyone"}
Whom = Annotated[
    Literal[Attitude, "any"], Meta(description="Whom it notices."), labelled("Notices", choices=_WHOM)
]
Alarm = Literal["damage", "touch", "report"]
LEVELS = "alert_levels"  # The kind of name.
ANY_NOISE = "*"


class SightWrites(msgspec.Struct, frozen=True):
    """The keys that sight fills."""

    seen: Annotated[
        str | None,
        gets("whom it sees, and none when it is lost", "actor", name="target"),
        labelled("Whom it sees"),
    ] = None
    last_seen: Annotated[
        str | None, gets("the latest place where it was seen", "point"), labelled("Last seen at")
    ] = None
    all_seen: Annotated[
        str | None,
        gets("all that it sees, the earliest noticed first", "list", name="in_sight", of="actor"),
        labelled("All that it sees"),
    ] = None


Ahead = Annotated[
    float, number("How far in front of its centre the cone starts.", "m", -8, 8), labelled("Eye ahead by")
]
Aside = Annotated[
    float, number("How far to its right the cone starts.", "m", -8, 8), labelled("Eye to the right by")
]
Turn = Annotated[
    float,
    number("How far to the right of its facing the cone points.", "°", -360, 360),
    labelled("Turned by"),
]
HalfAngle = Annotated[
    float, number("The cone's width to each side.", "°", 0, 180), labelled("Angle to each side")
]


class Cone(msgspec.Struct, frozen=True):
    """Another cone of view, such as the corner of the eye, or eyes behind."""

    range: Annotated[float, number("How far away it notices someone.", "m", 0, 4096)] = 3.0
    half_angle: HalfAngle = 100.0
    turn: Turn = 0.0
    ahead: Ahead = 0.0
    aside: Aside = 0.0
    rate: Annotated[
        float,
        number("What the rise of suspicion is multiplied by in it.", "×", 0, 100),
        labelled("Suspicion's rise"),
    ] = 1.0


class ConeShape(NamedTuple):
    """The numbers of any of a sight's cones, in the order that kernels read them."""

    ahead: float
    aside: float
    turn: float
    half_angle: float
    range: float
    keep: float
    near: float
    crouch: float
    rate: float


class Sight(SenseSettings, frozen=True, dict=True):
    """The sense that notices others within a cone of view."""

    writes_often = True

    range: Annotated[float, number("How far away it notices someone.", "m", 0, 4096)] = 8.0
    lose_range: (
        Annotated[
            float,
            number("How far away it keeps someone in sight; by default its range.", "m", 0, 4096),
            labelled("Loses sight at"),
        ]
        | None
    ) = None
    half_angle: HalfAngle = 45.0
    near_range: (
        Annotated[
            float,
            number(
                "Beyond this is its far zone, where suspicion rises more slowly. By default all is near.",
                "m",
                0,
                4096,
            ),
            labelled("Near zone ends at"),
        ]
        | None
    ) = None
    far_sees_crouching: Annotated[
        bool,
        Meta(description="Whether it notices one who crouches in its far zone."),
        labelled("Sees crouchers far off"),
        only_if(near_range=True),
    ] = True
    interval: Annotated[float, number("Time between looks.", "s", 0, 3600), labelled("Looks every")] = 0.1
    attitude: Whom = "hostile"
    tags: Annotated[
        tuple[str, ...],
        naming("tags", "If any are given, it notices only those that have one of them."),
        labelled("Only with tags"),
    ] = ()
    choose: Annotated[
        str,
        Meta(description="An expression that scores each `candidate` in sight. The best is its target."),
        labelled("Chooses its target by"),
    ] = ""
    switch_margin: Annotated[
        float,
        number("The share of its target's score by which another must beat it.", "×", 0, 100),
        labelled("Switches if beaten by"),
        only_if(choose=True),
    ] = 0.1
    switch_after: Annotated[
        float,
        number("How long its target must be beaten for.", "s", 0, 3600),
        labelled("Switches after"),
        only_if(choose=True),
    ] = 0.5
    turn: Turn = 0.0
    ahead: Ahead = 0.0
    aside: Aside = 0.0
    sweep: Annotated[
        float,
        number(
            "How far it turns to each side of the way that it was placed, while it stands idle.", "°", 0, 180
        ),
        labelled("Swivels to each side"),
    ] = 0.0
    sweep_seconds: Annotated[
        float,
        number("How long it takes from one side to the other.", "s", 0.1, 3600),
        labelled("Swivels across in"),
        only_if(sweep=True),
    ] = 4.0
    sweep_pause: Annotated[
        float,
        number("How long it rests at each side.", "s", 0, 3600),
        labelled("Rests at each side"),
        only_if(sweep=True),
    ] = 1.0
    follows_target: Annotated[
        bool,
        Meta(description="Whether it swivels after whom it sees."),
        labelled("Swivels after its target"),
        only_if(sweep=True),
    ] = True
    cones: Annotated[dict[str, Cone | None], Meta(max_length=16, description="Its other cones, by name.")] = (
        msgspec.field(default_factory=dict)
    )
    writes: SightWrites = SightWrites()

    def setting_faults(self, keys: Mapping[str, KeySpec] | None, functions: Mapping[str, Function]) -> Faults:
        if "" in self.cones:
            yield ("cones",), "a cone needs a name"
        if self.choose and keys is None:
            yield ("choose",), "an expression needs the agent to have a tree"
        elif self.choose:
            try:
                compile_score(self.choose, keys or {}, functions)
            except ExpressionError as error:
                yield ("choose",), str(error)

    @cached_property
    def all_cones(self) -> dict[str, ConeShape]:
        """The main one, named "", comes first. Each keeps someone as far past its range as that does."""
        crouch, beyond = math.inf if self.far_sees_crouching else self.near, self.keep_range - self.range
        cones = {"": ConeShape(*_place_of(self), self.range, self.keep_range, self.near, crouch, 1.0)}
        for name, one in self.cones.items():
            if one:
                cones[name] = ConeShape(
                    *_place_of(one), one.range, one.range + beyond, math.inf, math.inf, one.rate
                )
        return cones

    @cached_property
    def table(self) -> NDArray[np.float64]:
        """A table of cones that has only this agent's row."""
        return np.array([list(self.all_cones.values())], np.float64)

    @cached_property
    def reach(self) -> float:
        """How far from its centre it could notice someone."""
        return max(one.range + math.hypot(one.ahead, one.aside) for one in self.all_cones.values())

    @property
    def sees_all(self) -> bool:
        return bool(self.choose or self.writes.all_seen)

    def notices(self, attitude: Attitude, tags: tuple[str, ...]) -> bool:
        """Whether it looks for an entity that has these tags, and that its owner regards in this way."""
        return self.attitude in ("any", attitude) and (not self.tags or any(tag in tags for tag in self.tags))

    @property
    def keep_range(self) -> float:
        return max(self.range, self.lose_range or 0.0)

    @property
    def near(self) -> float:
        """With no far zone, all that it sees is near."""
        return self.keep_range if self.near_range is None else self.near_range


def _place_of(cone: Sight | Cone) -> tuple[float, float, float, float]:
    return cone.ahead, cone.aside, cone.turn, cone.half_angle


class HearingWrites(msgspec.Struct, frozen=True):
    """The keys that hearing fills."""

    heard_at: Annotated[
        str | None, gets("the place of the latest noise", "point"), labelled("Noise's place")
    ] = None
    kind: Annotated[
        str | None,
        gets("the kind of the latest noise", "string", name="noise_kind"),
        labelled("Noise's kind"),
    ] = None


class Hearing(SenseSettings, frozen=True):
    """The sense that notices noises."""

    range: Annotated[float, number("How far away it hears the loudest noise.", "m", 0, 4096)] = 15.0
    through_walls: Annotated[
        float,
        number("The share of a noise's reach that is left behind a wall.", "×", 0, 1),
        labelled("Share heard through walls"),
    ] = 1.0
    kinds: Annotated[
        tuple[str, ...],
        naming("noises", "If given, it hears only noises of these kinds."),
        labelled("Only these noises"),
    ] = ()
    writes: HearingWrites = HearingWrites()

    def notices(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds


class DamageWrites(msgspec.Struct, frozen=True):
    """The keys that are filled when the agent is hurt."""

    hurt_by: Annotated[str | None, gets("who hurt it", "actor"), labelled("Attacker")] = None
    hurt_from: Annotated[
        str | None, gets("where the harm came from", "point"), labelled("Attack's origin")
    ] = None
    amount: Annotated[
        str | None, gets("how much health it lost", "float", name="health_lost"), labelled("Health lost")
    ] = None


class Damage(SenseSettings, frozen=True):
    """The sense that notices being hurt, and by whom."""

    title = "Feeling damage"

    least: Annotated[
        float, number("It does not notice less harm than this.", "", 0, 1e9), labelled("Ignores less than")
    ] = 0.0
    writes: DamageWrites = DamageWrites()


class TouchWrites(msgspec.Struct, frozen=True):
    """The keys that touch fills."""

    touching: Annotated[
        str | None, gets("whom it touches, and none when they part", "actor"), labelled("Whom it touches")
    ] = None
    touched_at: Annotated[str | None, gets("where that one was", "point"), labelled("Place of contact")] = (
        None
    )


class Touch(SenseSettings, frozen=True):
    """The sense that notices contact with another body."""

    reach: Annotated[float, number("The widest gap between two bodies that counts.", "m", 0, 8)] = 0.1
    attitude: Whom = "hostile"
    writes: TouchWrites = TouchWrites()


class ReportWrites(msgspec.Struct, frozen=True):
    """The keys that a team mate's report fills."""

    about: Annotated[
        str | None, gets("whom the report is about", "actor", name="reported"), labelled("Who was reported")
    ] = None
    reported_at: Annotated[
        str | None, gets("the place that it gives", "point"), labelled("Reported place")
    ] = None
    told_by: Annotated[str | None, gets("who made it", "actor"), labelled("Who told it")] = None


class Reports(SenseSettings, frozen=True):
    """The sense that receives team mates' reports."""

    title = "Team mates' reports"

    range: Annotated[float, number("From how far a team mate's report reaches it.", "m", 0, 4096)] = 20.0
    writes: ReportWrites = ReportWrites()


class PredictionWrites(msgspec.Struct, frozen=True):
    """The key that prediction fills."""

    predicted_at: Annotated[
        str | None, gets("where one that it has lost sight of should be", "point"), labelled("Guessed place")
    ] = None


class Prediction(SenseSettings, frozen=True):
    """The sense that guesses where someone has gone once they are out of sight."""

    title = "Predicting moves"

    seconds: Annotated[
        float, number("How far ahead it guesses.", "s", 0, 60), labelled("Guesses ahead by")
    ] = 1.0
    writes: PredictionWrites = PredictionWrites()


class MemoryWrites(msgspec.Struct, frozen=True):
    """The keys that memory fills."""

    enemy: Annotated[
        str | None,
        gets("the enemy that it last noticed, and none once all are forgotten", "actor"),
        labelled("Latest enemy"),
    ] = None
    enemy_at: Annotated[
        str | None,
        gets("where that one was, and none once all are forgotten", "point"),
        labelled("Enemy's place"),
    ] = None


class Memory(SenseSettings, frozen=True):
    """An agent's memory of the enemies that its senses have noticed."""

    title = "Memory of enemies"
    writes_often = True

    seconds: Annotated[
        float,
        number("How long it remembers an enemy that any sense noticed.", "s", 0, 1e6),
        labelled("Remembers for"),
    ] = 20.0
    writes: MemoryWrites = MemoryWrites()


class SuspicionWrites(msgspec.Struct, frozen=True):
    """The keys that suspicion fills."""

    level: Annotated[
        str | None,
        gets("the meter, in steps of 0.1; a write to it sets the meter", "float", name="suspicion"),
        labelled("Meter"),
    ] = None
    state: Annotated[
        str | None,
        gets(
            "its level of alert, as a value of an enum; a write to it sets the level",
            "enum",
            ALERTNESS,
            name="alertness",
        ),
        labelled("Alertness"),
    ] = None


class AlertLevel(msgspec.Struct, frozen=True):
    """A level of alert. The one that starts at 0 is how the agent begins."""

    at: Annotated[float, number("What the meter must reach.", "", 0, 1e6), labelled("Starts at")] = 1.0
    calm_after: (
        Annotated[
            float,
            number(
                "How long it takes to calm down from its threshold. By default, as the meter falls.",
                "s",
                0.1,
                1e6,
            ),
            labelled("Calms down after"),
        ]
        | None
    ) = None
    falls_to: Annotated[
        str | None,
        naming(LEVELS, "The level that it calms down to; by default, the next."),
        labelled("Calms down to"),
    ] = None
    floor: Annotated[
        str | None,
        naming(LEVELS, "Once it has been at this level, it never calms down beneath that one."),
        labelled("Afterwards at least"),
    ] = None
    shown_as: Annotated[
        Literal["idle", "suspicious", "alert"] | None,
        Meta(
            description="Its badge, colour and music. By default the lowest is idle, and the highest alert."
        ),
    ] = None
    colour: Annotated[str, hex_colour("Of its cone and its badge, as #rrggbb.")] | None = None


class NoiseEffect(msgspec.Struct, frozen=True):
    """What hearing a kind of noise does to the meter."""

    by: Annotated[
        float,
        number("What it gains from one right beside it. Less than 0 calms it.", "", -1e6, 1e6),
        labelled("Raises by"),
    ] = 1.0
    faint: Annotated[
        float,
        number("The share of that which is left as far off as the noise carries.", "×", 0, 1),
        labelled("Share when faint"),
    ] = 0.25
    up_to: Annotated[
        str | None,
        naming(LEVELS, "It raises the meter no further than this level."),
        labelled("No higher than"),
    ] = None


class Suspicion(SenseSettings, frozen=True, dict=True):
    """A meter that rises while an agent sees someone, and takes it through its levels of alert."""

    writes_often = True

    rise: Annotated[
        float,
        number("What the meter gains while it sees someone in its near zone.", "/s", 0, 1e6),
        labelled("Rises by"),
    ] = 1.0
    far_rate: Annotated[
        float,
        number("The share of the rise that is left in its far zone.", "×", 0, 1),
        labelled("Rise when far off"),
    ] = 0.5
    decay: Annotated[
        float, number("What the meter loses while it sees no one.", "/s", 0, 1e6), labelled("Falls by")
    ] = 0.25
    alert_at: Annotated[
        float,
        number("The level that makes it alert.", "", 0.01, 1e6),
        labelled("Alert at level"),
        only_if(levels=False),
    ] = 2.0
    calm_after: Annotated[
        float,
        number("How long it stays alert with no one in sight.", "s", 0.1, 1e6),
        labelled("Calms down after"),
        only_if(levels=False),
    ] = 20.0
    alerted_by: Annotated[
        tuple[Alarm, ...],
        Meta(description="What makes it alert, whatever the meter says."),
        labelled(
            "Alerted at once by", choices={"damage": "being hurt", "touch": "a touch", "report": "a report"}
        ),
    ] = get_args(Alarm)
    alerted_to: Annotated[
        str | None,
        naming(LEVELS, "The level that those take it to; by default, the highest."),
        labelled("Alerted at once to"),
        only_if(alerted_by=True),
    ] = None
    levels: Annotated[
        dict[str, AlertLevel | None],
        Meta(description="Its levels of alert, by name. With none, it is idle, suspicious or alert."),
        labelled("Levels of alert"),
    ] = msgspec.field(default_factory=dict)
    noises: Annotated[
        dict[str, NoiseEffect | None], Meta(description='By the kind of noise; "*" is any other kind.')
    ] = msgspec.field(default_factory=dict)
    writes: SuspicionWrites = SuspicionWrites()

    @cached_property
    def ladder(self) -> tuple[Level, ...]:
        """Its levels, the lowest first."""
        return levels_of(self)

    def written_choices(self) -> tuple[str, ...]:
        return tuple(level.name for level in self.ladder)

    def setting_faults(self, keys: Mapping[str, KeySpec] | None, functions: Mapping[str, Function]) -> Faults:
        names, thresholds = self.written_choices(), dict[float, str]()
        if len(names) < 2:
            yield ("levels",), "it needs a level that starts above 0"
        if len(set(names)) < len(names) or "" in names:
            yield ("levels",), 'each level needs a name of its own; with none at 0, the lowest is "idle"'
        named: list[tuple[tuple[str, ...], str | None, tuple[str, ...]]] = [
            (("alerted_to",), self.alerted_to, names)
        ]
        named += [(("noises", kind, "up_to"), one.up_to, names) for kind, one in self.noises.items() if one]
        for name, level in self.levels.items():
            if level:
                if (first := thresholds.setdefault(level.at, name)) != name:
                    yield ("levels", name, "at"), f"{quoted(first)} starts at {level.at:g} too"
                named.append((("levels", name, "falls_to"), level.falls_to, names[: names.index(name)]))
                named.append((("levels", name, "floor"), level.floor, names[: names.index(name) + 1]))
        for place, wanted, allowed in named:
            if wanted is not None and wanted not in names:
                yield place, unknown("level of alert", wanted, names)
            elif wanted is not None and wanted not in allowed:
                yield place, f"{quoted(wanted)} is not beneath {quoted(place[1])}"


class Senses(AddedFields):
    """An archetype's senses, and the noise that it makes."""

    sprint_noise: Annotated[
        float,
        number("How far its footsteps carry when it sprints.", "m", 0, 4096),
        labelled("Sprint heard from", "Movement"),
        only_if(hovers=False),
    ] = 5.0
    sight: Sight | None = None
    hearing: Hearing | None = None
    damage: Damage | None = None
    touch: Touch | None = None
    reports: Reports | None = None
    prediction: Prediction | None = None
    memory: Memory | None = None
    suspicion: Suspicion | None = None
