"""The inspector's forms for a scenario's set-up, agents, stubs, inputs and expectations."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.assets.wording import titled
from behaviours.trees.catalog import part_title
from behaviours.trees.states import is_transition
from runtime.debugging.outline import outline_of, own_id, phrase
from runtime.names.id_renaming import follow_scenario_id
from runtime.scenarios.assets import SCENARIO, level_file_of
from runtime.scenarios.company import Company
from runtime.scenarios.document import (
    ORDERS,
    ExpectationFields,
    ScenarioFile,
    StepTiming,
    StubFields,
    Timing,
    When,
)
from runtime.scenarios.fact_types import fact_types
from runtime.scenarios.inputs import inputs_among, stored_types
from runtime.scenarios.mentions import placed_in
from runtime.scenarios.part_facts import PartFact
from runtime.scenarios.stubbing import swappable
from runtime.scenarios.support import supports
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.scenario_rows import fact_at, row_at
from studio.documents.selection import Subject
from studio.editors.scenario import suggestions
from studio.editors.scenario.commands import with_ids_written
from studio.editors.scenario.reading import staged
from studio.inspector.agent_forms import placement_form
from studio.inspector.declarations import AssetForm
from studio.inspector.document_fields import Fields
from studio.inspector.names import name_picker, value_editor
from studio.inspector.rows import Button, Editor, Form, Row, choice, list_of, worded_choice
from studio.panels.context import Context

GROUP_ICONS = {"agents": "account", "stubs": "dots-horizontal-circle-outline", "inputs": "gesture-tap"}
_WHEN = {
    "eventually": "It holds at some time.",
    "always": "It holds in every frame.",
    "never": "It holds in no frame.",
    "in_order": "Each step holds in its turn.",
    "exactly": "The steps come in turn, and nothing else happens to their nodes and keys.",
}
_AS_TYPED = {
    "tiles": "Each is [column, row, character].",
    "before": "Each is a file, a place in it, and the value that was there.",
}
_INDENT = "\N{EN SPACE}"
_IN_A_ROOM = ("an empty room",)  # As a choice of level.


def input_title(kind: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r" \1", kind).capitalize()


def scenario_form(context: Context, file: str, row: Place) -> Form:
    workspace, place = context.workspace, row[:2]
    stage = staged(workspace.project, file)[0]
    if stage is None or len(place) < 2 or not isinstance(value_at(workspace.document(file), place), dict):
        return _set_up_form(Fields(workspace, file, ()))
    fields = Fields(workspace, file, place)
    if place[0] == "agents":
        return _agent_form(context, fields, stage.company)
    if place[0] == "stubs":
        return _stub_form(fields)
    if place[0] == "inputs":
        return _input_form(context, fields, stage.company)
    return _expectation_form(context, fields, fact_at(row), stage.company)


def _put(fields: Fields, title: str, **values: Any) -> None:
    """Changes several fields in one step."""
    workspace = fields.workspace
    whole = {name: value for name, value in (fields.own | values).items() if value is not ABSENT}
    scenario = with_value(workspace.document(fields.file), fields.place, whole)
    workspace.edit(title, with_ids_written(workspace.project, fields.file, scenario))


def _set_up_form(fields: Fields) -> Form:
    def move_to(level: Any) -> None:
        room, level = ([16, 12], ABSENT) if level == _IN_A_ROOM else (ABSENT, level)
        _put(fields, "Change level", level=level, room=room, only=ABSENT)

    names, is_room = fields.workspace.project.library.names("levels"), fields.own.get("room") is not None
    places = Editor("choice", options=(*((name, name) for name in names), (_IN_A_ROOM[0], _IN_A_ROOM)))
    level = _IN_A_ROOM if is_room else fields.own.get("level") or "the start level"
    rows = [
        replace(row, editor=replace(row.editor, wide=True))
        for row in fields.rows(ScenarioFile, ["description"])
    ]
    rows.append(Row(("level",), "Level", places, level, move_to, "Where it runs."))
    if is_room:
        rows.append(
            fields.row("room", Editor("point", least=1, most=256), None, "Its width and height.", False)
        )
    else:
        level_file = level_file_of(fields.workspace.project, fields.own)
        agents = list_of(name_picker(fields.workspace.project, level_file, "agents"))
        [only] = fields.rows(ScenarioFile, ["only"], {"only": agents})
        rows.append(replace(only, commit=lambda ids: fields.set("only", ids or ABSENT)))
    rows += fields.rows(ScenarioFile, ["seconds", "seed"])
    return Form(asset_name(fields.file), SCENARIO.icon, "accent", "A scenario: a test of the AI.", rows)


def _agent_form(context: Context, fields: Fields, company: Company) -> Form:
    placed = company.level.agents.get(str(fields.own.get("id")))
    beneath = value_at(company.level.document, placed.place) if placed else {}
    form = placement_form(context, fields.file, fields.place, beneath)
    changes: dict[Place, dict[str, Any]] = {
        (*fields.place, "patrol"): {"editor": choice(company.level.patrols, nullable=True)}
    }
    if not placed and isinstance(fields.own.get("id"), str):
        changes[*fields.place, "id"] = {"commit": partial(_rename_agent, fields, company)}
    rows = [replace(row, **changes.get(row.place, {})) for row in form.rows]
    summary = "The level's agent, changed for this scenario." if placed else "An agent of this scenario only."
    return replace(form, summary=summary, rows=rows)


def _rename_agent(fields: Fields, company: Company, new: str) -> None:
    """All through the scenario, unless the old id is a duplicate's."""
    scenario, old = fields.workspace.document(fields.file), fields.own["id"]
    if not new or new in company.entities:
        raise ValueError("Type an id that nothing else in the scenario has.")
    if sum(agent.get("id") == old for _, agent in placed_in(scenario)) > 1:
        fields.set("id", new)
    else:
        fields.workspace.edit(
            f"Rename {old}", follow_scenario_id(fields.workspace.project, fields.file, old, new)
        )


def _stub_form(fields: Fields) -> Form:
    project = fields.workspace.project

    def tasks(tree: object) -> dict[str, Document]:
        return swappable(project, project.documents.get(project.library.file("trees", str(tree)), {}))

    def choose_tree(tree: str) -> None:
        _put(fields, "Change tree", tree=tree, node=next(iter(tasks(tree)), ""))

    titles = {own: part_title(part, project.catalog) for own, part in tasks(fields.own.get("tree")).items()}
    uses = Counter(titles.values())
    options = tuple((f"{title} [{own}]" if uses[title] > 1 else title, own) for own, title in titles.items())
    tree, node, *others = fields.rows(StubFields)
    node = replace(
        node,
        editor=Editor("choice", options=options),
        commit=lambda own: _put(fields, "Change node", node=own),
    )
    summary = "Stands in for a task or a subtree, which keeps its decorators."
    return Form(
        "Stub", GROUP_ICONS["stubs"], "task", summary, [replace(tree, commit=choose_tree), node, *others]
    )


def _input_form(context: Context, fields: Fields, company: Company) -> Form:
    def retype(kind: str) -> None:
        if kind == fields.own.get("type"):
            return
        made = suggestions.new_input(kind, fields.workspace.project, company, fields.own.get("agent"))
        _put(fields, "Change input", **dict.fromkeys(fields.own.keys() - {"time"}, ABSENT) | made)

    kind = stored_types(fields.workspace.project).get(str(fields.own.get("type")))
    names = dict.fromkeys((*inputs_among(company), *([str(fields.own["type"])] if kind else [])))
    kinds = Editor("choice", options=tuple((input_title(name), name) for name in names))
    rows = [*fields.rows(Timing), Row((*fields.place, "type"), "Type", kinds, fields.own.get("type"), retype)]
    if kind:
        rows += _own_rows(context, fields, kind, company)
    summary = (kind.__doc__ or "").partition("\n")[0].replace("`", "") if kind else "Choose its type."
    return Form("Input", GROUP_ICONS["inputs"], "task", summary, rows)


def _expectation_form(context: Context, fields: Fields, step: int, company: Company) -> Form:
    """With one of its facts."""
    facts, when = fields.own.get("that"), fields.own.get("when", "eventually")
    facts = facts if isinstance(facts, list) else []
    step = min(step, len(facts) - 1)

    def change(title: str, changed: list[Any], selected: int) -> None:
        _put(fields, title, that=changed)
        context.selection.inspect(Subject(fields.file, row_at((*fields.place, "that", selected))))

    def add() -> None:
        new = (
            facts[step]
            if facts
            else suggestions.new_fact("node", company, suggestions.likely_agent(company, None))
        )
        change("Add fact", [*facts[: step + 1], new, *facts[step + 1 :]], step + 1)

    def choose_when(new: str) -> None:
        """Only the steps of an exact order have times."""
        untimed = [with_value(one, ("time",), ABSENT) if new != "exactly" else one for one in facts]
        invariant = fields.own.get("invariant", ABSENT) if new in ("always", "never") else ABSENT
        _put(fields, "Change when", when=new, that=untimed, invariant=invariant)

    whens = Editor("choice", options=tuple((one.replace("_", " this "), one) for one in get_args(When)))
    more = Button(
        "plus", "Add a step after this" if when in ORDERS else "Add a fact that goes with this", add
    )
    row = fields.row("when", whens, "eventually", _WHEN.get(str(when), ""))
    rows = [replace(row, button=more, commit=choose_when)]
    if facts:
        about, *others = _fact_rows(context, replace(fields, place=(*fields.place, "that", step)), company)
        remove = partial(change, "Remove fact", [*facts[:step], *facts[step + 1 :]], max(0, step - 1))
        rows += [
            replace(about, button=Button("close", "Remove this fact", remove) if len(facts) > 1 else None),
            *others,
        ]
        if when == "exactly":
            rows += replace(fields, place=(*fields.place, "that", step)).rows(StepTiming)
    rows += fields.rows(ExpectationFields, ["after", "within", "slack", "invariant"])
    title = "Expectation"
    if len(facts) > 1:
        title += f", {'step' if when in ORDERS else 'fact'} {step + 1} of {len(facts)}"
    return Form(title, "check-circle-outline", "success", _WHEN.get(str(when), ""), rows)


def _fact_rows(context: Context, fields: Fields, company: Company) -> Iterator[Row]:
    def retype(kind: str) -> None:
        agent = suggestions.likely_agent(company, None)
        made = suggestions.new_fact(kind, company, str(fields.own.get("agent", agent)))
        _put(fields, "Change fact", **dict.fromkeys(fields.own, ABSENT) | made)

    kinds = fact_types(company.project)
    usable = {*suggestions.offered_facts(company), str(fields.own.get("type"))}
    titles = {name: kind.title for name, kind in kinds.items() if name in usable}
    about = worded_choice(titles, titles)
    yield Row(
        (*fields.place, "type"),
        "About",
        replace(about, wide=True),
        fields.own.get("type"),
        retype,
        field="type",
    )
    if kind := kinds.get(str(fields.own.get("type"))):
        yield from _own_rows(context, fields, kind, company)


def _own_rows(
    context: Context, fields: Fields, kind: type[msgspec.Struct], company: Company
) -> Iterator[Row]:
    """A name is chosen from those that the scenario can use."""
    names: dict[str, Collection[str] | None] = {
        "agent": company.specs,
        "target": company.specs,
        "entity": company.entities,
        "outcome": company.outcomes,
        "zone": company.level.zones,
    }
    for support in supports():
        names |= support.choices(company, fields.own)
    for field in sorted(msgspec.structs.fields(kind), key=lambda field: field.name != "agent"):
        name = field.name
        if kind in company.project.code.classes and name != "agent":  # It means what the project likes.
            yield from fields.rows(kind, [name])
        elif name == "node" and issubclass(kind, PartFact):
            yield _node_row(fields, kind, company)
        elif name in ("key", "test", "value"):
            yield from _key_row(fields, kind, name, company)
        elif name == "fields":
            yield from _agent_form(context, fields.inside(name), company).rows
        elif name == "to":
            yield from _place_rows(fields, kind, company)
        elif name in _AS_TYPED:
            yield fields.row(name, Editor("json"), None, _AS_TYPED[name], resets=False)
        elif name != "tree":
            for row in fields.rows(kind, [name]):
                if (known := names.get(name)) is not None:
                    row = replace(row, editor=choice(known, nullable=not field.required))
                elif name in names:
                    row = replace(row, editor=name_picker(company.project, fields.file, "noises", True))
                yield row


def _place_rows(fields: Fields, kind: type[msgspec.Struct], company: Company) -> Iterator[Row]:
    """An entity, or a point that is then typed below."""
    to, entities = fields.own.get("to"), choice(company.entities)
    point = to if isinstance(to, list) else [1.5, 1.5]
    [row] = fields.rows(
        kind, ["to"], {"to": replace(entities, options=(("a point", point), *entities.options))}
    )
    yield row
    if isinstance(to, list):
        yield replace(row, place=(*row.place, "point"), label="Point", editor=Editor("point"))


def _node_row(fields: Fields, kind: type[PartFact], company: Company) -> Row:
    spec = company.specs.get(str(fields.own.get("agent")))
    options: dict[tuple[str, str], str] = {}
    if spec and spec.plan:
        parts, outline = (
            dict.fromkeys(kind.choices(company, str(fields.own.get("agent")))),
            outline_of(spec.plan),
        )
        for part in parts:
            tree, depth = asset_name(part.file), sum(one in parts for one in outline.line_to(part)[:-1])
            title = outline.name(part.address)
            if is_transition(part):  # Two may join the same states.
                title += phrase(part).partition(f"→ {part.values['to']}")[2]
            title += "" if part.file == spec.plan.root.file else f" (in {tree})"
            options.setdefault((tree, own_id(part.address)), _INDENT * depth + title)
    editor = Editor("choice", options=tuple((text, named) for named, text in options.items()))
    value = fields.own.get("tree"), fields.own.get("node")

    def choose(named: tuple[str, str]) -> None:
        _put(fields, f"Change {kind.noun}", tree=named[0], node=named[1])

    return Row(
        (*fields.place, "node"),
        kind.noun.capitalize(),
        editor,
        value,
        choose,
        "In a subtree, any use of it counts.",
    )


def _key_row(fields: Fields, kind: type[msgspec.Struct], name: str, company: Company) -> Iterator[Row]:
    """The value is kept fit for the key and the test."""
    own = fields.own
    offered = (support.keys(company, own) for support in supports())
    keys = next((one for one in offered if one is not None), company.keys_of(str(own.get("agent"))))

    def change(new: str) -> None:
        after = own | {name: new}
        spec = keys.get(str(after.get("key")))
        needs_value = "test" not in kind.__struct_fields__ or after.get("test", "set") not in ("set", "unset")
        value = msgspec.to_builtins(spec.default) if spec else None
        if not needs_value:
            value = ABSENT
        elif name == "test":
            value = own.get("value", value)
        _put(fields, f"Change {titled(name).lower()}", **{name: new, "value": value})

    if name != "value":
        row = next(fields.rows(kind, [name]))
        yield replace(row, editor=choice(keys) if name == "key" else row.editor, commit=change, button=None)
    elif (
        "value" in own
        or own.get("test") not in ("set", "unset", None)
        or "test" not in kind.__struct_fields__
    ):
        spec = keys.get(str(own.get("key")))
        if spec is None and own.get(name) is None:  # Its type is not known until a key is chosen.
            return
        editor = value_editor(company.project, fields.file, spec.name, spec.type) if spec else Editor("json")
        is_actor = spec is not None and spec.type.name == "actor"
        [row] = fields.rows(kind, [name], {name: choice(company.entities, True) if is_actor else editor})
        yield replace(row, button=None)


SCENARIO_FORMS = (
    AssetForm(
        SCENARIO.folder, scenario_form, subject_of=row_at, shows_problem=lambda at, row: row_at(at) == row
    ),
)
