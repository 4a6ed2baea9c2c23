"""Loads kernels from the cache, and has those that it lacks compiled by other processes."""

import atexit
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from runtime.kernels.modes import NotCompiled, only_cached
from runtime.platform.cores import cores

Steps = Mapping[str, Callable[[], object]]  # Calls of kernels, by a word for each.

_MOST_WORKERS = 4
# -P keeps the working directory, which may be a stranger's project, off the path.
_WORKER = """
import gc, importlib, sys
gc.disable()
module, name, *sys.path = sys.argv[1:]
steps = dict(getattr(importlib.import_module(module), name)())
for word in sys.stdin:
    steps[word.strip()]()
    print(flush=True)
"""


class Preparation:
    """The loading and compiling of some steps. Threads of its own load each one as a worker finishes it.

    Workers leave their results in the cache on disk. If one fails to, its step is compiled in this process.
    """

    def __init__(self, make_steps: Callable[[], Collection[tuple[str, Callable[[], object]]]]) -> None:
        """`make_steps` is a module's function, which each worker calls too. The slowest steps come first."""
        self._source = make_steps.__module__, make_steps.__name__
        self._steps: Steps = dict(make_steps())
        self.left: tuple[str, ...] = ()  # The steps that were asked for, and are not loaded yet.
        self._queue: list[str] = []  # Those of them that no worker has taken.
        self.urgent: Collection[str] = ()  # Those that are waited for, which come first.
        self._workers: list[subprocess.Popen[str]] = []
        self._changed = threading.Condition()
        self._loading = threading.Lock()  # Steps share their arrays, and kernels release the GIL.
        self._is_closed = False

    @property
    def words(self) -> list[str]:
        return list(self._steps)

    def start(self, words: Collection[str]) -> None:
        """Loads those that are cached. The rest are begun on all cores but one."""
        new = [word for word in self._steps if word in words and word not in self.left]
        if not (missing := [word for word in new if not self._load_cached(word)]):
            return
        atexit.register(self.close)
        with self._changed:
            self._queue += missing
            self.left += tuple(missing)
        for _ in range(min(len(missing), max(1, cores() - 1), _MOST_WORKERS)):
            self._add_worker(only_urgent=False)

    def hurry(self) -> None:
        """Gives the urgent steps the last core too, which is left free again once they are done."""
        at_work = sum(worker.poll() is None for worker in self._workers)
        if at_work < min(cores(), _MOST_WORKERS) and not set(self._queue).isdisjoint(self.urgent):
            self._add_worker(only_urgent=True)

    def awaited(self) -> list[str]:
        """The urgent steps that are not loaded yet."""
        return [word for word in self.left if word in self.urgent]

    def wait(self, seconds: float) -> bool:
        """Returns whether the urgent steps are loaded."""
        with self._changed:
            return self._changed.wait_for(lambda: not self.awaited(), seconds)

    def close(self) -> None:
        """Stops the workers. What they have finished stays in the cache."""
        with self._changed:
            self._is_closed, self.left = True, ()
            self._queue.clear()
        for worker in self._workers:
            worker.kill()
        if self._loading.acquire(timeout=1):  # A process that ends while LLVM is at work can crash.
            self._loading.release()

    def _load_cached(self, word: str) -> bool:
        with self._loading, suppress(NotCompiled), only_cached():
            self._steps[word]()
            return True
        return False

    def _add_worker(self, only_urgent: bool) -> None:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER, *self._source, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,  # Ctrl+C is for this process, which then stops them.
        )
        self._workers.append(worker)
        threading.Thread(target=self._serve, args=(worker, only_urgent), daemon=True).start()

    def _serve(self, worker: "subprocess.Popen[str]", only_urgent: bool) -> None:
        assert worker.stdin and worker.stdout
        with suppress(OSError), worker:
            while word := self._take(only_urgent):
                with suppress(OSError):
                    print(word, file=worker.stdin, flush=True)
                    worker.stdout.readline()
                self._load(word)
            worker.kill()  # Python would take a second to tidy up.

    def _take(self, only_urgent: bool) -> str:
        with self._changed:
            urgent = [word for word in self._queue if word in self.urgent]
            if not (choice := urgent if urgent or only_urgent else self._queue):
                return ""
            self._queue.remove(word := choice[0])
            return word

    def _load(self, word: str) -> None:
        # A step that fails is left to the game, which meets the same error where the user is told of it.
        with self._loading, suppress(Exception):
            if not self._is_closed:
                self._steps[word]()
        with self._changed:
            self.left = tuple(one for one in self.left if one != word)
            self._changed.notify_all()
