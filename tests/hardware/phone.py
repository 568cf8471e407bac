"""A phone's camera app, served on 127.0.0.1: Motion JPEG over HTTP, or over RTSP (RFC 2435)."""

import base64
import contextlib
import itertools
import re
import socketserver
import struct
import threading
import time

import cv2
import numpy as np

PASSWORD = "sesame77"
_LOGIN = base64.b64encode(f"ann:{PASSWORD}".encode())
_DESCRIPTION = b"v=0\r\ns=phone\r\nc=IN IP4 127.0.0.1\r\nm=video 0 RTP/AVP 26\r\na=control:1\r\n"
_PACKET = 30_000


class Phone(socketserver.ThreadingTCPServer):
    """It sends `picture` over and over, after any `backlog`, while it is `sending`."""

    daemon_threads = True

    def __init__(self, scheme):
        super().__init__(("127.0.0.1", 0), _Viewer)
        self.shown_address = f"{scheme}://127.0.0.1:{self.server_address[1]}"
        self.address = self.shown_address.replace("//", f"//ann:{PASSWORD}@") + "/video"
        self.picture = np.full((48, 64, 3), 128, np.uint8)
        self.backlog, self.sent, self.viewers = [], 0, set()
        self.sending = True
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def drop(self):
        self.viewers.clear()

    def __exit__(self, *_):
        self.drop()
        self.shutdown()
        self.server_close()


class _Viewer(socketserver.StreamRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):
            while request := b"".join(itertools.takewhile(bytes.strip, self.rfile)):
                if self._answer(request):
                    return

    def _answer(self, request):
        """Whether the connection is over."""
        method = request.split()[0]
        self._head = b"HTTP/1.0 %s\r\n"
        if number := re.search(rb"CSeq: \d+", request):
            self._head = b"RTSP/1.0 %s\r\n" + number[0] + b"\r\n"
        if _LOGIN not in request:
            self._reply(b'WWW-Authenticate: Basic realm="phone"', status=b"401 Unauthorized")
            return method == b"GET"
        if request.startswith(b"GET / "):
            self._reply(b"Content-Type: text/html", b"<html><img src=/video></html>")
        elif method == b"GET":
            self._reply(b"Content-Type: multipart/x-mixed-replace;boundary=next")
            self._stream(_part)
        elif method == b"DESCRIBE":
            self._reply(b"Content-Length: %d" % len(_DESCRIPTION), _DESCRIPTION)
        else:
            self._reply(b"Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1")
            if method == b"PLAY":
                self._numbers = itertools.count()
                self._stream(self._packets)
        return method in (b"GET", b"PLAY")

    def _reply(self, lines, body=b"", status=b"200 OK"):
        self.wfile.write(self._head % status + lines + b"\r\n\r\n" + body)

    def _stream(self, wrap):
        phone = self.server
        phone.viewers.add(self)
        while self in phone.viewers:
            if phone.sending:
                picture = phone.backlog.pop(0) if phone.backlog else phone.picture
                self.wfile.write(wrap(cv2.imencode(".jpg", picture)[1].tobytes(), picture.shape))
                phone.sent += 1
            if not (phone.sending and phone.backlog):
                time.sleep(0.01)

    def _packets(self, jpeg, shape):
        tables = b"".join(re.findall(rb"(?s)\xff\xdb\x00\x43.(.{64})", jpeg)[:2])
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        packets, stamp = b"", 3000 * self.server.sent
        for at in range(0, len(scan), _PACKET):
            last = 0x80 * (at + _PACKET >= len(scan))
            packet = struct.pack("!BBHII", 0x80, last | 26, next(self._numbers), stamp, 1)
            packet += struct.pack("!IBBBB", at, 1, 255, shape[1] // 8, shape[0] // 8)
            packet += b"" if at else struct.pack("!HH", 0, len(tables)) + tables
            packet += scan[at : at + _PACKET]
            packets += b"$\0" + struct.pack("!H", len(packet)) + packet
        return packets


def _part(jpeg, shape):
    head = b"--next\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
    return head + jpeg + b"\r\n"
