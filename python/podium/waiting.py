"""Ctrl-C for calls of the library. Python handles a signal only on its main thread, and only while that runs Python.

So the main thread has a worker make the call, and waits. Meanwhile it runs whatever of the caller's own code the
worker needs, which may be bound to its thread, as a connection to SQLite is."""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")

# A signal that another thread takes does not end the main thread's wait.
POLL_SECONDS = 0.1
# A cancelled call ends at once, unless it waits for a pipe or a stream. Then it is left to end by itself.
GRACE_SECONDS = 0.5
GONE = object()


class Worker(threading.Thread):
    def __init__(self, call: Callable[[], Any]) -> None:
        super().__init__(name="podium", daemon=True)
        self.call = call
        self.results: list[Any] = []
        self.errors: list[BaseException] = []
        self.done = threading.Event()
        self.errands: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()
        self.replies: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def run(self) -> None:
        try:
            self.results.append(self.call())
        except BaseException as error:  # noqa: BLE001
            self.errors.append(error)
        self.done.set()
        self.errands.put(None)

    def serve(self) -> None:
        while not self.done.is_set():
            errand = None
            with contextlib.suppress(queue.Empty):
                errand = self.errands.get(timeout=POLL_SECONDS)
            if errand:
                self.replies.put(errand())


def interruptibly(call: Callable[[], T], cancel: Callable[[], None] = lambda: None) -> T:
    """Makes the call, and cancels it if a signal's handler or an errand raises meanwhile."""
    if threading.current_thread() is not threading.main_thread():
        return call()
    worker = Worker(call)
    try:
        worker.start()
        worker.serve()
    except BaseException:
        cancel()
        worker.replies.put(GONE)
        worker.done.wait(GRACE_SECONDS)
        raise
    if worker.errors:
        raise worker.errors.pop()
    result: T = worker.results.pop()
    return result


def on_callers_thread(errand: Callable[[], T]) -> T:
    worker = threading.current_thread()
    if not isinstance(worker, Worker):
        return errand()
    worker.errands.put(errand)
    reply: T = worker.replies.get()
    if reply is GONE:
        raise InterruptedError("the caller has stopped waiting")
    return reply
