"""A program on the real BehaviorTree.CPP, with a Groot2Publisher. It ticks as its standard input says.

Its arguments are the XML's file, and the network namespace in which it must not run.
"""

import os
import sys
import time
from pathlib import Path

import behaviortreepy as bt

RUNNING, SUCCESS, FAILURE = bt.NodeStatus.RUNNING, bt.NodeStatus.SUCCESS, bt.NodeStatus.FAILURE


def made(xml):
    """The tree and its blackboard. `Walk` runs for as long as the key `far` is true; `Alarm` is that key."""
    factory, board = bt.BehaviorTreeFactory(), bt.Blackboard.create()
    board.set_bool("far", True)
    board.set_bool("alarm", False)

    def walk(node):
        return RUNNING if board.get_bool("far") else SUCCESS

    factory.register_simple_stateful_action("Walk", walk, walk, lambda node: None)
    factory.register_simple_condition("Alarm", lambda node: SUCCESS if board.get_bool("alarm") else FAILURE)
    return factory.create_tree_from_text(xml, board), board


def main(path, outside):
    if str(Path("/proc/self/ns/net").readlink()) == outside:
        sys.exit("The publisher listens on every interface, so it needs a network namespace of its own.")
    tree, board = made(Path(path).read_text())
    publisher = bt.Groot2Publisher(tree, 1667)
    print("ready", flush=True)
    for line in sys.stdin:
        match line.split():
            case ["tick"]:
                print(tree.tick_exactly_once().name, flush=True)
            case ["set", key, value]:
                board.set_bool(key, value == "true")
            case ["run", pause]:
                while publisher:
                    tree.tick_exactly_once()
                    time.sleep(float(pause))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
