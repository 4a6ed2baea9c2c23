"""The bases of a project's own features, which declare their settings and state as nodes do."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from msgspec import UNSET
from msgspec.structs import asdict

from behaviours.assets.problems import Problem, unknown
from behaviours.assets.reserved_names import SECTIONS
from behaviours.custom import attributes
from behaviours.custom.loading import file_of
from behaviours.engine.declaring import Param, StateField, annotations_of, read_declarations
from behaviours.engine.dice import Dice
from behaviours.keys.types import Point, checked_point
from behaviours.trace.kinds import EventKind, Mark, Stimulus
from runtime.plugins.sections import Section, section_name, settings_struct
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.entities import EntityView
from runtime.snapshots.event_kinds import BUILT_IN_KINDS
from runtime.snapshots.snapshot import Snapshot
from runtime.world.command import agent_named
from runtime.world.entities import Agent
from runtime.world.feature import Feature
from runtime.world.guarding import call_own
from runtime.world.world import World

_BOOKKEEPING = ("path", "note", "reset", "forget")  # Events that are read, and never shown.
_HOOKS = ("entered", "removed")  # With its systems, these are the calls that a world makes.


class Rule(Section, Feature):
    """The base of a project's own game rule. A section of project.json with its name switches it on.

    Its attributes are its state. They are kept in the game's state, so they are saved and recorded with that.
    """

    home: ClassVar[Literal["project", "archetype"]] = "project"
    params: ClassVar[dict[str, Param]] = {}
    state_fields: ClassVar[dict[str, StateField]] = {}
    _annotations: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        params, fields = read_declarations(cls)
        cls._annotations = cls._annotations | annotations_of(cls, params)
        for name in (*params, *fields):
            if name in ("world", "dice", "writes") or any(hasattr(base, name) for base in cls.__bases__):
                raise TypeError(f"{cls.__name__}.{name}: that name is taken by Skulk; choose another")
            delattr(cls, name)
        cls.params, cls.state_fields = cls.params | params, cls.state_fields | fields
        cls.section, is_sense = section_name(cls.__name__), cls.home == "archetype"
        doc = inspect.cleandoc(cls.__doc__ or "")
        cls.settings_type = settings_struct(cls.__name__, doc, cls.params, cls._annotations, is_sense)
        is_taken = cls.section in (*BUILT_IN_KINDS, *_BOOKKEEPING)  # Features read their own events by name.
        cls.event_kind = cls._event_kind(f"own {cls.section}" if is_taken else cls.section)
        for name, method in list(vars(cls).items()):
            if name in _HOOKS or hasattr(method, "timing"):
                setattr(cls, name, _guarded(method))

    def __init__(self, world: Snapshot) -> None:
        super().__init__(world)
        self.dice = Dice(world.seed, self.section)
        self._stored: Any = None  # Its entry in the game's state, as it last wrote or read that.
        self._given: dict[str, Any] = {}  # Its parameters, as the project sets them.
        self._has_met: set[str] | None = None  # While it is new, those that it has been told of.
        self._not_state = {*vars(self), "_not_state", *self.params}
        self._take(None)

    @classmethod
    def load_fault(cls) -> str:
        """Why a project cannot have this class, or ""."""
        if cls.section in SECTIONS:
            return f'Skulk has a field or an event called "{cls.section}" already; rename this class'
        return (
            "the world makes it, so it cannot have __init__; use state()"
            if cls.__init__ is not Rule.__init__
            else ""
        )

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return getattr(loaded.settings, cls.section) is not None

    @classmethod
    def of(cls, world: Snapshot) -> Self:
        if (found := cls.find(world)) is None:
            raise ValueError(f'{cls.__name__} is switched off: project.json has no "{cls.section}"')
        return found

    @classmethod
    def find(cls, world: Snapshot) -> Self | None:
        if found := super().find(world):
            found._touch()  # Whoever asks may change it.
        return found

    @property
    def frame(self) -> int:
        return self.world.frame

    def announce(self, text: str) -> None:
        """Logs an event of the world at large."""
        self.world.show(self.event_kind.name, str(text), None, None)
        self.world.engine.resume_turn()

    def write(self, agent: Agent | str, key: str, value: Any) -> None:
        """Writes one of an agent's keys at once, as this rule's doing."""
        agent = agent_named(self.world, agent) if isinstance(agent, str) else agent
        target = agent.declared_key(key)
        value = target.spec.type.coerce(value)
        if value != target.value or target.spec.is_trigger:
            target.set(value, self.world.log.add_for(agent.id, self.event_kind.name, f"writes {key}"))
            self.world.engine.resume_turn()

    def adopt(self) -> None:
        settings = getattr(self.world.loaded.settings, self.section)
        was, self._given = self._given, {name: getattr(settings, name) for name in self.params}
        for name, value in self._given.items():
            if name not in was or was[name] != value:  # Or it keeps any change that it has made itself.
                setattr(self, name, value)
        self._touch()

    def drop(self) -> None:
        if isinstance(self.world, World):
            others = {name: one for name, one in self._all_stored().items() if name != self.section}
            self.world.update_state(rules=others or UNSET)

    def load(self, saved: None) -> None:
        self._take(self._all_stored().get(self.section))

    def follow_game_state(self) -> None:
        if self._all_stored().get(self.section) is not self._stored:
            self.load(None)

    @classmethod
    def _event_kind(cls, name: str) -> EventKind:
        words = cls.section.replace("_", " ")
        return EventKind(name, "commands", f"{words}: {{it}}", "task", writer=f"the rule {cls.__name__}")

    def _all_stored(self) -> dict[str, Any]:
        return self.world.game_state.rules or {}

    def _take(self, stored: Any) -> None:
        """With None, it starts afresh. A field that the class has gained since has its default."""
        self._stored, self._has_met = stored, None if stored else set()
        vars(self).update(self._given)
        attributes.load_attributes(
            self, stored["state"] if stored else {}, self._not_state, self._surroundings
        )
        attributes.unshare_class_attributes(self, type(self), Sense)
        for name, field in self.state_fields.items():
            if name not in vars(self):
                setattr(self, name, attributes.own_copy(field.default, type(self)))
        self.dice.state = stored["dice"] if stored else Dice(self.world.seed, self.section).state

    def _surroundings(self) -> dict[str, object]:
        return {"self": self, "world": self.world, "dice": self.dice}

    def _touch(self) -> None:
        if isinstance(self.world, World) and self._store not in self.world.unstored:
            self.world.unstored.append(self._store)

    def _store(self) -> None:
        if self._has_met is not None:  # It may have been switched on in a world that has agents already.
            met, self._has_met = self._has_met, None
            for agent in [agent for own, agent in self.world.agents.items() if own not in met]:
                self.entered(agent)
        skipping = self._not_state.difference(attributes.changed_parameters(self, self._given))
        state, unsaveable, _ = attributes.save_attributes(self, skipping, self._surroundings)
        for name, what in unsaveable.items():
            message = f"{type(self).__name__}.{name} holds {what}, which cannot be saved or rewound"
            self.world.engine.faults.append(Problem(file_of(Path(inspect.getfile(type(self)))), (), message))
        if (stored := {"state": state, "dice": self.dice.state}) != self._stored:
            self._stored = stored
            self.world.update_state(rules=self._all_stored() | {self.section: stored})


class Sense(Rule):
    """The base of a project's own sense. An archetype has it by a section that is named after the class.

    Its parameters are each archetype's own, and its key parameters are the keys that it can fill.
    """

    home = "archetype"
    icon: ClassVar[str] = "access-point"  # A Material Design icon's name.
    verbs: ClassVar[tuple[str, str]] = "notices", "noticed"

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return True  # An agent who has it may be spawned later.

    def adopt(self) -> None:
        self._touch()

    def owners(self) -> list[tuple[Agent, Any]]:
        """Each agent that has this sense, with its settings."""
        everyone = (
            (agent, getattr(agent.bound_archetype, self.section)) for agent in self.world.agents.values()
        )
        return [(agent, settings) for agent, settings in everyone if settings]

    def notice(self, agent: Agent | str, what: EntityView | str, at: Point, /, **values: Any) -> None:
        """Logs a stimulus, which may be an entity's id, and fills the named keys with these values."""
        agent = agent_named(self.world, agent) if isinstance(agent, str) else agent
        if not isinstance(what := what.id if isinstance(what, EntityView) else what, str):
            raise TypeError(f"what it notices must be an entity or text, and not {type(what).__name__}")
        settings, world, at = getattr(agent.spec.archetype, self.section), self.world, checked_point(at)
        if settings is None:
            raise ValueError(f"{agent.id} does not have this sense")
        known = asdict(settings.writes)
        if wrong := [name for name in values if name not in known]:
            raise ValueError(unknown("key parameter", wrong[0], known))
        event = world.log.add_for(agent.id, self.event_kind.name, what, at)
        for name, value in values.items():
            kind = self.params[name].types[0]
            if kind.name == "actor":
                value = kind.coerce(value.id if isinstance(value, EntityView) else value)
            is_gone = kind.name == "actor" and value not in world.entities
            agent.fill(known[name], None if is_gone else value, event)
        if what in world.entities:
            for feature in world.features:
                feature.noticed(agent, what, at, event)
        world.engine.resume_turn()

    @classmethod
    def _event_kind(cls, name: str) -> EventKind:
        (present, past), words = cls.verbs, cls.section.replace("_", " ")
        stimulus = Stimulus(
            cls.section,
            cls.icon,
            f"{past} {{it}} at {{detail}}",
            f"{past} {{it}} at {{detail}}",
            present,
            f"{present} {{it}}",
        )
        sentence, mark = f"{present} {{it}} at {{detail}}", Mark("stimulus", "running")
        return EventKind(
            name, "senses", sentence, "running", mark, writer=words, by_sense=True, stimulus=stimulus
        )


def _guarded(method: Callable[..., None]) -> Callable[..., None]:
    @wraps(method)
    def call(rule: Rule, *arguments: Any) -> None:
        rule._touch()
        if method.__name__ == "entered" and rule._has_met is not None:
            rule._has_met.add(arguments[0].id)
        world, where = rule.world, f"{type(rule).__name__}.{method.__name__}"
        call_own(world.project, world.engine, method, where, "", partial(method, rule, *arguments))

    return call
