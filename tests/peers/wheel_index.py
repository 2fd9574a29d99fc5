"""A package index on loopback, with wheels that the tests make."""

import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote


class Pages(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        index, name = self.server, unquote(self.path).strip("/").rsplit("/", 1)[-1]
        index.requests.append(name)
        if self.path.startswith("/files/"):
            content, kind = (index.folder / name).read_bytes(), "application/octet-stream"
        else:
            wheels = list(index.folder.glob(f"{name.replace('-', '_')}-*.whl"))
            if not wheels or not self.path.startswith("/simple/"):
                self.send_error(404)
                return
            links = (f'<a href="/files/{wheel.name}">{wheel.name}</a>' for wheel in wheels)
            content, kind = "".join(links).encode(), "text/html"
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        half = len(content) // 2
        try:
            self.wfile.write(content[:half])
            if name.endswith(".whl"):
                index.halfway.set()
                index.goes_on.wait()
            self.wfile.write(content[half:])
        except ConnectionError:
            pass  # the test has ended pip


class WheelIndex(ThreadingHTTPServer):
    """A package index. While `goes_on` is clear, each download pauses midway and sets `halfway`."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Pages)
        folder.mkdir()
        self.folder, self.requests = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}/simple"
        self.halfway, self.goes_on = threading.Event(), threading.Event()
        self.goes_on.set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.goes_on.set()
        self.shutdown()
        self.server_close()

    def downloads(self):
        return [name.split("-")[0] for name in self.requests if name.endswith(".whl")]

    def add(self, name, version, files, requires=()):
        """Publishes a wheel. Each of `files` is a path to copy, or bytes."""
        stem = f"{name.replace('-', '_')}-{version}"
        headers = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"]
        headers += [f"Requires-Dist: {each}\n" for each in requires]
        with zipfile.ZipFile(self.folder / f"{stem}-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{stem}.dist-info/METADATA", "".join(headers))
            wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
            for path, content in files.items():
                if isinstance(content, Path):
                    wheel.write(content, path)
                else:
                    wheel.writestr(path, content)
