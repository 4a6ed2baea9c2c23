"""The settings of suspicion: its meter, its alert levels and the keys that it can fill."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import hex_colour, labelled, naming, number, only_if
from behaviours.assets.problems import quoted, unknown
from behaviours.expressions.functions import Function
from behaviours.keys.declarations import KeySpec
from behaviours.senses.declaring import Faults, SenseSettings, gets
from behaviours.senses.levels import ALERTNESS, Level, levels_of

Alarm = Literal["damage", "touch", "report"]
LEVELS = "alert_levels"  # The kind of name.
ANY_NOISE = "*"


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
