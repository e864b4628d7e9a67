"""The site in a browser. scripts/test-web.sh builds it and runs these. BROWSER=firefox needs geckodriver."""

import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "python"))

import browsing
from visitor import Visitor

SITE = ROOT / "target" / "web"
SIZES = {"desktop": browsing.DESKTOP, "phone": browsing.PHONE, "landscape": browsing.LANDSCAPE}


class Handler(SimpleHTTPRequestHandler):
    """Serves the site below a folder, as GitHub Pages does. It notes what is asked for, and can be made to lie."""

    def do_GET(self):
        path = self.path.removeprefix("/slavina")
        self.server.asked.append(path)
        if path == self.path:
            self.send_error(404)
        elif self.server.replaced.get(path, b"") is None:
            self.send_error(503)
        elif path in self.server.replaced:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(self.server.replaced[path])
        else:
            self.path = path
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def browser():
    with browsing.start_browser() as browser:
        yield browser


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=SITE)) as server:
        server.origin = f"http://127.0.0.1:{server.server_port}/slavina"
        server.asked = []
        server.replaced = {}
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def server():
    """Each test has a port of its own, and so an empty cache and storage."""
    with serving() as server:
        yield server


@pytest.fixture
def size():
    return "desktop"


@pytest.fixture
def visitor(browser, server, size):
    browsing.resize(browser, SIZES[size])
    yield Visitor(browser, server.origin)
    browser.get("about:blank")
    if not browsing.IS_FIREFOX:
        assert [entry for entry in browser.get_log("browser") if "status of 503" not in entry["message"]] == []
