"""Imports XML, makes random trees of built-in nodes, and runs them here and in BehaviorTree.CPP."""

import random
from collections import Counter

from behaviours.assets.library import Library, asset_name
from behaviours.assets.problems import Report
from behaviours.btcpp.markup import Element, MarkupReader, markup_text
from behaviours.btcpp.xml_export import export_xml
from behaviours.btcpp.xml_import import import_xml
from behaviours.engine.engine import Engine
from behaviours.trace.alone import trace_line
from behaviours.trees.catalog import worldless_nodes
from behaviours.trees.compiler import compile_tree
from behaviours.trees.document import walk


def file_of(body, more="", format=4):
    stated = ' BTCPP_format="4"' * (format == 4)
    return f'<root{stated} main_tree_to_execute="Main"><BehaviorTree ID="Main">{body}</BehaviorTree>{more}</root>'


def shape(text):
    """Every element, with its attributes in order, its text and its comments."""
    return [
        (one.tag, list(one.attributes.items()), one.text, len(one.children), _words(one.before + one.closing))
        for one in MarkupReader(text, "").read().walk()
    ]


def _words(comments):
    return ["".join(comment.split()) for comment in comments]


class Brought:
    """An import, all of whose trees build."""

    def __init__(self, path, text=None, taken=()):
        if text is not None:
            path = path / "tree.xml"
            path.write_text(text, "utf-8")
        self.documents, notes = import_xml(path, taken)
        self.notes = [f"{note.where}: {note.message}" for note in notes]
        self.name = asset_name(next(iter(self.documents)))
        self.main = self.documents[f"trees/{self.name}.json"]
        self.root = self.main["root"]
        for file in self.documents:
            self.plan(asset_name(file))

    def plan(self, name=None):
        report = Report()
        plan = compile_tree(Library(dict(self.documents)), name or self.name, worldless_nodes(), report)
        assert not report.problems, report.problems
        return plan

    def export(self, format=None, name=None):
        text, notes = export_xml(Library(self.documents), worldless_nodes(), name or self.name, format)
        self.differences = [note.message for note in notes]
        return text

    def said(self, words):
        return [note for note in self.notes if words in note]

    def forget_spelling(self):
        for document in self.documents.values():
            for _, part in walk(document):
                part.pop("xml", None)

    def with_tasks(self, tasks):
        """`tasks` gives a placeholder its frames and results, by name."""
        for document in self.documents.values():
            for _, part in walk(document):
                if part["type"] == "Placeholder" and part["name"] in tasks:
                    frames, results = tasks[part["name"]]
                    part["params"] |= {"seconds": frames / 60, "results": results}
        return self


def run_here(plan, frames, writes=None, engine=None):
    """What the stubs do. `writes` has the keys to set before a frame."""
    engine = engine or Engine()
    mind = engine.minds.get(0) or engine.add("agent", plan)
    mark, engine.visits = engine.log.end, 0
    while engine.frame < frames:
        for key, value in (writes or {}).get(engine.frame, {}).items():
            engine.log.turn_to("agent")
            mind.keys[key].set(float(value) if mind.keys[key].spec.type.name == "float" else value)
        engine.step()
        engine.visits += engine.passes
    return [line for event in engine.log.since(mark) if (line := trace_line(event, plan))]


def run_there(bt, text, tasks, frames, writes=None):
    """The same from the real library, at one tick a frame. Each task's ID is its name."""
    lines, starts, until, frame = [], Counter(), {}, 0

    def start(node):
        starts[node.uid()] += 1
        until[node.uid()] = frame + tasks[node.name()][0]
        lines.append(f"{frame} start {node.name()}")
        return go_on(node)

    def go_on(node):
        if frame < until[node.uid()]:
            return bt.NodeStatus.RUNNING
        results = tasks[node.name()][1]
        result = results[(starts[node.uid()] - 1) % len(results)]
        lines.append(f"{frame} {result} {node.name()}")
        return getattr(bt.NodeStatus, result.upper())

    factory = bt.BehaviorTreeFactory()
    for name in tasks:
        factory.register_simple_stateful_action(
            name, start, go_on, lambda node: lines.append(f"{frame} abort {node.name()}")
        )
    board = bt.Blackboard.create()
    setters = {bool: board.set_bool, int: board.set_double, str: board.set_string}
    tree = None
    for frame in range(frames):
        for key, value in (writes or {}).get(frame, {}).items():
            setters[type(value)](key, value)
        tree = tree or factory.create_tree_from_text(text, board)
        tree.tick_exactly_once()
    trace = list(lines)
    tree.halt_tree()
    return trace


class RandomFile:
    """Two trees of built-in nodes. With `timed` it also has those that the library cannot be stepped through."""

    FRAMES = 40

    def __init__(self, seed, timed=False):
        self._rng, self._timed = random.Random(seed), timed
        self.tasks = {}
        self._has_subtree = False
        sub = self._node(2, True)
        self._has_subtree = True
        uses_every_key = Element(
            "Script", {"code": "a = !(!a); b = !(!b); n += 0; m += 0; s = s == '' ? '' : s"}
        )
        main = Element("Sequence", {}, [uses_every_key, self._node(3, True)])
        trees = [Element("BehaviorTree", {"ID": own}, [root]) for own, root in (("Main", main), ("Sub", sub))]
        self.text = markup_text(
            Element("root", {"BTCPP_format": "4", "main_tree_to_execute": "Main"}, trees)
        )[0]
        self.writes = {0: {"a": False, "b": True, "n": 0, "m": 1, "s": "x"}}
        for frame in self._rng.sample(range(1, self.FRAMES), 12):
            key = self._rng.choice("aabbnns")
            values = {"n": range(3), "s": ("x", "y", "1.0")}.get(key, (True, False))
            self.writes[frame] = {key: self._rng.choice(values)}

    def _test(self):
        tests = ["a", "!a", "b", "n > 1", "n == m", "a && b", "a || n < 1", "0 < n < 2", "a == b", "s == 'x'"]
        # The bindings' 4.8 would read `a || b && n` from left to right, so it has brackets.
        tests += ["n * 0.1 + 0.2 == 0.3", "n * 0.1 + 0.2 != 0.3", "b && n || a"]
        return self._rng.choice([*tests, "a || (b && n)", "(a ? n : m) >= 1", "n + a * 2 > 1", "@a"])

    def _script(self):
        return self._rng.choice(
            ["a = !a", "b := n > 0", "n = n > 1 ? 0 : n + 1", "m = n; a = true", "@b = !(@b)"]
        )

    def _node(self, depth, may_skip):
        """The library leaves a node running when its children skip it, which upsets that node's own hooks."""
        rng = self._rng
        hooks = {"_failureIf": self._test, "_successIf": self._test, "_onHalted": self._script}
        given = {name: make() for name, make in hooks.items() if rng.random() < 0.05}
        given |= {name: self._test() for name in ("_skipIf", "_while") if may_skip and rng.random() < 0.2}
        is_leaf = not depth or rng.random() < 0.15
        element = (
            self._leaf() if is_leaf else self._branch(depth - 1, may_skip and (self._timed or not given))
        )
        given |= {
            name: self._script() for name in ("_onSuccess", "_onFailure", "_post") if rng.random() < 0.05
        }
        element.attributes |= given
        return element

    def _leaf(self):
        rng = self._rng
        options = [
            Element("ScriptCondition", {"code": self._test()}),
            Element("Script", {"code": self._script()}),
            Element(rng.choice(["AlwaysSuccess", "AlwaysFailure"])),
        ]
        if self._timed:
            options += [Element("Sleep", {"msec": "{n}"}), Element("WasEntryUpdated", {"entry": "n"})]
        if rng.random() < 0.3:
            return rng.choice(options)
        name = f"T{len(self.tasks)}"
        self.tasks[name] = rng.choice([0, 0, 1, 2, 5]), rng.choices(["success", "failure"], [2, 1], k=3)
        return Element(name)

    def _branch(self, depth, may_skip):
        rng, count = self._rng, self._rng.randint(1, 3)

        def threshold():
            return str(rng.choice([-1, -1, *range(1, count + 1)]))

        plain = "Sequence Fallback ReactiveSequence ReactiveFallback SequenceWithMemory AsyncSequence AsyncFallback"
        options = [(tag, {}, count) for tag in plain.split()]
        options += [
            (tag, {}, 1) for tag in ("Inverter", "ForceSuccess", "ForceFailure", "KeepRunningUntilFailure")
        ]
        options += [
            ("Parallel", {"success_count": threshold(), "failure_count": threshold()}, count),
            ("ParallelAll", {"max_failures": threshold()}, count),
            (rng.choice(["IfThenElse", "WhileDoElse"]), {}, rng.randint(2, 3)),
            ("Switch2", {"variable": "{s}", "case_1": "x", "case_2": "1"}, 3),
            ("Repeat", {"num_cycles": str(rng.choice([-1, 0, 2, 3]))}, 1),
            ("RetryUntilSuccessful", {"num_attempts": str(rng.choice([-1, 0, 2, 3]))}, 1),
            ("RunOnce", {"then_skip": rng.choice(["false", str(may_skip).lower()])}, 1),
            (
                "LoopDouble",
                {"queue": "1;0", "value": "{m}", "if_empty": rng.choice(["SUCCESS", "FAILURE"])},
                1,
            ),
        ]
        results = ["SUCCESS", "FAILURE", "RUNNING", *["SKIPPED"] * may_skip]
        options.append(("Precondition", {"if": self._test(), "else": rng.choice(results)}, 1))
        if self._has_subtree and may_skip:
            swapped = {"a": "{b}", "b": "{a}", "n": "{n}", "m": "{m}", "s": "1"}
            options += [("SubTree", {"ID": "Sub"} | ports, 0) for ports in (swapped, {"_autoremap": "true"})]
        if self._timed:
            options += [("Timeout", {"msec": "50"}, 1), ("Delay", {"delay_msec": "30"}, 1)]
            options += [(tag, {"entry": "a"}, 1) for tag in ("SkipUnlessUpdated", "WaitValueUpdate")]
            options.append(("TryCatch", {"catch_on_halt": rng.choice(["true", "false"])}, count + 1))
        tag, ports, children = rng.choice(options)
        is_test = tag in ("IfThenElse", "WhileDoElse")
        if (
            tag == "Precondition" and not self._timed
        ):  # The library forgets to test it after a skip or a halt.
            return Element(tag, ports, [Element("Script", {"code": self._script()})])
        below = [self._node(depth, may_skip and not (is_test and at == 0)) for at in range(children)]
        if is_test:  # The library does not reset that child, so a task there would never start again.
            below[0] = Element("Sequence", {}, below[:1])
        if tag == "ReactiveSequence":  # The library refuses two of these as its children.
            below = [Element("Sequence", {}, [one]) if "Async" in one.tag else one for one in below]
        return Element(tag, dict(ports), below)
