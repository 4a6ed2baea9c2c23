"""Goes through the forms of a project, as data."""

from behaviours.assets.kinds import TREE
from behaviours.trees.document import walk
from runtime.features.queries.document import generator_types, point_test_types
from runtime.project.asset_kinds import ARCHETYPE, LEVEL
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.fact_types import fact_types
from runtime.scenarios.inputs import inputs_for
from studio.documents.new_parts import new_part
from studio.documents.tree_keys import keys_of
from studio.editors.scenario import suggestions
from studio.editors.scenario.reading import staged
from studio.inspector.node_form import node_form
from studio.window.panel_window import FORMS

_MOST_OF_A_LIST = 40


def _places(raw, place=()):
    yield place
    if len(place) < 4 and isinstance(raw, dict | list):
        for step, inner in raw.items() if isinstance(raw, dict) else enumerate(raw[:_MOST_OF_A_LIST]):
            yield from _places(inner, (*place, step))


def rows_of(context):
    """Each row of each form that the project's files have, after its form."""
    workspace = context.workspace
    for file, document in workspace.project.documents.items():
        subjects = dict.fromkeys(FORMS.subject_of(file, place) for place in _places(document))
        if file.startswith("tables/"):
            continue
        if "terrain" in document:
            subjects["terrain", "layers", "g"] = None
        forms = [FORMS.find(file, place).make(context, file, place) for place in subjects]
        if TREE.holds(file):
            forms += [node_form(workspace, file, place) for place, _ in walk(document)]
        for form in filter(None, forms):
            for row in form.rows:
                yield form, row
                for key in row.value.words if row.field == "keys" and row.editor.widget else ():
                    yield from ((form, one) for one in row.value.cells(key))


def add_one_of_everything(workspace):
    """Every node, sense, step of a query, input and fact, and each kind of thing and mission."""
    project, documents = workspace.project, workspace.project.documents
    tree, level = (next(filter(kind.holds, documents)) for kind in (TREE, LEVEL))
    assets = {kind: project.library.names(kind) for kind in ("trees", "abilities", "queries", "archetypes")}
    parts = [new_part(cls, keys_of(project, tree), assets) for cls in project.catalog.values()]
    scenario = {"format": 1}
    company = staged(project.edited({"scenarios/all.json": scenario}), "scenarios/all.json")[0].company
    agent = suggestions.likely_agent(company, None)
    facts = [suggestions.new_fact(kind, company, agent) for kind in fact_types(project)]
    kinds = ("collect", "craft", "deliver", "reach", "defeat")
    changes = {
        "trees/all.json": documents[tree] | {"drafts": parts},
        f"{ARCHETYPE.folder}/all.json": {"tree": "all", "jump_height": 1}
        | {name: {} for name in project.senses},
        "queries/all.json": {"tests": [{"type": name} for name in point_test_types(project)]},
        **{f"queries/{name}.json": {"generator": {"type": name}} for name in generator_types(project)},
        f"{SCENARIO.folder}/all.json": scenario
        | {
            "inputs": [suggestions.new_input(kind, project, company, agent) for kind in inputs_for(project)],
            "expect": [{"that": [fact]} for fact in facts],
        },
        "levels/z_all.json": documents[level]
        | {
            "things": [{"id": kind, "kind": kind, "at": [2, 2]} for kind in ("prop", "pickup", "marker")],
            "missions": [{"id": kind, "kind": kind} for kind in kinds],
        },
    }
    workspace.edit("Add everything", changes)
