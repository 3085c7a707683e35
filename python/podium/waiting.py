"""Ctrl-C for calls of the library. Python handles a signal only on its main thread, and only while that runs Python."""

import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# A signal that another thread takes does not end the main thread's wait.
POLL_SECONDS = 0.1
# A cancelled call ends at once, unless it waits for a pipe or a stream. Then it is left to end by itself.
GRACE_SECONDS = 0.5


def interruptibly(call: Callable[[], T], cancel: Callable[[], None] = lambda: None) -> T:
    """Makes the call on another thread, and cancels it if a signal's handler raises meanwhile."""
    if threading.current_thread() is not threading.main_thread():
        return call()
    results: list[T] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def work() -> None:
        try:
            results.append(call())
        except BaseException as error:  # noqa: BLE001
            errors.append(error)
        done.set()

    try:
        threading.Thread(target=work, name="podium", daemon=True).start()
        while not done.wait(POLL_SECONDS):
            pass
    except BaseException:
        cancel()
        done.wait(GRACE_SECONDS)
        raise
    if errors:
        raise errors.pop()
    return results.pop()
