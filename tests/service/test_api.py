import re
import socket
from pathlib import Path

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from retold.client import Client, ServiceError
from retold.documents.limits import MAX_BYTES
from tests.service.essays import BEES
from tests.service.running import PATIENCE, retold, stored


@pytest.fixture(scope="module")
def key(service):
    key = service.key("api")
    with Client(service.url, key) as client:
        client.put_collection("class")
    return key


@pytest.fixture
def call(service, key):
    def call(method, path, **options):
        return requests.request(method, service.url + path, headers={"Authorization": f"Bearer {key}"}, **options)

    return call


def test_it_listens_on_loopback_and_prints_a_first_key_that_works(service):
    assert service.url.startswith("http://127.0.0.1:")
    key = re.search(r"retold_\w+", service.output)[0]
    with Client(service.url, key) as client:
        info = client.info()
    assert (info.tenant, info.worker, info.accepting) == ("default", True, True)
    assert ".docx" in info.formats
    assert info.settings_schema["properties"]["high_from"]["maximum"] == 1
    assert key not in service.log
    assert key.encode() not in stored(service.database)
    if "RETOLD_DATABASE_URL" in service.variables:
        assert not service.folder.exists()
    else:
        assert service.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic YTpi", "Bearer ü", "Bearer a=b, c=d"])
def test_every_call_needs_a_key(service, header):
    paths = requests.get(f"{service.url}/openapi.json").json()["paths"]
    for path in paths.keys() - {"/health"}:
        for method in paths[path]:
            response = requests.request(method, service.url + path.format(id="a"), headers={"Authorization": header})
            assert (response.status_code, response.json()["code"]) == (401, "bad_key")
            assert paths[path][method]["security"]


def test_a_key_is_replaced_while_the_service_runs(service):
    def keys(*arguments):
        return retold("keys", *arguments, **service.variables).stdout.strip()

    old, new = service.key("school"), keys("add", "school")
    with Client(service.url, old) as before, Client(service.url, new) as after:
        before.put_collection("class")
        keys("revoke", old.split("_")[1])
        assert after.collection("class").settled
        with pytest.raises(ServiceError, match="revoked"):
            before.info()
    assert [line.split()[0] for line in keys("list").splitlines() if line.endswith("school")] == [new.split("_")[1]]


def test_metrics_are_for_an_operator_and_nothing_else_is(service, call):
    operator = {"Authorization": f"Bearer {service.key(None)}"}
    assert 'retold_workers{role="quick"} 1.0' in requests.get(f"{service.url}/metrics", headers=operator).text
    assert requests.get(f"{service.url}/v1/info", headers=operator).status_code == 401
    assert call("GET", "/metrics").status_code == 401


@pytest.mark.parametrize(
    ("path", "body", "status", "says"),
    [
        ("/v1/collections/c", '{"high_from": 2}', 422, "high_from: Input should be less than or equal to 1."),
        ("/v1/collections/c", '{"review_from": 0.9}', 422, "review_from must not be above high_from."),
        ("/v1/collections/c", '{"hihg_from": 0.5}', 422, "hihg_from"),
        ("/v1/collections/c", '{"high_from": NaN}', 400, "JSON"),
        ("/v1/collections/c", "null", 400, "JSON"),
        ("/v1/collections/c", "[" * 100_000, 400, "JSON"),
        ("/v1/collections/Ann Archer", "{}", 422, "An id has"),
        ("/v1/documents/d", '{"collection": "class"}', 422, "text: Field required."),
        ("/v1/documents/d", '{"collection": "class", "text": "\\ud800"}', 400, "JSON"),
        ("/v1/documents/d", '{"collection": "none", "text": "a"}', 404, "Send its settings first"),
        ("/v1/documents/d", '{"collection": "class", "text": "a", "handed_in": "2026-01-01T10:00"}', 422, "timezone"),
        ("/v1/documents/d/dismissals", '{"by": "t", "dismissals": [{"source": "s", "start": 1}]}', 422, "both"),
        ("/v1/info", "{}", 405, "method"),
        ("/v2", "{}", 404, "no such call"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_clear_refusal(call, path, body, status, says):
    response = call("PUT", path, data=body)
    assert response.status_code == status
    assert says in response.json()["message"]


@pytest.mark.parametrize("excess", [1, 5_000_000])
def test_an_oversized_upload_is_refused_with_the_limit(client, excess):
    with pytest.raises(ServiceError, match="100 MB") as refusal:
        client.put_document("big", "class", bytes(MAX_BYTES + excess), suffix=".pdf")
    assert (refusal.value.status, refusal.value.code) == (413, "too_large")


def test_an_upload_that_breaks_off_stores_nothing(service, key, call):
    head = f"PUT /v1/documents/cut HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {key}\r\nContent-Length: 9999\r\n"
    body = '--b\r\nContent-Disposition: form-data; name="collection"\r\n\r\nclass\r\n'
    body += f'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n{BEES}'
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(f"{head}Content-Type: multipart/form-data; boundary=b\r\n\r\n{body}".encode())
        connection.shutdown(socket.SHUT_WR)
        assert b" 202 " not in connection.recv(100)
    assert call("GET", "/v1/documents/cut").status_code == 404


def test_a_malformed_request_does_not_put_its_key_in_the_log(service, key):
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(f"GET /v1/info HTTP/1.1\r\nAuthorization Bearer {key}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
    assert key not in service.log


@pytest.mark.parametrize("name", ["Zaphod Beeblebrox.txt", "essay.zaphod", "essay by J. Zaphod"])
def test_a_files_name_is_not_stored(service, call, name):
    form = {"collection": "class", "authors": "ann,bo", "work": ""}
    response = call("PUT", "/v1/documents/named", data=form, files={"file": (name, BEES)})
    assert (response.status_code, response.json()["authors"]) == (202, ["ann", "bo"])
    assert b"zaphod" not in stored(service.database).lower()


def test_the_api_page_loads_nothing_from_elsewhere(service):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', requests.get(f"{service.url}/docs").text)
    assert len(addresses) == 4
    for address in addresses:
        assert address.startswith("docs/")
        assert requests.get(f"{service.url}/{address}").ok


def test_the_web_process_never_loads_the_model(service):
    maps = {role: Path(f"/proc/{service.pid(role)}/maps").read_text() for role in ("web", "quick")}
    assert "onnxruntime" not in maps["web"]
    assert "onnxruntime" in maps["quick"]


@pytest.fixture(scope="module")
def api(service):
    """The document, and a key whose tenant has something under the id `a` for every call to work on."""
    key = service.key("fuzzed")
    with Client(service.url, key) as client:
        client.put_collection("a")
        for name in "ab":
            client.put_document(name, "a", BEES, authors=["a"])
        client.wait("a", PATIENCE)
    return schemathesis.openapi.from_url(f"{service.url}/openapi.json"), key


def test_no_generated_call_gets_a_server_error_or_an_undescribed_answer(service, api):
    schema, key = api
    operations = sorted((result.ok() for result in schema.get_all_operations()), key=lambda o: o.method == "delete")
    assert len(operations) >= 18
    for operation in operations:

        @settings(
            max_examples=10,
            derandomize=True,
            deadline=None,
            database=None,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],
        )
        @given(st.one_of(operation.as_strategy(mode) for mode in schemathesis.GenerationMode), st.booleans())
        def probe(case, known):
            if known and case.path_parameters:
                case.path_parameters["id"] = "a"
            if known and isinstance(case.body, dict) and "collection" in case.body:
                case.body["collection"] = "a"
            checks = [not_a_server_error, content_type_conformance, response_schema_conformance]
            case.call_and_validate(base_url=service.url, headers={"Authorization": f"Bearer {key}"}, checks=checks)

        probe()
