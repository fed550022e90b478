"""Tests that writes which bypass Twisted's buffer never overtake those that are in it."""

import socket
from random import Random

from twisted.internet.protocol import Protocol
from twisted.internet.testing import MemoryReactor

from tourney.server.connections import Connection


def test_writes_arrive_whole_and_in_order_and_the_backlog_is_counted():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        theirs.settimeout(20)
        connection = Connection(set(), ours, Protocol(), ("127.0.0.1", 1), None, 0, MemoryReactor())
        connection.write_now(b"at once")
        assert (theirs.recv(100), connection.writes_behind) == (b"at once", 0)

        frames = [Random(1).randbytes(500_000), b"a ping", b"the next frame"]
        connection.write_now(frames[0])
        received = theirs.recv(100_000)
        connection.write(frames[1])
        connection.write_now(frames[2])
        assert connection.writes_behind == 3
        while len(received) < sum(map(len, frames)):
            if connection.writes_behind:
                connection.doWrite()
            received += theirs.recv(100_000)
        assert (received, connection.writes_behind) == (b"".join(frames), 0)
