"""Changes the names and the nesting in an export that BehaviorTree.CPP 4.10 would refuse to load."""

from collections.abc import Collection, Iterator
from itertools import count

from behaviours.assets.problems import quoted
from behaviours.btcpp.markup import Element
from behaviours.btcpp.sources import MODELS
from behaviours.btcpp.vocabulary import BUILT_INS, CATEGORIES, FORBIDDEN, SUBTREES, id_of


def conform(root: Element, is_imported: bool) -> Iterator[str]:
    """Yields a note for each change. The nesting of an imported file is its author's, and is left."""
    trees = [child for child in root.children if child.tag == "BehaviorTree"]
    yield from _rename_trees(root, trees, is_imported)
    for tree in trees:
        yield from _name_uses_apart(tree)
        for element in tree.walk():
            if "\x7f" in element.attributes.get("name", ""):
                element.attributes["name"] = element.attributes["name"].replace("\x7f", "\ufffd")
                yield "control characters, which a name cannot hold, are replaced"
            if element.tag == "ReactiveSequence" and not is_imported:
                element.children = list(_fit_to_react(element.children))


def _rename_trees(root: Element, trees: list[Element], is_imported: bool) -> Iterator[str]:
    models = [model for child in root.children if child.tag == MODELS for model in child.children]
    nodes = [node for tree in trees for child in tree.children for node in child.walk()] + models
    naming = [one for one in (*trees, *nodes) if one.tag in ("BehaviorTree", *SUBTREES)]
    ids = dict.fromkeys(filter(None, (one.attributes.get("ID") for one in naming)))
    # In an imported file a tree's ID can be a tag, and is then no node's.
    types = {id_of(one) for one in (models if is_imported else nodes) if one.tag not in SUBTREES}
    barred = {*BUILT_INS, "root", "Root", "SubTree", *types}
    taken, new_ids = {*barred, *ids}, {}
    for old in ids:
        if old in barred or FORBIDDEN.search(old):
            new_ids[old] = _free(FORBIDDEN.sub("_", old) + ("_tree" if old in barred else ""), "_", taken)
            taken.add(new_ids[old])
            yield f"BehaviorTree.CPP refuses {quoted(old)} as a tree's ID, so it is written as {new_ids[old]}"
    for element, attribute in ((root, "main_tree_to_execute"), *((one, "ID") for one in naming)):
        if (old := element.attributes.get(attribute, "")) in new_ids:
            element.attributes[attribute] = new_ids[old]


def _name_uses_apart(tree: Element) -> Iterator[str]:
    uses = [one.attributes for one in tree.walk() if one.tag == "SubTree" and "name" in one.attributes]
    taken, seen = {use["name"] for use in uses}, set()
    numbers: dict[str, Iterator[int]] = {}
    for use in uses:
        old = use["name"]
        if not old:
            del use["name"]
        elif old in seen:
            use["name"] = _free(old, " ", taken, numbers.setdefault(old, count(2)))
            taken.add(use["name"])
            yield f"subtrees cannot share a name there, so one {quoted(old)} is {quoted(use['name'])}"
        seen.add(old)


def _free(name: str, joint: str, taken: Collection[str], numbers: Iterator[int] | None = None) -> str:
    options = (f"{name}{joint}{number}" for number in numbers or count(2))
    return name if name not in taken else next(option for option in options if option not in taken)


def _fit_to_react(children: list[Element]) -> Iterator[Element]:
    """Directly under a ReactiveSequence it refuses a second AsyncSequence, and any node named by its ID."""
    has_async = False
    for child in children:
        is_async = child.tag == "AsyncSequence"
        yield (
            Element("Sequence", {}, [child]) if child.tag in CATEGORIES or (is_async and has_async) else child
        )
        has_async |= is_async
