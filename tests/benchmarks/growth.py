"""The projects on which every command and action is timed, and the table that compares them."""

import argparse
import math
from pathlib import Path

from runtime.project.creating import new_project
from tests.benchmarks.estate import make_estate
from tests.support.repositories import start_repository

SIZES = 0, 2, 8


def parser(description: str, what: str) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("only", nargs="*", help=f"the {what} whose names contain one of these; by default all")
    made.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="of the estate; 0 is `manor`")
    return made


def make_project(folder: Path, size: int) -> None:
    """As a git repository, with all of it committed."""
    if size:
        make_estate(folder, size)
    else:
        new_project(folder, "manor")
    start_repository(folder)


def is_wanted(name: str, only: list[str]) -> bool:
    return not only or any(word.casefold() in name.casefold() for word in only)


def heading(sizes: list[int]) -> str:
    return "".join(f"{f'× {size}' if size else 'manor':>9}" for size in sizes)


def growth(sizes: list[int], costs: list[float], noise: float) -> str:
    """A remark, if the largest costs half as much again as it would in proportion to the one before."""
    if len(sizes) < 2 or not sizes[-2] or math.isnan(costs[-1] + costs[-2]):
        return ""
    is_steep = costs[-1] > 1.5 * costs[-2] * sizes[-1] / sizes[-2] + noise
    return f"  worse than linear: {costs[-1] / costs[-2]:.0f} times" if is_steep else ""
