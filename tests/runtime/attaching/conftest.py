from contextlib import ExitStack, closing

import pytest

from runtime.targets.game import GameTarget
from tests.support.attaching import Client, sentries


class Game:
    """A runner that listens in this process. In a pause it calls `in_pause`."""

    def __init__(self, folder, stack):
        self.runner, self._stack = sentries(folder, 2), stack
        self.in_pause = lambda: pytest.fail("the game waited")
        self.listen()

    def listen(self, **options):
        self.listener = self.runner.listen(0, while_paused=lambda: self.in_pause(), **options)
        self._stack.callback(self.listener.close)

    def attach(self, token=""):
        target = GameTarget.connect(str(self.listener.port), token, lambda: self.runner.step(0) or True)
        return self._stack.enter_context(closing(target))

    def client(self, *first):
        client = Client(self.listener.port, *first)
        self._stack.callback(client.socket.close)
        return client


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("behaviours.wire.listener._BETWEEN_LOOKS", 0)
    monkeypatch.setattr("behaviours.wire.listener._BETWEEN_BUSY_LOOKS", 0)
    monkeypatch.setattr("behaviours.wire.listener._REST", 0)
    monkeypatch.setattr("behaviours.wire.listener._PAUSED_WAIT", 0.001)
    with ExitStack() as stack:
        yield Game(tmp_path, stack)
