"""Code that waits for ever is stopped, on any system."""

import asyncio
import os
import queue
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from pathlib import Path

import pytest

from behaviours.custom import guarding
from behaviours.custom.guarding import Fault, guarded

HERE = Path(__file__)
LONG = 20  # Seconds. A wait that is not stopped ends by itself, and fails its test.
SLEEPER = [sys.executable, "-S", "-c", f"import time; time.sleep({LONG})"]


def sleep():
    time.sleep(LONG)


def sleep_holding_a_lock():
    lock = threading.Lock()
    with lock:
        time.sleep(LONG)


def wait_for_an_event():
    threading.Event().wait(LONG)


def wait_for_a_queue():
    queue.Queue().get(timeout=LONG)


def wait_for_a_future():
    Future().result(LONG)


def wait_for_a_lock():
    lock = threading.Lock()
    with lock:
        lock.acquire(timeout=LONG)


def wait_in_a_coroutine():
    asyncio.run(asyncio.sleep(LONG))


def wait_for_a_program():
    subprocess.run(SLEEPER)


def wait_for_what_a_program_prints():
    subprocess.run(SLEEPER, capture_output=True)


@pytest.fixture
def stop(monkeypatch):
    monkeypatch.setattr(guarding, "PATIENCE", 0.2)

    def check(wait):
        start = time.monotonic()
        with pytest.raises(Fault, match=r"ran for more than 0\.2 s") as stopped:
            guarded(HERE.parent, HERE, wait)
        assert time.monotonic() - start < LONG / 2
        line = int(stopped.value.place[0].removeprefix("line "))
        assert line in {number for *_, number in wait.__code__.co_lines()}
        assert guarded(HERE.parent, HERE, time.sleep, 0.01) is None

    return check


@pytest.mark.parametrize(
    "wait",
    [
        sleep,
        sleep_holding_a_lock,
        wait_for_an_event,
        wait_for_a_queue,
        wait_for_a_future,
        wait_for_a_lock,
        wait_in_a_coroutine,
        wait_for_a_program,
        wait_for_what_a_program_prints,
    ],
)
def test_a_wait_is_stopped_at_its_own_line(wait, stop):
    stop(wait)


def test_a_read_from_a_pipe_or_a_socket_is_stopped(stop):
    (reading, writing), (near, far) = os.pipe(), socket.socketpair()
    late = threading.Timer(LONG, lambda: (os.write(writing, b"."), far.send(b".")))
    late.start()
    with near, far, os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb"):
        try:
            stop(lambda: pipe.read(1))
            stop(lambda: near.recv(1))
        finally:
            late.cancel()
