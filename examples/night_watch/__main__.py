"""Runs the game: `python -m examples.night_watch`."""

import argparse
import contextlib
import sys
from pathlib import Path

import msgspec
import pygame

from behaviours import BadInput

from .drawing import Painter
from .heist import Controls, Heist
from .scenery import TILE
from .scripts import Script

PRACTICE = Path(__file__).parents[2] / "levels" / "examples" / "practice"
MOST_FRAMES_A_PAINT = 6


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="night_watch", description="Take the gems, and get away.")
    parser.add_argument("--project", type=Path, default=PRACTICE, help="a copy of the practice example")
    parser.add_argument(
        "--listen", type=int, nargs="?", const=7585, metavar="PORT", help="for `skulk attach`"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="for `skulk replay`")
    parser.add_argument("--script", type=Path, metavar="FILE", help="cues to play in place of the keys")
    parser.add_argument("--headless", action="store_true", help="no window; print what the guards do")
    parser.add_argument("--fast", action="store_true", help="do not keep to 60 frames a second")
    parser.add_argument("--frames", type=int, default=sys.maxsize, help="stop after so many")
    return parser.parse_args()


def read_controls(heist: Heist) -> Controls | None:
    """None once the window is closed."""
    throw = None
    for event in pygame.event.get():
        if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            return None
        if event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            heist.restart()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            throw = pygame.Vector2(event.pos) / TILE
    held = pygame.key.get_pressed()
    across = (held[pygame.K_d] or held[pygame.K_RIGHT]) - (held[pygame.K_a] or held[pygame.K_LEFT])
    down = (held[pygame.K_s] or held[pygame.K_DOWN]) - (held[pygame.K_w] or held[pygame.K_UP])
    return Controls(pygame.Vector2(across, down), held[pygame.K_LSHIFT] or held[pygame.K_RSHIFT], throw)


def keep_window_alive() -> None:
    """While the studio holds the game at a breakpoint."""
    if pygame.display.get_init():
        if pygame.event.peek(pygame.QUIT):
            sys.exit()
        pygame.display.flip()


def play_in_window(heist: Heist, script: Script, arguments: argparse.Namespace) -> None:
    pygame.display.init()
    pygame.font.init()
    painter, clock, owed = Painter(heist), pygame.Clock(), 0.0
    while heist.runner.frame < arguments.frames and (controls := read_controls(heist)):
        # A slow machine paints less often, and the game keeps its pace.
        owed += 1 if arguments.fast else min(clock.tick(60) * 60 / 1000, MOST_FRAMES_A_PAINT)
        due = max(1, int(owed))
        owed = max(0.0, owed - due)
        for _ in range(due):
            heist.update(script.controls(heist) if arguments.script else controls)
        painter.paint()


def play_headless(heist: Heist, script: Script, arguments: argparse.Namespace) -> None:
    clock, told = pygame.Clock(), dict[str, str]()
    while heist.runner.frame < arguments.frames:
        heist.update(script.controls(heist))
        now = heist.states | {"game": heist.outcome or "on"}
        for name in (name for name in now if now[name] != told.get(name)):
            print(heist.runner.frame, name, now[name], flush=True)
        told = now
        clock.tick(0 if arguments.fast else 60)


def main() -> None:
    arguments = read_arguments()
    try:
        heist, script = Heist(arguments.project), Script(arguments.script)
        if arguments.listen is not None:
            listener = heist.runner.listen(arguments.listen, while_paused=keep_window_alive)
            print("listening on port", listener.port, flush=True)
    except (BadInput, OSError) as error:
        sys.exit(str(error))
    except msgspec.DecodeError as error:
        sys.exit(f"{arguments.script}: {error}")
    with heist.runner.record(arguments.record) if arguments.record else contextlib.nullcontext():
        (play_headless if arguments.headless else play_in_window)(heist, script, arguments)


if __name__ == "__main__":
    main()
