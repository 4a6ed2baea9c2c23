"""The events of trails."""

from behaviours.trace.kinds import EventKind, Mark, Stimulus


def _found(name: str, icon: str, does: str, did: str) -> EventKind:
    stimulus = Stimulus(
        "tracking",
        icon,
        f"{did} {{it}}'s trail",
        f"{did} {{it}}'s trail{{gap}}",
        f"{does} a trail",
        f"{does} the trail of {{it}}",
    )
    sentence, mark = f"{does} {{it}}'s trail at {{detail}}", Mark("stimulus", "service")
    return EventKind(
        name, "senses", sentence, "running", mark, writer="tracking", by_sense=True, stimulus=stimulus
    )


EVENTS = (
    _found("smelt_trail", "scent", "smells", "smelt"),
    _found("saw_trail", "shoe-print", "sees", "saw"),
    EventKind("lost_trail", "moves", "loses {it}'s trail", "failure", Mark("loss", "dim"), gives_reason=True),
    EventKind("trail_ended", "moves", "has followed the trail to {it}", "success"),
    EventKind("trail_marks", "", "marks are left", without_detail="all marks are cleared"),
    EventKind("found_mark", "", "finds a mark of {it} from frame {detail}"),
    EventKind("knows_trail", "", "knows of {it}", without_detail="forgets {it}", keeps="known_trails"),
)
