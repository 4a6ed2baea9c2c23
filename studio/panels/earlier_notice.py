"""What a panel says while it shows a file as it was before an edit."""

from PySide6.QtWidgets import QFrame, QHBoxLayout

from studio.look.widgets import chip, label
from studio.panels.context import Context


class EarlierNotice(QFrame):
    """A strip that says that an earlier version is shown, with a button that brings in today's."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setObjectName("notice")
        self.text, self.button = label(wrap=True), chip("")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 3, 6, 3)
        row.addWidget(self.text, 1)
        row.addWidget(self.button)
        self.button.clicked.connect(self._go_to_today)
        self.hide()

    def show_for(self, what: str) -> None:
        """With "", it is hidden."""
        if what:
            self.text.setText(f"{what} as it was then (read-only)")
            self.button.setText("Edit today's" if self._can_resume else "Show the latest")
            resuming = "Resumes from this frame with the project as it is now, and keeps the old run."
            self.button.setToolTip(resuming if self._can_resume else "Goes to the end of the recording.")
        self.setVisible(bool(what))

    @property
    def _can_resume(self) -> bool:
        return not (self._context.session.why_no_commands or self._context.session.attached)

    def _go_to_today(self) -> None:
        if self._can_resume:
            self._context.edits.pass_on()
        else:
            self._context.session.seek_present()
