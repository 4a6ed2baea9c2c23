"""The senses that an archetype can have, and the keys that each can fill."""

from typing import Annotated

import msgspec

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.senses.declaring import SenseSettings, gets
from behaviours.senses.sight_settings import Sight, Whom
from behaviours.senses.suspicion_settings import Suspicion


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
