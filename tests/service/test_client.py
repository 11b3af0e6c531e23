"""The client, against a stand-in for a network or a proxy that misbehaves."""

import socketserver
import threading
from contextlib import contextmanager

import pytest

from retold.client import Client, ServiceError

DONE = b"HTTP/1.1 204 No Content\r\n\r\n"


def answer(status, body, promised=None):
    return f"HTTP/1.1 {status} Status\r\nContent-Length: {promised or len(body)}\r\n\r\n{body}".encode()


@contextmanager
def client_that_hears(answers, retries):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            self.request.sendall(answers.pop(0))

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            with Client(f"http://127.0.0.1:{server.server_address[1]}", "key", retries=retries) as client:
                yield client
        finally:
            server.shutdown()


@pytest.mark.parametrize("mishap", [b"", answer(202, "", promised=300), answer(502, "<html>")])
def test_a_call_that_breaks_off_at_any_point_is_tried_again(mishap):
    answers = [mishap, DONE]
    with client_that_hears(answers, retries=1) as client:
        client.delete_document("essay")
    assert answers == []


@pytest.mark.parametrize(
    ("heard", "code"), [(b"", "unreachable"), (answer(200, "<html>"), "bad_answer"), (answer(301, ""), "bad_answer")]
)
def test_what_is_not_the_services_answer_is_a_clear_error(heard, code):
    with client_that_hears([heard], retries=0) as client, pytest.raises(ServiceError) as error:
        client.info()
    assert error.value.code == code


def test_an_id_cannot_reach_another_call():
    with client_that_hears([], retries=0) as client, pytest.raises(ServiceError, match="An id has"):
        client.delete_document("../collections/class")
