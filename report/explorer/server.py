"""The server behind a live page. It listens on the loopback address, and answers only that page."""

import os
import secrets
import sys
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any, cast
from urllib.parse import parse_qsl

from ...core import ConvergenceError, InputError
from .answers import Answers
from .document import as_json, document

_LOOPBACK = "127.0.0.1"
_HIGHEST_PORT = 65_535
_TOKEN_BYTES = 16
_SLOW_QUESTIONS = ("spectrum", "reduced")
_NICENESS_OF_SLOW_ANSWERS = 10
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingHTTPServer):
    """Serves one page and its answers at `address`, with a thread for each request."""

    request_queue_size = 64  # The page asks several questions at once.
    # On Windows, reusing an address would let two programs listen on one port.
    allow_reuse_address = os.name == "posix"

    def __init__(self, answers: Answers, port: int = 0) -> None:
        if not 0 <= port <= _HIGHEST_PORT:
            raise InputError(f"the port must be from 0 to {_HIGHEST_PORT}, not {port}")
        self.answers = answers
        self.page = document(answers.title).encode()
        self.token = secrets.token_urlsafe(_TOKEN_BYTES)
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            raise InputError(f"port {port} cannot be used: {error.strerror}") from None
        port = self.server_address[1]
        self.hosts = (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        self.address = f"http://{self.hosts[0]}/{self.token}/"

    def server_bind(self) -> None:
        # The HTTP server's own method also looks up the host's name, which can take seconds.
        TCPServer.server_bind(self)


class _Handler(BaseHTTPRequestHandler):
    timeout = 30  # A connection that stays silent for this many seconds is closed.

    def handle(self) -> None:
        with suppress(ConnectionError):  # The page drops a question that a newer one replaces.
            super().handle()

    def do_GET(self) -> None:
        server = cast(Server, self.server)
        path, _, query = self.path.partition("?")
        token, has_slash, question = path.removeprefix("/").partition("/")
        # Another site can point its own name at this address, but the Host then gives it away.
        is_our_host = self.headers.get("Host") in server.hosts
        if not (is_our_host and secrets.compare_digest(token.encode(), server.token.encode())):
            self._refuse(HTTPStatus.FORBIDDEN, "open the address that the explorer printed")
        elif not has_slash:
            self._send(HTTPStatus.FOUND, b"", "text/plain", Location=f"/{server.token}/")
        elif not question:
            self._send(HTTPStatus.OK, server.page, "text/html")
        else:
            self._answer(server.answers, question, dict(parse_qsl(query, keep_blank_values=True)))

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since every address holds the token."""

    def _answer(self, answers: Answers, question: str, parameters: dict[str, str]) -> None:
        if question in _SLOW_QUESTIONS:
            _give_way()
        try:
            answer = as_json(answers.ask(question, parameters))
        except (InputError, ConvergenceError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except Exception:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "the explorer failed; see its terminal")
            raise
        else:
            self._send(HTTPStatus.OK, answer.encode(), "application/json")

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self._send(status, as_json({"error": _sentence(cause)}).encode(), "application/json")

    def _send(self, status: HTTPStatus, body: bytes, kind: str, **headers: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in (_HEADERS | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _sentence(cause: str) -> str:
    """An error's message with a capital and a full stop. The symbol k keeps its case."""
    text = cause if cause.startswith("k ") else cause[:1].upper() + cause[1:]
    return text if text.endswith((".", "?")) else f"{text}."


def _give_way() -> None:
    """Let clicks go before this thread and those that it starts, where threads have priorities."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS_OF_SLOW_ANSWERS)
