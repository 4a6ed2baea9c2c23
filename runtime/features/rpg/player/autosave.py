"""Keeps writing a character, off the thread that draws."""

from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic

from behaviours.assets.problems import BadInput
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.roster import CharacterFile

PERIOD = 4.5  # Seconds. It leaves time to write, so that the file is never more than 5 s old.


class Autosave:
    """The periodic saving of one character, on a background thread."""

    def __init__(self, file: CharacterFile) -> None:
        self.file = file
        self.trouble: BadInput | None = None  # Of the latest write that has ended.
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._written: Character | None = None
        self._began = monotonic()

    @property
    def is_due(self) -> bool:
        return monotonic() - self._began >= PERIOD and not (self._writing and not self._writing.done())

    def begin(self, character: Character) -> None:
        self._began, self._writing = monotonic(), self._writer.submit(self._write, character)

    def finish(self, character: Character) -> BadInput | None:
        """Waits until it has been written, or has failed to be."""
        self.begin(character)
        assert self._writing
        self._writing.result()
        return self.trouble

    def _write(self, character: Character) -> None:
        try:
            if character != self._written:  # Or a long pause would leave two copies of one moment.
                self.file.write(character)
            self._written, self.trouble = character, None
        except BadInput as error:
            self.trouble = error
