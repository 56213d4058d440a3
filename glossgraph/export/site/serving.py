"""Serve the preview on the loopback address, and tell open pages of each save."""

import contextlib
import mimetypes
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import watchfiles

from glossgraph.errors import GlossgraphError
from glossgraph.export.site.preview import Preview
from glossgraph.glossary import Glossary

_WAIT_SECONDS = 20
# An editor saves in several steps. This long a pause is taken to be the end of them.
_PAUSE_MILLISECONDS = 5
_ENTRY_SUFFIXES = (".md", ".markdown", ".qmd")


class Server(ThreadingHTTPServer):
    def __init__(self, glossary: Glossary, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self._glossary = glossary
        # A glossary serves one thread at a time.
        self.turn = threading.Condition()
        self.preview = Preview(glossary, str(time.time_ns()), None)
        self.stopping = threading.Event()

    def run(self, on_ready: Callable[[str], None]) -> None:
        """Until `stopping` is set, or Ctrl+C."""
        import_module("glossgraph.index.refresh")  # Or the first save would wait for the parser.
        threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        saves = watchfiles.watch(
            self._glossary.root,
            watch_filter=self._matters,
            step=_PAUSE_MILLISECONDS,
            stop_event=self.stopping,
            rust_timeout=100,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for number, changes in enumerate(saves):
                if number == 0:  # Only now is the folder being watched.
                    on_ready(f"http://127.0.0.1:{self.server_port}/")
                if changes or (number == 0 and self._glossary.is_stale()):
                    self._take_in([path for _, path in changes])
        finally:
            self.shutdown()

    def _matters(self, _: object, path: str) -> bool:
        parts = Path(path).relative_to(self._glossary.root).parts
        is_hidden = any(part[0] in ".#" or part in ("__pycache__", "_site") for part in parts)
        return not is_hidden and not path.endswith("~")

    def _take_in(self, paths: list[str]) -> None:
        with self.turn:
            self.preview = Preview(self._glossary, str(time.time_ns()), self.preview)
            try:
                only_text = all(path.endswith(_ENTRY_SUFFIXES) for path in paths)
                self._glossary.refresh(is_code_unchanged=only_text)
            except (GlossgraphError, OSError) as error:
                self.preview.fault = str(error)
            self.turn.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # A page elsewhere could give its own name this address, and then read the drafts.
        if self.headers.get("Host", "").partition(":")[0] not in ("127.0.0.1", "localhost"):
            self.send_error(403, "Use the address that glossgraph printed")
            return
        address = urlsplit(self.path)
        path = address.path.lstrip("/") or "index.html"
        asked = {key: values[0] for key, values in parse_qs(address.query).items()}
        with self.server.turn:
            content = self._content(path, asked)
        with contextlib.suppress(ConnectionError):  # The page has been left.
            if content is None:
                self.send_error(404)
            else:
                self._send(path, content.encode() if isinstance(content, str) else content, asked)

    def _content(self, path: str, asked: dict[str, str]) -> str | bytes | None:
        server = self.server
        if path == "preview/wait":
            server.turn.wait_for(lambda: server.preview.name != asked.get("seen"), _WAIT_SECONDS)
            is_new = server.preview.name != asked.get("seen")
            return server.preview.file(asked.get("page", "").lstrip("/")) if is_new else ""
        if path == "preview/problems":
            return server.preview.problems(asked.get("page", "").lstrip("/"))
        return server.preview.file(path)

    def _send(self, path: str, content: bytes, asked: dict[str, str]) -> None:
        kind = mimetypes.guess_type(path)[0] or "text/plain"
        is_lasting = "v" in asked or path.endswith(".ttf")
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600" if is_lasting else "no-store")
        # The data files are scripts, which any other site could otherwise load.
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *arguments: object) -> None:
        pass
