"""The tree that a program is running, read from the XML with which it describes itself."""

import re
from collections import defaultdict, deque

import numpy as np

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import BadInput, Problem, quoted
from behaviours.btcpp.markup import Element, MarkupReader
from behaviours.btcpp.monitoring.declarations import AGENT
from behaviours.btcpp.sources import MODELS
from behaviours.btcpp.vocabulary import BUILT_INS, SUBTREES

UIDS = 1 << 16
_NOT_PORTS = ("name", "ID", "_uid", "_fullpath")
_PRECONDITIONS = frozenset({"_failureIf", "_successIf", "_skipIf", "_while"})


class ProgramTree:
    """A program's nodes, one for one, with each subtree in its place. Raises `BadInput`.

    An import would merge some nodes and split others, and then their statuses would fit no card.
    """

    def __init__(self, xml: bytes, source: str) -> None:
        self.xml, self._source = xml, source
        top = MarkupReader(xml.decode(errors="replace"), source).read().children
        elements = top[0].children if top and top[0].tag == "root" else []
        trees = [one for one in elements if one.tag == "BehaviorTree"]
        if not trees:
            raise BadInput(Problem(source, (), "its XML has no <root> with a <BehaviorTree>"))
        models = (model for one in elements if one.tag == MODELS for model in one.children)
        self._categories = {model.attributes.get("ID"): model.tag for model in models}
        # Each use of a subtree is written out by itself. Before 4.9, two could have the same path.
        self._unused: defaultdict[str, deque[Element]] = defaultdict(deque)
        for tree in trees[1:]:
            self._unused[tree.attributes.get("_fullpath", "")].append(tree)
        self.name = trees[0].attributes.get("ID", "")
        self.boards: list[str] = []  # The names of the blackboards, with the main tree's first.
        self.uids: dict[int, Document] = {}  # In reading order. The nodes have no ids or children.
        self.guarded: set[int] = set()  # Those that a script may keep from being ticked.
        self._children: dict[int, list[int]] = {}
        self.root = self._tree(trees[0], 1)
        self.has_uid = np.isin(np.arange(UIDS), list(self.uids))

    def document(self, ids: dict[int, str]) -> Document:
        def node(uid: int) -> Document:
            children = [node(child) for child in self._children[uid]]
            return {"id": ids[uid]} | self.uids[uid] | ({"children": children} if children else {})

        return {"format": FORMAT, "description": self.name, "blackboard": AGENT, "root": node(self.root)}

    def _tree(self, tree: Element, depth: int) -> int:
        if len(tree.children) != 1:
            raise self._bad(tree, f"expected one node in <BehaviorTree>, found {len(tree.children)}")
        self.boards.append(tree.attributes.get("_fullpath") or tree.attributes.get("ID", ""))
        return self._node(tree.children[0], depth)

    def _node(self, element: Element, depth: int) -> int:
        uid, attributes = self._uid_of(element), element.attributes
        if depth > limits.TREE_LEVELS or len(self.uids) == limits.TREE_NODES:
            limit = f"{limits.TREE_NODES:,} nodes, or {limits.TREE_LEVELS} levels"
            raise self._bad(element, f"the tree is past the limit of {limit}, counted with its subtrees")
        own, path = attributes.get("ID", element.tag), attributes.get("_fullpath", "")
        name = attributes.get("name") or re.sub(r".*/|::\d+$", "", path) or own
        ports = {} if name == own else {"ID": own}
        ports |= {port: text for port, text in attributes.items() if port not in _NOT_PORTS}
        self.uids[uid] = {"type": self._type_of(element), "name": name, "params": {"ports": ports}}
        if not _PRECONDITIONS.isdisjoint(attributes):
            self.guarded.add(uid)
        if element.tag not in SUBTREES:
            self._children[uid] = [self._node(child, depth + 1) for child in element.children]
        elif self._unused[path]:
            self._children[uid] = [self._tree(self._unused[path].popleft(), depth + 1)]
        else:
            raise self._bad(element, f"there is no <BehaviorTree> for the subtree {quoted(path)}")
        return uid

    def _uid_of(self, element: Element) -> int:
        text = element.attributes.get("_uid", "")
        if not re.fullmatch("[0-9]{1,5}", text) or int(text) >= UIDS:
            raise self._bad(element, f"<{element.tag}> needs a _uid below {UIDS:,}, but has {quoted(text)}")
        if int(text) in self.uids:
            raise self._bad(element, f"two nodes have the _uid {text}")
        return int(text)

    def _type_of(self, element: Element) -> str:
        tag, category = element.tag, self._categories.get(element.tag)
        if tag in SUBTREES:
            return "CppSubtree"
        if not element.children:
            return "CppCondition" if category == "Condition" else "CppAction"
        if category == "Decorator":
            return "CppDecorator"
        families = (one for one in ("Sequence", "Fallback", "Parallel") if one in tag and tag in BUILT_INS)
        return f"Cpp{next(families, 'Control')}"

    def _bad(self, element: Element, cause: str) -> BadInput:
        return BadInput(Problem(self._source, (f"line {element.line} of its XML",), cause))
