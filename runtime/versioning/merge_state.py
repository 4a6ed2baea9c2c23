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
_MOST_BRANCHES = 3
_SEARCHED_COMMITS, _LATEST_MENTIONS = 200, 4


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


def unmerged_files(repository: Repository) -> dict[str, dict[int, str]]:
    """Those that git waits to be told about, by their paths from the project's folder.

    Each has the blobs of those versions that exist: 1 for the base, 2 for ours and 3 for theirs.
    """
    files: dict[str, dict[int, str]] = {}
    for line in repository.run("ls-files", "--unmerged", "-z").decode(errors="replace").split("\0")[:-1]:
        head, _, file = line.partition("\t")
        _, blob, stage = head.split()
        files.setdefault(file, {})[int(stage)] = blob
    return files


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


def before_mentions(repository: Repository, name: str) -> list[str]:
    """The commits before the latest that added or removed a name. A squashed merge leaves no other trace."""
    far = f"HEAD~{_SEARCHED_COMMITS}"
    span = f"{far}..HEAD" if repository.has(far) else "HEAD"
    search = (
        "--format=%P",
        "--no-patch",
        "--no-show-signature",
        "--no-textconv",
        "--no-renames",
        f"-S{name}",
    )
    return repository.run("log", *search, f"-{_LATEST_MENTIONS}", span, "--", ".").decode().split()


def branches_bringing(repository: Repository, content: bytes) -> list[str]:
    """The latest commits of the branches that gave a file this content, and that HEAD has not merged."""
    blob = repository.run("hash-object", "--no-filters", "--stdin", given=content).decode().strip()
    fetched = ["FETCH_HEAD"] if repository.has("FETCH_HEAD") else []
    search = ("--format=%H", "--no-patch", "--no-show-signature", f"--find-object={blob}", "-m")
    commits = repository.run("log", *search, "--all", *fetched, "--not", "HEAD", "--").decode().split()
    if not commits:
        return []
    listing = ("for-each-ref", "--sort=-committerdate", "--format=%(objectname)", "--contains", commits[-1])
    tips = repository.run(*listing).decode().split() or commits[:1]
    return list(dict.fromkeys(tips))[:_MOST_BRANCHES]
