"""The events of the senses."""

from behaviours.trace.kinds import EventKind, Mark, Stimulus

FOOTSTEPS = "footsteps"  # The kind of noise that walking makes.
LATCH = "latch"  # And that doors make.
SMALL_TALK = "small_talk"  # And that a line makes, unless it is given another.
_NOTICED, _INDIRECT, _LOST = Mark("stimulus", "running"), Mark("stimulus", "service"), Mark("loss", "dim")
_WRITERS = {"damage": "damage sense", "reports": "sense for reports"}


def _noticed(name: str, sentence: str, colour: str, mark: Mark | None, stimulus: Stimulus) -> EventKind:
    writer = _WRITERS.get(stimulus.sense, stimulus.sense)
    return EventKind(name, "senses", sentence, colour, mark, writer=writer, by_sense=True, stimulus=stimulus)


EVENTS = (
    _noticed(
        "saw",
        "sees {it}",
        "running",
        _NOTICED,
        Stimulus("sight", "eye-outline", "saw {it}", "saw {it}{gap}", "sees", "spots {it}"),
    ),
    _noticed(
        "lost",
        "loses sight of {it}",
        "running",
        _LOST,
        Stimulus("sight", "eye-off-outline", "lost {it}", "", "loses sight", "loses sight of {it}"),
    ),
    _noticed(
        "heard",
        "hears the {it} at {detail}",
        "running",
        _INDIRECT,
        Stimulus("hearing", "ear-hearing", "{it} at {detail}", "", "hears", "hears {it}"),
    ),
    _noticed(
        "felt",
        "feels harm from {detail}",
        "running",
        Mark("stimulus", "failure"),
        Stimulus("damage", "water", "hurt from {detail}", "", "is hurt", "feels harm from {it}"),
    ),
    _noticed(
        "touched",
        "touches {it}",
        "running",
        _NOTICED,
        Stimulus("touch", "gesture-tap", "touched {it}", "touched {it}", "touches", "touches {it}"),
    ),
    _noticed(
        "parted",
        "stops touching {it}",
        "dim",
        None,
        Stimulus("touch", "gesture-tap", "parted from {it}", "stopped touching {it}"),
    ),
    _noticed(
        "told",
        "is told by {it} of {detail}",
        "running",
        _INDIRECT,
        Stimulus(
            "reports",
            "radio-handheld",
            "told by {it} of {detail}",
            "was told by {it} of {detail}",
            "is told",
            "is told by {it}",
        ),
    ),
    _noticed(
        "predicted",
        "guesses that {it} is making for {detail}",
        "running",
        None,
        Stimulus(
            "prediction",
            "crystal-ball",
            "expects {it} at {detail}",
            "guessed that {it} is making for {detail}",
            "predicts",
        ),
    ),
    _noticed(
        "forgot",
        "forgets {it}",
        "dim",
        _LOST,
        Stimulus("memory", "head-remove-outline", "forgot {it}", "", "forgets", "forgets {it}"),
    ),
    EventKind("mood", "senses", "becomes {it}", "running", writer="suspicion", by_sense=True),
    EventKind("stirred", "senses", "its suspicion is changed by {it}", writer="suspicion", by_sense=True),
    EventKind(
        "sighted",
        "senses",
        "has {it} in sight",
        without_detail="no longer has {it} in sight",
        writer="sight",
        by_sense=True,
        keeps="in_sight",
    ),
    EventKind(
        "most_visible",
        "senses",
        "grows suspicious of {it} faster than of its target",
        without_detail="no longer grows suspicious of {it} faster than of its target",
        writer="sight",
        by_sense=True,
        keeps="most_visible",
    ),
    EventKind("scored", "", "scores those in sight", writer="sight", by_sense=True),
    EventKind(
        "unusable",
        "senses",
        "cannot use the key of its {it}",
        "failure",
        Mark("fault", "failure"),
        gives_reason=True,
    ),
    EventKind(
        "disabled",
        "senses",
        "has its senses turned off by the game",
        without_detail="has its senses turned on again",
        keeps="disabled",
    ),
    EventKind("drowned", "senses", "misses the {it} at {detail} under a louder noise"),
    EventKind("noise", "senses", "a noise is made: {it}"),
    EventKind("report", "senses", "{it} tells its team"),
)
