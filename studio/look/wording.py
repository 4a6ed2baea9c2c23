"""How the window and the command line name files."""

from collections import Counter
from collections.abc import Collection


def marked_unsaved(title: str, is_unsaved: bool) -> str:
    return f"{title} •" if is_unsaved else title


def short_names(paths: Collection[str]) -> dict[str, str]:
    """Each file's name, with as many of its folders as tell it from the others."""
    parts = {path: path.split("/") for path in paths}
    endings = {path: ["/".join(own[at:]) for at in reversed(range(len(own)))] for path, own in parts.items()}
    counts = Counter(ending for own in endings.values() for ending in own)
    return {path: next((one for one in own if counts[one] == 1), path) for path, own in endings.items()}
