"""What git is in the middle of merging, and where the branches of its latest merges parted."""

from contextlib import suppress
from typing import NamedTuple

from behaviours.assets.problems import BadInput
from runtime.versioning.git import Commit, Repository

# What git calls the commit that it is bringing in, and the command that goes on afterwards.
_UNDER_WAY = {
    "MERGE_HEAD": "git commit",
    "CHERRY_PICK_HEAD": "git cherry-pick --continue",
    "REVERT_HEAD": "git revert --continue",
    "REBASE_HEAD": "git rebase --continue",
}
_LATEST_MERGES = 2


class MergeState(NamedTuple):
    """A merge, rebase, cherry-pick or revert that has stopped for a person to settle it."""

    ours: Commit
    theirs: Commit
    going_on: str


def merge_under_way(repository: Repository) -> MergeState | None:
    for head, command in _UNDER_WAY.items():
        # git leaves this one behind after a rebase, but it is on no branch only during one.
        is_over = head == "REBASE_HEAD" and repository.run("symbolic-ref", "-q", "HEAD", statuses=(0, 1))
        if not is_over and repository.has(head):
            return MergeState(repository.commit(), repository.commit(head), command)
    return None


def unmerged_files(repository: Repository) -> list[str]:
    """Those that git waits to be told about, by their paths from the project's folder."""
    listed = repository.run("ls-files", "--unmerged", "-z").decode(errors="replace").split("\0")
    return list(dict.fromkeys(line.partition("\t")[2] for line in listed if line))


def recent_bases(repository: Repository) -> list[str]:
    """Where the sides parted: for a merge under way, the last rebase, and the last merges."""
    if not repository.has("HEAD"):
        return []
    merges = repository.run("rev-list", "--merges", "--parents", f"-{_LATEST_MERGES}", "HEAD").decode()
    pairs = [("HEAD", head) for head in (*_UNDER_WAY, "ORIG_HEAD") if repository.has(head)]
    pairs += [(line.split()[1], line.split()[2]) for line in merges.splitlines()]
    bases = []
    for pair in pairs:
        with suppress(BadInput):  # They have nothing in common, or the clone is shallow.
            bases.append(repository.merge_base(*pair).id)
    return list(dict.fromkeys(bases))
