"""The list of controls, with the keys as they are bound."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from runtime.features.combat.weapons import abilities_of
from runtime.features.orders.player.controller import Commander
from runtime.features.orders.player.squad import title_of
from runtime.player.controls.driver import can_leap, magazines_of, slots_of
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, RIGHT, TEXT, WARM, write
from runtime.player.inputs.bindings import Keyset
from runtime.world.entities import Agent

Rows = tuple[tuple[str, str], ...]
_ROW, _KEYS, _WIDTH = 18, 88, 266


def help_rows(commander: Commander) -> Rows:
    key, world, on_pad = commander.key, commander.game.world, commander.device == "pad"
    keys = Keyset(commander.bindings, commander.scheme, commander.device)
    moving = moving_keys(keys)
    log = (key("quest_log") if world and world.level.missions else "", "Quest log")
    menu = (commander.pause_key * commander.has_menu, "Menu, and saving")
    if not commander.squad.roster:
        rows = [
            ("Right stick", "Move the view") if on_pad else (f"{moving}, wheel", "Move and zoom the view"),
            ("A" if on_pad else "Click", "Pick out someone's cone"),
            (key("tactical_pause"), "Pause"),
            log,
            menu,
        ]
    elif (hero := commander.hero) is None:
        rows = [
            ("Click, drag", "Select; Shift adds"),
            (f"{key('select_all')} · {key('select_next')}", "Select all · the next"),
            ("Click ground", "Move; Shift queues"),
            ("Right-click", "Attack, move or cancel"),
            (", ".join(key(f"ability_{number}") for number in (1, 2, 3)) + "…", "Aim an ability, then click"),
            (f"{key('crouch')} · {key('run')}", "Crouch · sprint"),
            (key("tactical_pause"), "Pause, and give orders"),
            (f"{moving}, wheel", "Move and zoom the view"),
            (key("centre"), "Centre on the selection"),
            log,
            menu,
        ]
        if on_pad:
            rows[0], rows[2] = ("Left stick", "Point"), ("A", "Select, move or use")
            rows[3], rows[7] = ("B", rows[3][1]), ("Right stick", "Move the view")
            rows[4] = key("ability_1") + "…", "Aim an ability, then A"
    else:
        agent = world.agents.get(hero) if world else None
        rows = [
            *_character_rows(agent, keys),
            log,
            menu if commander.has_menu else (commander.pause_key, "Pause"),
        ]
    return tuple(row for row in rows if row[0])


def fighter_rows(agent: Agent | None, keys: Keyset) -> Rows:
    """For a seat in a match."""
    key = keys.label
    rows = _character_rows(agent, keys) if agent else [(key("ability_1"), "Watch someone else")]
    return tuple(row for row in (*rows, (key("quest_log"), "Scores"), (key("pause"), "Pause")) if row[0])


def moving_keys(keys: Keyset) -> str:
    ways = [keys.label(way) for way in ("up", "left", "down", "right")]
    if ways == ["Up", "Left", "Down", "Right"] or keys.device == "pad":
        return "Left stick" if keys.device == "pad" else "Arrows"
    return ("" if all(len(way) == 1 for way in ways) else " ").join(ways)


def _character_rows(agent: Agent | None, keys: Keyset) -> list[tuple[str, str]]:
    if agent is None:
        return []
    key, spec = keys.label, agent.spec
    aiming = "Right stick" if keys.device == "pad" else "Mouse" * (keys.scheme != "second")
    rows = [(moving_keys(keys), "Walk" if aiming else "Walk and aim"), (aiming, "Aim")]
    for action, name in slots_of(agent).items():
        inputs, ability = keys.labels(action), abilities_of(spec)[name]
        rows.append((" or ".join(inputs), title_of(name, ability) + " (hold)" * ability.automatic))
    reloads = magazines_of(agent) or any(one.rank and one.magazine for one in abilities_of(spec).values())
    return [
        *rows,
        (key("reload") * bool(reloads), "Reload"),
        (key("run"), "Run (hold)"),
        (key("crouch"), "Crouch, or stand"),
        (key("jump") * can_leap(spec), "Jump, or climb over" if spec.archetype.mantle_height else "Jump"),
    ]


def help_box(right: float, top: float, rows: Rows) -> QRectF:
    return QRectF(right - _WIDTH, top, _WIDTH, 36 + _ROW * len(rows))


def snug_box(right: float, top: float, rows: Rows) -> QRectF:
    """No wider than its rows need."""
    box = help_box(right, top, rows)
    box.setLeft(max(box.left(), right - _KEYS - 28 - max(panels.width_of(row[1], 11) for row in rows)))
    return box


def draw_help(painter: QPainter, box: QRectF, rows: Rows, key: str) -> None:
    panels.draw_panel(painter, box)
    row = QRectF(box.left() + 11, box.top() + 7, box.width() - 22, _ROW)
    write(painter, row, "CONTROLS", 10, WARM, bold=True)
    write(painter, row, f"{key} hides this" * bool(key), 10, DIM, RIGHT)
    for index, (keys, meaning) in enumerate(rows, 1):
        line = row.translated(0, index * _ROW + 3)
        write(painter, QRectF(line.left(), line.top(), _KEYS + 4, _ROW), keys, 11, TEXT, bold=True)
        write(painter, line.adjusted(_KEYS + 6, 0, 0, 0), meaning, 11, DIM)
