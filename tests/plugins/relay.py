"""Stands between a plugin and the real service, to watch the calls and to fail as networks and proxies do."""

import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = b"<!doctype html><title>Sign in to the network</title>"
# A fault is (status, type, body), or one of these.
HANG_UP, HANG = "hang up", "hang"


class Relay:
    def __init__(self, port):
        self.fault = None
        self.calls = []
        self._released = threading.Event()
        relay = self

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                relay.calls.append((self.command, self.path, body))
                fault = relay.fault
                if fault == HANG:
                    relay._released.wait()
                if fault in (HANG, HANG_UP):
                    return
                status, kind, content = fault or self.pass_on(body)
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            def pass_on(self, body):
                connection = http.client.HTTPConnection("127.0.0.1", port)
                try:
                    connection.request(self.command, self.path, body, dict(self.headers))
                    response = connection.getresponse()
                    return response.status, response.getheader("Content-Type", ""), response.read()
                finally:
                    connection.close()

            def log_message(self, *_):
                pass

            do_GET = do_PUT = do_POST = do_DELETE = answer

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._released.set()
        self._server.shutdown()
        self._server.server_close()
