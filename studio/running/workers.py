"""Where the studio's background runs are made: in processes of this machine, or on a Dask cluster."""

from PySide6.QtCore import QObject, QSettings, Signal

from behaviours.assets.problems import BadInput
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.cluster import Cluster, address_fault
from runtime.scenarios.pools import WorkerPool
from runtime.scenarios.processes import Processes

_SETTING = "scheduler"


class Workers(QObject):
    """The one setting for where every panel makes its runs."""

    changed = Signal()  # The setting has, or a panel has begun or ended its work. The menus follow it.
    closing = Signal()  # The window is, so each panel must end its work.

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        stored = str(settings.value(_SETTING, ""))
        self.scheduler = "" if address_fault(stored) else stored  # With none, this machine.

    def set_scheduler(self, address: str) -> None:
        """Raises `ValueError` if that is neither an address nor ""."""
        if address and (fault := address_fault(address)):
            raise ValueError(f"{fault[0].upper()}{fault[1:]}.")
        self.scheduler = address
        self._settings.setValue(_SETTING, address)
        self.changed.emit()

    def new_pool(self, processes: int) -> WorkerPool:
        """The caller closes it. Connecting takes time, so call it in a thread. Raises `BadInput`."""
        return Cluster(self.scheduler) if self.scheduler else Processes(processes)


def plays_alike(then: Project, now: Project) -> bool:
    """Whether what was found of a level still holds: nothing but scenarios has been edited."""
    return then.code is now.code and all(map(SCENARIO.holds, then.changes_to(now.documents)))


def trouble_words(error: BadInput) -> str:
    """A cluster's faults name a flag, which the studio does not have."""
    return str(error.problems[0]).replace("--scheduler ", "The cluster at ", 1)
