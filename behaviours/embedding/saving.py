"""A runner's whole state as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import msgspec

from behaviours.assets.files import FORMAT, Document, check_format
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.embedding.agents import Agent
from behaviours.embedding.loading import Tree
from behaviours.engine.clock import NEVER
from behaviours.engine.plan import TreePlan

if TYPE_CHECKING:
    from behaviours.embedding.runner import Runner

_NAME = "saved state"


class _SavedTree(msgspec.Struct):
    """A tree as it then was. Its nodes' state makes sense in no other revision."""

    fields: Document
    documents: dict[str, Document]


class _SavedAgent(msgspec.Struct):
    id: str
    tree: Annotated[int, msgspec.Meta(ge=0)]  # Among `revisions`.
    team: str
    has_host: bool


class _Saved(msgspec.Struct):
    """A runner's whole saved state."""

    format: int
    seed: int
    owed: float
    revisions: list[_SavedTree]
    agents: list[_SavedAgent]  # In the order of their turns.
    trees: dict[str, Any]
    extensions: dict[str, Any]


class _Placed(NamedTuple):
    """One of a saved state's agents, with all that it needs."""

    saved: _SavedAgent
    taken: Tree
    then: Tree | None  # The revision that it was running, unless that no longer builds.
    host: Any


def save(runner: Runner) -> Document:
    engine, latest = runner._engine, runner._revisions.latest
    used = {
        tree: index for index, tree in enumerate(dict.fromkeys(one._tree for one in runner.agents.values()))
    }
    agents = [
        _SavedAgent(own, used[one._tree], one._mind.team, engine.hosts[own] is not None)
        for own, one in runner.agents.items()
    ]
    revisions = [_SavedTree(tree.fields, latest[tree].documents) for tree in used]
    outline = msgspec.to_builtins(_Saved(FORMAT, engine.seed, runner._owed, revisions, agents, {}, {}))
    extensions = {one.name: one.save() for one in runner.extensions if one.name}
    return dict(outline) | {"trees": engine.save(), "extensions": extensions}


class Restoring:
    """The restoring of one state. Making one checks the state, and `run` changes the runner or nothing."""

    def __init__(
        self, runner: Runner, state: Document, trees: Iterable[Tree], hosts: Mapping[str, Any]
    ) -> None:
        self._runner = runner
        self._handles = dict(runner.agents)
        self._hosts = runner._engine.hosts | dict(hosts)
        self._old_hosts = dict(runner._engine.hosts)
        self._warnings: list[Problem] = []
        for tree in trees:
            runner._revisions.take(tree)
        self._saved = _read(state)
        self._placed = self._place(self._saved, self._hosts)

    def run(self) -> list[Problem]:
        """Returns warnings."""
        before = _read(save(self._runner))
        try:
            self._put(self._saved, self._placed)
        except (BadInput, LookupError, TypeError, ValueError, AttributeError) as error:
            self._put(before, self._place(before, self._old_hosts))
            if isinstance(error, BadInput):
                raise
            raise BadInput(Problem(_NAME, (), f"it is damaged ({type(error).__name__}: {error})")) from None
        return self._warnings

    def _place(self, saved: _Saved, hosts: Mapping[str, Any]) -> list[_Placed]:
        report, placed = Report(), dict[str, _Placed]()
        found: dict[tuple[int, Tree | None], tuple[Tree, Tree | None] | None] = {}
        for index, one in enumerate(saved.agents):
            if one.id in placed or one.tree >= len(saved.revisions):
                raise BadInput(Problem(_NAME, ("agents", index), "it is damaged"))
            own = self._handles[one.id]._tree if one.id in self._handles else None
            if (one.tree, own) not in found:
                found[one.tree, own] = self._tree_for(saved.revisions[one.tree], own)
            if (trees := found[one.tree, own]) is None:
                what = quoted(saved.revisions[one.tree].fields)
                report.error(_NAME, ("revisions", one.tree), f"this runner has no {what}; give it in `trees`")
            elif one.has_host and one.id not in hosts:
                message = f"this runner has no agent {quoted(one.id)}; give its host in `hosts`"
                report.error(_NAME, ("agents", index), message)
            else:
                placed[one.id] = _Placed(one, *trees, hosts.get(one.id))
        report.raise_errors()
        return list(placed.values())

    def _tree_for(self, saved: _SavedTree, own: Tree | None) -> tuple[Tree, Tree | None] | None:
        latest, wanted = self._runner._revisions.latest, msgspec.json.encode(saved.fields, order="sorted")
        fitting = (
            one for one in (own, *latest) if one and msgspec.json.encode(one.fields, order="sorted") == wanted
        )
        if (taken := next(fitting, None)) is None:
            if (made := self._runner._tree_with(saved.fields)) is None:
                return None
            taken = self._runner._revisions.take(made)
        if latest[taken].documents == saved.documents:
            return taken, latest[taken]
        try:
            return taken, latest[taken].rebuilt(saved.documents)
        except BadInput as error:
            message = (
                f"{taken._plan.name} starts again, since it no longer builds as it was: {error.problems[0]}"
            )
            self._warnings.append(Problem(_NAME, (), message, "warning"))
            return taken, None

    def _put(self, saved: _Saved, placed: list[_Placed]) -> None:
        runner, engine, latest = self._runner, self._runner._engine, self._runner._revisions.latest
        wanted = {one.saved.id: one for one in placed}
        for agent in list(runner.agents.values()):  # One that has the same tree keeps its nodes.
            one, mind = wanted.get(agent.id), agent._mind
            is_same = one and (one.taken, one.saved.team) == (agent._tree, mind.team)
            if not (
                one
                and is_same
                and one.host is engine.hosts[agent.id]
                and _plan_of(one, latest).same_as(mind.plan)
            ):
                engine.forget(mind)
                runner._leave(agent)
        engine.seed = saved.seed
        for own, one in wanted.items():
            if own not in runner.agents:
                runner._enter(
                    own, one.taken, _plan_of(one, latest), one.host, one.saved.team, self._handles.get(own)
                )
        self._order([runner.agents[own] for own in wanted])
        minds = {
            own: _mind_of(saved.trees["minds"][own], one, saved.trees["frame"]) for own, one in wanted.items()
        }
        engine.load(saved.trees | {"minds": minds})
        runner._owed = saved.owed
        for extension in runner.extensions:
            for own, one in wanted.items():
                extension.restoring(runner.agents[own], one.then or latest[one.taken])
            if extension.name:
                extension.load(saved.extensions.get(extension.name))
        for own, one in wanted.items():
            if one.then and one.then is not latest[one.taken]:
                cause = engine.log.add_for(own, "revise", one.taken._plan.name)
                runner._change_tree(runner.agents[own], latest[one.taken], cause)

    def _order(self, agents: list[Agent]) -> None:
        engine = self._runner._engine
        for agent in agents:
            engine.schedule(agent._mind, NEVER)
        indices = sorted(engine.minds)
        engine.minds.clear()
        self._runner._agents.clear()
        for index, agent in zip(indices, agents, strict=True):
            agent._mind.index, engine.minds[index] = index, agent._mind
            self._runner._agents[agent.id] = agent


def _read(state: Document) -> _Saved:
    if not isinstance(state, dict):
        raise BadInput(Problem(_NAME, (), f"expected what `Runner.save` gave, got {quoted(state)}"))
    check_format(state, _NAME)
    try:
        return msgspec.convert(state, _Saved)
    except msgspec.ValidationError as error:
        raise BadInput(Problem(_NAME, (), f"it is not a runner's, or is damaged: {error}")) from None


def _plan_of(one: _Placed, latest: Mapping[Tree, Tree]) -> TreePlan:
    return (one.then or latest[one.taken])._plan


def _mind_of(saved: Document, one: _Placed, frame: int) -> Document:
    """One whose tree no longer builds keeps its keys, with no holds on them, and starts again."""
    if one.then:
        return saved
    keys = {
        label: [more[2] if more and more[1] else value, written]
        for label, (value, written, *more) in saved["keys"].items()
    }
    return saved | {"keys": keys, "parts": {}, "idle": False, "due": frame, "watching": []}
