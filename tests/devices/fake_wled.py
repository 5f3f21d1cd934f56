"""A fake WLED device on loopback that handles DDP and HTTP as WLED's source code does."""

import json
import select
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from firmware_host.devices import wled

LOOPBACK = "127.0.0.1"


class FakeWled:
    def __init__(self, monkeypatch, leds=34):
        self.leds, self.on, self.body = leds, True, None
        self.override, self.live = 0, {"maxbri": True, "no-gc": True}
        self.source = ""
        self.packets, self.frames = [], []
        self.http_unblocked = threading.Event()
        self.http_unblocked.set()
        self._pixels = bytearray(3 * leds)
        self._lock = threading.Lock()
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.bind((LOOPBACK, 0))
        self._udp.setblocking(False)
        self._http = ThreadingHTTPServer((LOOPBACK, 0), _Handler)
        self._http.device = self
        self.target = f"ddp://{LOOPBACK}:{self._udp.getsockname()[1]}"
        self.http_port = self._http.server_port
        monkeypatch.setattr(wled, "HTTP_PORT", self.http_port)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.http_unblocked.set()
        self._http.shutdown()
        self._http.server_close()
        self._udp.close()

    def receive_latest_frame(self):
        """Process pending packets and return the last complete frame, or None."""
        with self._lock, suppress(BlockingIOError):
            while True:
                self._handle_packet(self._udp.recv(2000))
        return self.frames[-1] if self.frames else None

    def wait_for_frame(self, predicate):
        while not (self.receive_latest_frame() and predicate(self.receive_latest_frame())):
            assert select.select([self._udp], [], [], 20)[0], (
                "no matching frame arrived within 20 s"
            )

    def get_json_response(self, path):
        self.receive_latest_frame()
        return {
            "/json/info": {"ver": "0.15.0", "leds": {"count": self.leds}, "lm": self.source},
            "/json/state": {"lor": self.override},
            "/json/cfg": {"if": {"live": self.live}},
        }[path]

    def _handle_packet(self, packet):
        flags, _sequence, data_type, destination = packet[:4]
        offset, length = int.from_bytes(packet[4:8]), int.from_bytes(packet[8:10])
        # No query, reply, storage or timecode flag; destination: display; data type: RGB.
        assert not flags & 0x1E and destination == 1 and data_type >> 3 & 7 == 1
        assert len(packet) == 10 + length <= 1450
        if self.on:
            self.packets.append(packet)
            self.source = "DDP"
            self._pixels[offset : offset + length] = packet[10:]
            if flags & 1:
                self.frames.append(bytes(self._pixels))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        device = self.server.device
        device.http_unblocked.wait()
        if not device.on:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, b"\1" + bytes(7))
            self.connection.close()
            return
        with suppress(OSError):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(
                device.body or json.dumps(device.get_json_response(self.path)).encode()
            )
            if not device.body:
                self.rfile.read()  # WLED waits for the client to close

    def log_message(self, *arguments):
        pass
