"""Workers on a Dask cluster. The scheduler itself hands a dead worker's jobs to another."""

import logging
import re
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any
from weakref import WeakSet

from behaviours.assets.problems import BadInput, Problem
from runtime.scenarios.pools import WorkerLost

CONNECT_SECONDS = 10
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):\d{1,5}")
_LEAST_ROOM = 64  # Workers may join later.


def address_fault(address: str) -> str:
    return "" if _ADDRESS.fullmatch(address) else "expected an address, such as tcp://HOST:8786"


class Cluster:
    """A pool of workers on a Dask cluster.

    Raises `BadInput` if Dask is not installed or the scheduler does not answer.
    """

    def __init__(self, address: str) -> None:
        self._address = address
        if fault := address_fault(address):  # Given one that it cannot read, Dask hangs as the program ends.
            raise self._fault(fault)
        try:
            import distributed
        except ImportError:
            raise self._fault(
                f'that needs Dask: {sys.executable} -m pip install "dask[distributed]"'
            ) from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # Its faults are told in a line.
        if address.startswith("tls:") and not distributed.Security().tls_ca_file:
            raise self._fault("TLS needs certificates, under distributed.comm.tls in Dask's configuration")
        self._killed = distributed.KilledWorker
        try:
            self._client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise self._fault(f"no Dask scheduler answers there: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._sent: WeakSet[Future[bytes]] = WeakSet()
        self.count = len(self._client.nthreads())
        self.room = max(_LEAST_ROOM, 4 * self.count)

    def send(self, task: Callable[[], bytes]) -> Future[bytes]:
        try:
            future: Future[bytes] = self._executor.submit(task)
        except Exception as error:  # Dask raises nothing narrower when it has lost its scheduler.
            raise self._fault(f"the scheduler has gone: {error}") from None
        self._sent.add(future)
        return future

    def reply(self, future: Future[bytes]) -> bytes:
        try:
            return future.result()
        except self._killed:
            raise WorkerLost from None
        except CancelledError:
            raise self._fault("the scheduler has gone, or has cancelled the runs") from None
        except Exception as error:
            advice = "the scheduler and each worker need this release of Skulk installed"
            raise self._fault(
                f"a run could not be done ({type(error).__name__}: {error}); {advice}"
            ) from None

    def abandon(self) -> None:
        """A job that has begun still runs to its end."""
        for future in list(self._sent):
            future.cancel()

    def close(self) -> None:
        self._client.close()

    def _fault(self, message: str) -> BadInput:
        return BadInput(Problem("", (f"--scheduler {self._address}",), message))
