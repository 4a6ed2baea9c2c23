"""The senses that an archetype can have, and the keys that each can fill."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import number
from runtime.features.senses.columns import ALERTNESS
from runtime.plugins.fields import AddedFields
from runtime.plugins.senses import SenseSettings, gets
from runtime.project.settings import Attitude

Whom = Annotated[Literal[Attitude, "any"], Meta(description="Whom it notices.")]
Alarm = Literal["damage", "touch", "report"]


class SightWrites(msgspec.Struct, frozen=True):
    """The keys that sight fills."""

    seen: Annotated[str | None, gets("whom it sees, and null when it is lost", "actor")] = None
    last_seen: Annotated[str | None, gets("the latest place where it was seen", "point")] = None


class Sight(SenseSettings, frozen=True):
    """The sense that notices others within a cone of view."""

    writes_often = True

    range: Annotated[float, number("How far away it notices someone.", "m", 0, 4096)] = 8.0
    lose_range: Annotated[float, number("How far away it keeps them in sight.", "m", 0, 4096)] | None = None
    half_angle: Annotated[float, number("The cone's width to each side.", "°", 0, 180)] = 45.0
    near_range: (
        Annotated[float, number("Where its near zone ends and its far zone begins.", "m", 0, 4096)] | None
    ) = None
    far_sees_crouching: Annotated[
        bool, Meta(description="Whether it notices one who crouches in its far zone.")
    ] = True
    interval: Annotated[float, number("Time between looks.", "s", 0, 3600)] = 0.1
    attitude: Whom = "hostile"
    tags: Annotated[tuple[str, ...], Meta(description="If given, it notices only those with one.")] = ()
    writes: SightWrites = SightWrites()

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


class HearingWrites(msgspec.Struct, frozen=True):
    """The keys that hearing fills."""

    heard_at: Annotated[str | None, gets("the place of the latest noise", "point")] = None
    kind: Annotated[str | None, gets("the kind of the latest noise", "string")] = None


class Hearing(SenseSettings, frozen=True):
    """The sense that notices noises."""

    range: Annotated[float, number("How far away it hears the loudest noise.", "m", 0, 4096)] = 15.0
    through_walls: Annotated[
        float, number("The share of a noise's reach that is left behind a wall.", "×", 0, 1)
    ] = 1.0
    kinds: Annotated[tuple[str, ...], Meta(description="If given, it hears only noises of these kinds.")] = ()
    writes: HearingWrites = HearingWrites()

    def notices(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds


class DamageWrites(msgspec.Struct, frozen=True):
    """The keys that are filled when the agent is hurt."""

    hurt_by: Annotated[str | None, gets("who hurt it", "actor")] = None
    hurt_from: Annotated[str | None, gets("where the harm came from", "point")] = None
    amount: Annotated[str | None, gets("how much health it lost", "float")] = None


class Damage(SenseSettings, frozen=True):
    """The sense that notices being hurt, and by whom."""

    least: Annotated[float, number("It does not notice less harm than this.", "", 0, 1e9)] = 0.0
    writes: DamageWrites = DamageWrites()


class TouchWrites(msgspec.Struct, frozen=True):
    """The keys that touch fills."""

    touching: Annotated[str | None, gets("whom it touches, and null when they part", "actor")] = None
    touched_at: Annotated[str | None, gets("where that one was", "point")] = None


class Touch(SenseSettings, frozen=True):
    """The sense that notices contact with another body."""

    reach: Annotated[float, number("The widest gap between two bodies that counts.", "m", 0, 8)] = 0.1
    attitude: Whom = "hostile"
    writes: TouchWrites = TouchWrites()


class ReportWrites(msgspec.Struct, frozen=True):
    """The keys that a team mate's report fills."""

    about: Annotated[str | None, gets("whom the report is about", "actor")] = None
    reported_at: Annotated[str | None, gets("the place that it gives", "point")] = None
    told_by: Annotated[str | None, gets("who made it", "actor")] = None


class Reports(SenseSettings, frozen=True):
    """The sense that receives team mates' reports."""

    range: Annotated[float, number("From how far a team mate's report reaches it.", "m", 0, 4096)] = 20.0
    writes: ReportWrites = ReportWrites()


class PredictionWrites(msgspec.Struct, frozen=True):
    """The key that prediction fills."""

    predicted_at: Annotated[str | None, gets("where one that it has lost sight of should be", "point")] = None


class Prediction(SenseSettings, frozen=True):
    """The sense that guesses where someone has gone once they are out of sight."""

    seconds: Annotated[float, number("How far ahead it guesses.", "s", 0, 60)] = 1.0
    writes: PredictionWrites = PredictionWrites()


class MemoryWrites(msgspec.Struct, frozen=True):
    """The keys that memory fills."""

    enemy: Annotated[
        str | None, gets("the enemy that it last noticed, and null once all are forgotten", "actor")
    ] = None
    enemy_at: Annotated[str | None, gets("where that one was, and null once all are forgotten", "point")] = (
        None
    )


class Memory(SenseSettings, frozen=True):
    """An agent's memory of the enemies that its senses have noticed."""

    writes_often = True

    seconds: Annotated[
        float, number("How long it remembers an enemy that any sense noticed.", "s", 0, 1e6)
    ] = 20.0
    writes: MemoryWrites = MemoryWrites()


class SuspicionWrites(msgspec.Struct, frozen=True):
    """The keys that suspicion fills."""

    level: Annotated[str | None, gets("the meter, in steps of 0.1", "float")] = None
    state: Annotated[
        str | None, gets("its first, second or third choice: idle, suspicious, alert", "enum", ALERTNESS)
    ] = None


class Suspicion(SenseSettings, frozen=True):
    """A meter that rises while an agent sees someone, and takes it from idle to suspicious to alert."""

    writes_often = True

    rise: Annotated[float, number("What it gains while it sees someone in its near zone.", "/s", 0, 1e6)] = (
        1.0
    )
    far_rate: Annotated[float, number("The share of that in its far zone.", "×", 0, 1)] = 0.5
    decay: Annotated[float, number("What it loses while it sees no one.", "/s", 0, 1e6)] = 0.25
    alert_at: Annotated[float, number("The level that makes it alert.", "", 0.01, 1e6)] = 2.0
    calm_after: Annotated[float, number("How long it stays alert with no one in sight.", "s", 0.1, 1e6)] = (
        20.0
    )
    alerted_by: Annotated[
        tuple[Alarm, ...], Meta(description="Which of damage, touch and report alert it at once.")
    ] = get_args(Alarm)
    writes: SuspicionWrites = SuspicionWrites()


class Senses(AddedFields):
    """An archetype's senses, and the noise that it makes."""

    sprint_noise: Annotated[float, number("How far its footsteps carry when it sprints.", "m", 0, 4096)] = 5.0
    sight: Sight | None = None
    hearing: Hearing | None = None
    damage: Damage | None = None
    touch: Touch | None = None
    reports: Reports | None = None
    prediction: Prediction | None = None
    memory: Memory | None = None
    suspicion: Suspicion | None = None
