"""A pool of workers that needs no process, and jobs for real ones."""

import os
import pickle
import time
from concurrent.futures import Future

from runtime.scenarios.processes import is_abandoned


def process_id():
    return str(os.getpid()).encode()


def until_abandoned(flag):
    flag.write_bytes(process_id())
    while not is_abandoned():
        time.sleep(0.01)
    return b""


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
