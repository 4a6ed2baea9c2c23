"""The sense for evidence."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number
from behaviours.expressions.functions import Function
from behaviours.keys.declarations import KeySpec
from behaviours.senses.declaring import Faults, SenseSettings, gets
from behaviours.senses.suspicion_settings import LEVELS

KINDS = "evidence_kinds"  # The kind of name.
DEATH, KNOCK_OUT, BODY = OF_THE_FALLEN = "death", "knock_out", "body"
ANY_KIND = "*"
_MOST, _FOR_A_THING = 1e6, 0.5


class EvidenceWrites(msgspec.Struct, frozen=True):
    """The keys that the sense for evidence fills."""

    kind: Annotated[
        str | None,
        gets("the kind of evidence, such as body or lamp_out", "string", name="evidence_kind"),
        labelled("Its kind"),
    ] = None
    what: Annotated[
        str | None,
        gets("the thing or the body, if that is still in the world", "actor", name="evidence"),
        labelled("Thing or body"),
    ] = None
    at: Annotated[str | None, gets("where it is", "point", name="evidence_at"), labelled("Its place")] = None
    culprit: Annotated[
        str | None, gets("who did it, if that was seen", "actor"), labelled("Who was seen doing it")
    ] = None


class Reaction(msgspec.Struct, frozen=True):
    """What noticing a kind of evidence does."""

    by: (
        Annotated[
            float,
            number(
                "What the meter gains. By default a death or a body fills it, and a thing adds 0.5.",
                "",
                0,
                _MOST,
            ),
            labelled("Raises by"),
        ]
        | None
    ) = None
    up_to: Annotated[
        str | None,
        naming(LEVELS, "It raises the meter no further than this level."),
        labelled("No higher than"),
    ] = None
    once_for: Annotated[
        Literal["agent", "team"],
        Meta(description="Whether it is still news once a team mate has noticed it."),
        labelled("Noticed once by", choices={"agent": "each agent", "team": "the whole team"}),
    ] = "agent"

    def gravity(self, kind: str) -> float:
        """What the meter gains, by which pieces of evidence are ranked too."""
        if self.by is not None:
            return self.by
        return _MOST if kind in OF_THE_FALLEN else _FOR_A_THING


class Evidence(SenseSettings, frozen=True):
    """The sense that notices deaths, bodies and things that are amiss, within the cones of its sight."""

    kinds: Annotated[
        tuple[str, ...],
        naming(KINDS, "If given, it notices only evidence of these kinds."),
        labelled("Only these kinds"),
    ] = ()
    whose: Annotated[
        Literal["friendly", "not_hostile", "any"],
        Meta(description="Whose deaths and bodies it notices."),
        labelled(
            "Deaths and bodies of",
            choices={"friendly": "friends", "not_hostile": "all but enemies", "any": "anyone"},
        ),
    ] = "not_hostile"
    reactions: Annotated[
        dict[str, Reaction | None], Meta(description='By the kind of evidence; "*" is any other kind.')
    ] = msgspec.field(default_factory=dict)
    waits_for: Annotated[
        float,
        number("How long a piece waits behind the one in its keys, before it is let go.", "s", 0, 1e6),
        labelled("Lets evidence go after"),
    ] = 120.0
    writes: EvidenceWrites = EvidenceWrites()

    def notices(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds

    def reaction_to(self, kind: str) -> Reaction:
        """A death or a knock-out with none of its own has that to a body."""
        of_body = self.reactions.get(BODY) if kind in OF_THE_FALLEN else None
        return self.reactions.get(kind) or of_body or self.reactions.get(ANY_KIND) or Reaction()

    def setting_faults(self, keys: Mapping[str, KeySpec] | None, functions: Mapping[str, Function]) -> Faults:
        if self.writes.what and self.writes.what == self.writes.culprit:
            yield ("writes", "culprit"), "that key gets the thing or the body already"


class NoticesEvidence(AddedFields):
    """An archetype's sense for evidence."""

    evidence: Evidence | None = None


def sense_of(archetype: msgspec.Struct) -> Evidence | None:
    return NoticesEvidence.of(archetype).evidence
