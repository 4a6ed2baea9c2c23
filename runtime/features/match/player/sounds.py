"""What the end of a round sounds like."""

from behaviours.engine.events import Event
from runtime.player.sound.effects import Cue, Sounds
from runtime.world.world import World


class MatchSounds(Sounds):
    """The cues for a round's end, and for a match that a bot has won."""

    priority = 1

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        if event.kind == "outcome" and event.subject.startswith("won by bot "):
            return Cue("lost")
        return Cue("mission") if event.kind == "round" else None
