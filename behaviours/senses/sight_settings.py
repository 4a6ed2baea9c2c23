"""The settings of sight: its cones, and the keys that it can fill."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.expressions.functions import Function
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.projects.attitudes import Attitude
from behaviours.senses.choosing import compile_score
from behaviours.senses.declaring import Faults, SenseSettings, gets

_WHOM = {"hostile": "enemies", "neutral": "neutrals and things", "friendly": "friends", "any": "anyone"}
Whom = Annotated[
    Literal[Attitude, "any"], Meta(description="Whom it notices."), labelled("Notices", choices=_WHOM)
]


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
    def table(self) -> Any:
        """A table of cones that has only this agent's row."""
        import numpy as np  # Only the kernels want this, and a game should not wait for numpy.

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
