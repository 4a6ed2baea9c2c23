"""The button that says where a panel's runs are made, and changes that."""

from PySide6.QtWidgets import QToolButton, QWidget

from studio.look.widgets import ask_for_name, chip, tip
from studio.panels.context import Context

_PROMPT = (
    "A Dask scheduler's address, such as tcp://HOST:8786.\n"
    "The project is sent there with each run.\n"
    "Leave it empty to use this machine."
)


def ask_for_scheduler(parent: QWidget, context: Context) -> None:
    workers = context.workers
    ask_for_name(parent, "Run on a cluster", workers.scheduler, workers.set_scheduler, _PROMPT)


def workers_chip(context: Context) -> QToolButton:
    button = chip("")

    def refresh() -> None:
        address = context.workers.scheduler
        button.setText("Cluster" if address else "Local")
        where = f"the Dask cluster at {address}" if address else "this machine"
        button.setToolTip(tip(f"Runs are made on {where}. Click to change that."))

    button.clicked.connect(lambda: ask_for_scheduler(button.window(), context))
    context.workers.changed.connect(refresh)
    refresh()
    return button
