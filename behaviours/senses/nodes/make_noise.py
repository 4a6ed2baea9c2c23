"""Being heard."""

from py_trees.common import Status

from behaviours.bodies.tasks import BodyTask
from behaviours.engine.declaring import param
from behaviours.senses.hearing import SHOUT, make_noise


class MakeNoise(BodyTask):
    """Makes a noise where the agent stands, and succeeds at once."""

    icon = "bullhorn"
    search_words = "shout, noise, sound, yell, whistle, scream, bark, say, play sound, distract, alarm"
    label = "{noise_kind}, {loudness}"

    loudness: float = param(8.0, doc="How far it carries.", unit="m", minimum=0, title="Heard from")
    noise_kind: str = param(
        SHOUT, doc="What listeners are told it is.", title="Kind of noise", among="noises"
    )

    def update(self) -> Status:
        agent = self.agent
        make_noise(agent.world, agent.at, self.loudness, self.noise_kind, self._began, agent.id)
        agent.world.log.turn_to(agent.id)
        return Status.SUCCESS
