"""A TV client that opens its WebSocket and never reads from it."""

import socket

_HANDSHAKE = (
    "GET /party/tv HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_PONG = b"\x8a\x80\0\0\0\0"


class UnresponsiveTV(socket.socket):
    def __init__(self, party):
        """`party` is the server's `Party`, not the test harness."""
        super().__init__()
        self._party = party
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self.connect(("127.0.0.1", int(party.invitation.address.partition(":")[2])))
        self.sendall(_HANDSHAKE.encode())
        assert b" 101 " in self.recv(16)

    def send_pong(self):
        """Send a pong, so that the server's heartbeat does not close the connection."""
        self.sendall(_PONG)

    @property
    def buffered_bytes(self):
        """The bytes in the server's write buffer for this client, once the kernel's is full."""
        transports = [client.transport for client in self._party.clients]
        matches = [
            transport
            for transport in transports
            if transport.get_extra_info("peername") == self.getsockname()
        ]
        return sum(transport.get_write_buffer_size() for transport in matches)
