"""Locks between running programs. One whose holder has died is free."""

from pathlib import Path

from PySide6.QtCore import QLockFile


def take_lock(path: Path, patience: float = 0.0) -> QLockFile | None:
    """None if another still holds it after `patience` seconds.

    Where no lock can be made, as on a full disk, the one that is returned is not locked.
    """
    lock = QLockFile(str(path))
    lock.setStaleLockTime(0)
    # Qt takes the owner for alive if another Python has its process id by now. Removing the lock file
    # settles that, since the system refuses while the real owner has it open.
    if not lock.tryLock(round(1000 * patience)) and lock.removeStaleLockFile():
        lock.tryLock(0)
    return None if lock.error() == QLockFile.LockError.LockFailedError else lock
