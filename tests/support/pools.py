"""A pool of workers that needs no process."""

import pickle
from concurrent.futures import Future


class PoolHere:
    """It does each task at once, from a pickled copy as a worker would."""

    room = 3

    def __init__(self, address=""):
        self.address, self.sent, self.is_closed = address, 0, False

    def send(self, task):
        self.sent += 1
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(task))())
        return future

    def reply(self, future):
        return future.result()

    def abandon(self):
        pass

    def close(self):
        self.is_closed = True
