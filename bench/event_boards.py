"""The boards of bench/event. They share the machine with the server, so each does little more than note the time."""

import re
import resource
import select
import socket
import time
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
TAG = re.compile(rb'\r\netag: "(\w+)"', re.IGNORECASE)
LAST_WAIT = 10  # Seconds, for all boards to get the last edition.


@dataclass
class Sightings:
    editions: dict[bytes, bytes] = field(default_factory=dict)  # The body, still gzipped, by its tag.
    boards: list[list[tuple[float, bytes]]] = field(default_factory=list)  # When each got which tag.
    lost_connections: int = 0
    cpu_seconds: float = 0


class Board:
    def __init__(self, hall: "Hall") -> None:
        self.hall = hall
        self.tag = b""
        self.seen: list[tuple[float, bytes]] = []
        self.connect()

    def connect(self) -> None:
        self.socket = socket.create_connection(("127.0.0.1", self.hall.port))
        self.hall.boards[self.socket.fileno()] = self
        self.hall.poll.register(self.socket, select.EPOLLIN)
        self.ask()

    def ask(self) -> None:
        self.received = b""
        self.size = 0
        self.socket.sendall(b"GET /api/board" + (self.tag and b"?after=" + self.tag) + self.hall.headers)

    def read(self) -> None:
        try:
            more = self.socket.recv(1 << 16)
            if more:
                self.take(more)
                return
        except ConnectionError:
            pass
        self.hall.sightings.lost_connections += 1
        del self.hall.boards[self.socket.fileno()]
        self.socket.close()
        self.connect()

    def take(self, more: bytes) -> None:
        self.received += more
        if not self.size:
            if (end := self.received.find(b"\r\n\r\n")) < 0:
                return
            self.head = self.received[: end + 4]
            length = LENGTH.search(self.head)
            self.size = len(self.head) + (int(length[1]) if length else 0)
        if len(self.received) < self.size:
            return
        if self.head.startswith(b"HTTP/1.1 200") and (tag := TAG.search(self.head)):
            self.tag = tag[1]
            self.seen.append((time.monotonic(), self.tag))
            if self.tag not in self.hall.sightings.editions:
                self.hall.sightings.editions[self.tag] = self.received[len(self.head) :]
        elif not self.head.startswith(b"HTTP/1.1 204"):
            raise RuntimeError(f"a board was answered {self.received!r}")
        self.ask()


class Hall:
    def __init__(self, port: int, key: str) -> None:
        self.port = port
        self.headers = (
            f" HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {key}\r\nAccept-Encoding: gzip\r\n\r\n"
        ).encode()
        self.poll = select.epoll()
        self.boards: dict[int, Board] = {}
        self.sightings = Sightings()

    def read_some(self) -> None:
        for descriptor, _ in self.poll.poll(0.1):
            self.boards[descriptor].read()


def watch(port: int, key: str, count: int, pipe: Connection) -> None:
    """Sends None once all the boards are watching. Given the last tag, it waits for that and sends its Sightings."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    hall = Hall(port, key)
    for _ in range(count):
        board = Board(hall)
        while not board.tag:
            hall.read_some()
    pipe.send(None)
    cpu_before = time.process_time()
    next_look = 0.0
    while True:
        hall.read_some()
        if time.monotonic() > next_look:
            if pipe.poll():
                break
            next_look = time.monotonic() + 0.1
    last_tag = pipe.recv()
    end = time.monotonic() + LAST_WAIT
    while time.monotonic() < end and any(board.tag != last_tag for board in hall.boards.values()):
        hall.read_some()
    hall.sightings.boards = [board.seen for board in hall.boards.values()]
    hall.sightings.cpu_seconds = time.process_time() - cpu_before
    pipe.send(hall.sightings)
