"""Ctrl-C and the GIL. A test that fails here never ends, which pytest's watchdog then reports."""

import gc
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow
import pytest

import podium

BATCH = pyarrow.record_batch({"name": ["a"] * 1000, "x": [1] * 1000})


@pytest.fixture(autouse=True)
def handler():
    """A shell's background job starts with the signal ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def press_ctrl_c():
    os.kill(os.getpid(), signal.SIGINT)


def test_the_gil_is_released(sheet):
    os.mkfifo("pipe")
    tally = podium.Tally(by="sum(score)")
    with ThreadPoolExecutor() as pool:
        feeding = pool.submit(tally.feed, "pipe")
        # This opens only once the library has the other end, where it then waits for these bytes.
        with open("pipe", "wb") as pipe:
            with pytest.raises(RuntimeError, match="at work on another thread"):
                tally.finish()
            pipe.write(sheet.read_bytes())
        feeding.result()
    assert tally.finish().winners == ["Herons"]


def test_ctrl_c_stops_the_reading_of_an_endless_sheet():
    def write():
        with open("pipe", "wb", buffering=0) as pipe:
            pipe.write(b"name,x\n" + b"a,1\n" * 1_000_000)
            press_ctrl_c()
            while True:
                pipe.write(b"a,1\n" * 1000)

    os.mkfifo("pipe")
    tally = podium.Tally(by="sum(x)")
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        writing = pool.submit(write)
        tally.feed("pipe")
    assert isinstance(writing.exception(), BrokenPipeError)
    with pytest.raises(podium.Error):
        tally.finish()


def test_ctrl_c_stops_a_tally_that_is_finishing():
    """A power for each entry would take many seconds."""
    Path("many.csv").write_text("name,x\n" + "".join(f"n{n},{n + 2}\n" for n in range(200_000)))
    tally = podium.Tally(by=" + ".join(f"sum(x) ^ 1.{n}1" for n in range(9)))
    tally.feed("many.csv")
    ended, events = threading.Event(), []

    def watch(frame, event, function):
        if getattr(function, "__qualname__", "") == "Tally.finish":
            events.append(event)
            press_ctrl_c() if event == "c_call" else ended.set()

    threading.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            tally.finish()
    finally:
        threading.setprofile(None)
    ended.wait()
    assert events == ["c_call", "c_exception"]


def test_a_handler_that_does_not_raise_stops_nothing(sheet):
    handled = threading.Event()

    def write():
        with open("pipe", "wb") as pipe:
            press_ctrl_c()
            handled.wait()
            pipe.write(sheet.read_bytes())

    os.mkfifo("pipe")
    signal.signal(signal.SIGINT, lambda *_: handled.set())
    threading.Thread(target=write).start()
    assert podium.rank("pipe", by="sum(score)").winners == ["Herons"]


def reader_of(batches):
    return pyarrow.RecordBatchReader.from_batches(BATCH.schema, batches)


class Foreign:
    """A stream of which podium knows only the protocol."""

    def __init__(self, batches):
        self.reader = reader_of(batches)

    def __arrow_c_stream__(self, requested_schema=None):
        return self.reader.__arrow_c_stream__()


@pytest.mark.parametrize("stream", [reader_of, Foreign])
def test_ctrl_c_stops_an_endless_stream(stream):
    closed = threading.Event()

    def batches():
        try:
            yield BATCH
            press_ctrl_c()
            while True:
                yield BATCH
        finally:
            closed.set()

    with pytest.raises(KeyboardInterrupt):
        podium.rank(stream(batches()), by="sum(x)")
    gc.collect()
    assert closed.wait(60)


@pytest.mark.parametrize("stream", [reader_of, Foreign])
def test_ctrl_c_does_not_wait_for_a_stream_that_hangs(stream):
    released = threading.Event()

    def batches():
        yield BATCH
        press_ctrl_c()
        released.wait()

    with pytest.raises(KeyboardInterrupt):
        podium.rank(stream(batches()), by="sum(x)")
    released.set()
