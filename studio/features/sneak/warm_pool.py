"""The workers that the studio keeps from one search to the next."""

from collections.abc import Callable
from concurrent.futures import Future

from runtime.platform.cores import cores
from runtime.scenarios.pools import WorkerPool
from studio.running.workers import Workers

_MOST_PROCESSES = 4  # Few of a search's jobs can be done side by side.


class WarmPool:
    """A pool that gives each job to the first of its members that is least busy.

    So jobs that follow from one another meet the same process, which has the guards' run from the job
    before. A member starts with its first job.
    """

    def __init__(self, members: list[WorkerPool]) -> None:
        self._members = members
        self._out: dict[Future[bytes], WorkerPool] = {}
        self.room = sum(one.room for one in members)

    @classmethod
    def of(cls, workers: Workers) -> "WarmPool":
        """It leaves a core for the window. Raises `BadInput`."""
        count = 1 if workers.scheduler else max(1, min(cores() - 1, _MOST_PROCESSES))
        return cls([workers.new_pool(1) for _ in range(count)])

    def send(self, task: Callable[[], bytes]) -> Future[bytes]:
        busy = [member for future, member in self._out.items() if not future.done()]
        member = min(self._members, key=busy.count)
        self._out[future := member.send(task)] = member
        return future

    def reply(self, future: Future[bytes]) -> bytes:
        return self._out.pop(future).reply(future)

    def abandon(self) -> None:
        self._out.clear()
        for member in self._members:
            member.abandon()

    def close(self) -> None:
        for member in self._members:
            member.close()
