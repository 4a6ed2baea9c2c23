"""Using a thing."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours import Actor, Key, key_param, param, state
from behaviours.assets.library import Library
from behaviours.bodies.tasks import PACE
from behaviours.engine.clock import FRAMES_A_SECOND, NEVER, frames
from behaviours.engine.node import RUNNING, SUCCESS, Composite, Step
from behaviours.keys.declarations import KeySpec
from runtime.features.things.assets import THING
from runtime.features.things.compiling import ITSELF
from runtime.features.things.finding import RADIUS, TAG, USE, find_thing, search_phrase
from runtime.features.things.functions import NEWS
from runtime.features.things.rules import choose_use, holders_subject
from runtime.features.things.systems import Things
from runtime.features.things.using import Job
from runtime.names.naming import values_at
from runtime.world.body_task import BodyTask


class UseThing(BodyTask, Composite):
    """Finds a thing, reserves a slot, walks there and uses it. However it ends, the slot is freed.

    It fails, with the reason, if nothing can be used, or if the use is refused or ended on the way.
    """

    icon = "gesture-tap"
    search_words = (
        "use, interact, smart object, open, door, pull, lever, ring, bell, sit, sleep, hide, light, lamp"
    )
    child_count = (0, 0)  # The compiler gives it the trees that uses name.
    subtrees_from = THING.folder

    thing: Actor | None = param(
        None, doc="Which one, as from a query. With none, the nearest that it can use."
    )
    tag: str = TAG
    use: str = USE
    radius: float = RADIUS
    pace: float = PACE
    stay: float | None = param(
        None,
        doc="For a use such as sitting. With none, until it is aborted.",
        unit="s",
        minimum=0,
        title="Stays for",
    )
    wait: float = param(
        0.0,
        doc="How long it waits if all the slots are taken.",
        unit="s",
        minimum=0,
        title="Waits for a slot",
    )
    into: Key | None = key_param(
        doc="A key that gets the thing.", types=("actor",), writes=True, optional=True, title="Put thing in"
    )
    news: Key
    until: int | None = state(None)  # The frame at which it stops waiting, or staying.
    doing: str = state("")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return search_phrase(text)

    @classmethod
    def hidden_keys(cls, values: Mapping[str, Any]) -> dict[str, KeySpec]:
        return {"news": NEWS}

    @classmethod
    def subtrees(cls, library: Library, values: Mapping[str, Any]) -> list[str]:
        path = "uses", values.get("use") or "*", "tree"

        def find() -> list[str]:
            kinds = (library.documents.get(file, {}) for file in library.files(THING.folder))
            named = {name for kind in kinds for _, name in values_at(kind, path) if isinstance(name, str)}
            return sorted(name for name in named if library.has("trees", name))

        return library.once((cls, path), find)

    def initialise(self) -> None:
        self.until, self.doing = None, ""

    def update(self) -> Status:
        things = Things.find(self.agent.world)
        job = things.job_of(self.agent.id, self.plan.address) if things else None
        if things is None or (job is None and self.doing not in ("", "waiting")):
            return self.fail("the level has no usable things" if things is None else "its use has been ended")
        status = self._carry_on(things, job) if job else self._choose(things)
        self.mind.log.writer = self.plan.address
        return status

    def terminate(self, new_status: Status) -> None:
        self.abort_children()
        things = Things.find(self.agent.world)
        if things and (job := things.job_of(self.agent.id, self.plan.address)):
            things.release(job)
            self.mind.log.turn_to(self.agent.id)

    def progress(self) -> str:
        left = (
            ""
            if self.until is None
            else f", {max(0, self.until - self.mind_view.now) / FRAMES_A_SECOND:.1f} s"
        )
        return self.doing + left

    def _choose(self, things: Things) -> Status:
        agent = self.agent
        if self.thing is None and "thing" in self.plan.bound:
            return self.fail("its thing is unset")
        found = find_thing(agent, self.thing, self.tag, self.use, self.radius)
        if found.thing is None:
            self.until = self.frame + frames(self.wait) if self.until is None else self.until
            if not found.taken or self.frame >= self.until:
                return self.fail(found.reason)
            for own in found.taken:
                things.watch(agent, holders_subject(own))
            self.doing = "waiting"
            return self.sleep(self.until)
        use, _ = choose_use(agent, found.thing, self.use)
        assert use is not None
        job = things.reserve(agent, found.thing, use, self.plan.address, self._began)
        self.until, self.doing = None, f"going to {job.thing}"
        if self.into:
            self.into.set(job.thing)
        self.take("move")
        agent.world.movement.go_to(agent, *things.way_to(job), False, self.pace)
        return self._carry_on(things, job)

    def _carry_on(self, things: Things, job: Job) -> Status:
        if job.stage == "reserved":
            if (walk := self.result_of("move")) is not SUCCESS:
                return walk
            cause, self.because = self.because, None
            self.withdraw()
            if reason := things.begin(job, cause):
                return self._give_up(job, reason)
            self.doing = f"using {job.thing}"
        if job.stage == "using":
            if self.frame < (job.ends or 0):
                return self.sleep(job.ends or 0)
            if (ran := self._run_tree(things, job)) is not SUCCESS:
                return ran
            if job.stage == "using":
                if reason := things.finish(job):
                    return self._give_up(job, reason)
                self.until = None if self.stay is None else self.frame + frames(self.stay)
        if job.failure:
            return self._give_up(job, job.failure)
        if job.stage == "staying" and (self.until is None or self.frame < self.until):
            return self.sleep(NEVER if self.until is None else self.until)
        self.because = job.event
        return SUCCESS

    def _give_up(self, job: Job, reason: str) -> Status:
        self.because = job.event
        return self.fail(f"it cannot use {job.thing}: {reason}")

    def _run_tree(self, things: Things, job: Job) -> Status:
        if (name := things.parts_of(job)[1].fields.tree) is None:
            return SUCCESS
        step: Step | None = next((one for one in self.steps if one.node.plan.values["tree"] == name), None)
        if step is None:
            return self._give_up(job, f"its tree {name} cannot be run from inside itself")
        if step.node.status is RUNNING:
            status = step.resume()
        else:
            spec = step.node.plan.children[0].scope.get(ITSELF.label)
            if spec and spec.type == ITSELF.type:
                self.mind.keys[spec.label].set(job.thing)
            status = step.enter()
        if status is RUNNING:
            return self.sleep()
        return status if status is SUCCESS else self._give_up(job, f"its tree {name} failed")
