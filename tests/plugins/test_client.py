from functools import partial

import pytest

from retold.client import Client
from tests.plugins.php import php
from tests.plugins.relay import HANG, HANG_UP, PAGE, Relay
from tests.service.essays import BEES
from tests.service.running import Service

EVERY_CALL = """
    $upload = new Upload($given['file'], 'essay.txt', 'class');
    return array_map(failure(...), [
        fn () => $client->info(),
        fn () => $client->putCollection('class', []),
        fn () => $client->collection('class'),
        fn () => $client->share(true),
        fn () => $client->putDocument('d1', $upload),
        fn () => $client->document('d1'),
        fn () => $client->check('d1'),
        fn () => iterator_to_array($client->feed(0)),
        fn () => $client->mentioned('d1'),
        fn () => $client->renderReport('d1', new View()),
        fn () => $client->renderOverview('class', new View('pdf')),
        fn () => $client->dismiss('d1', 'u1', Dismissals::posted('{"token": "", "dismissals": []}')),
        fn () => $client->author('u1'),
        fn () => $client->eraseDocument('d1'),
        fn () => $client->eraseCollection('class'),
        fn () => $client->eraseAuthor('u1'),
    ]);
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory, checker):
    with Service(tmp_path_factory.mktemp("service") / "data") as running:
        running.await_model()
        yield running


@pytest.fixture
def key(service, tmp_path):
    return service.key(tmp_path.name.replace("_", "-")[-30:].strip("-"))


@pytest.fixture
def relay(service):
    with Relay(service.port) as running:
        yield running


@pytest.fixture
def run(relay, key, tmp_path):
    (tmp_path / "essay").write_text(BEES)
    return partial(php, address=relay.url + "/", key=key, file=str(tmp_path / "essay"))


def test_a_copy_is_sent_scored_shown_dismissed_and_erased(run, service, key, relay):
    sent = run("""
        $client->putCollection('class', Settings::parse(['high_from' => '0,5']));
        $client->putDocument('7', new Upload($given['file'], 'Ann "Archer".TXT', 'class', 'source', bulk: true));
        $upload = new Upload($given['file'], 'J. Smith', 'class', 'submission', ['u1', 'u2'], 'w', 1700000000);
        return $client->putDocument('d1', $upload);
    """)
    assert (sent["id"], sent["role"], sent["score"]) == ("d1", "submission", None)
    assert not any(name in body for *_, body in relay.calls for name in (b"Archer", b"Smith"))
    with Client(service.url, key) as client:
        client.wait("class")
        stored = client.document("d1")
    assert (stored.authors, stored.work, stored.handed_in.timestamp()) == (["u1", "u2"], "w", 1700000000)

    seen = run("""
        $feed = iterator_to_array($client->feed(0));
        $view = new View(language: 'de_AT@latin', title: str_repeat('ü', 2000), labels: ['7' => '<b>Bees</b>']);
        $posted = Dismissals::posted('{"token": "t", "dismissals": [{"source": "7", "start": null, "end": null}]}');
        return [
            'fed' => end($feed)['d1'],
            'page' => $client->renderReport('d1', $view)->body,
            'table' => $client->renderOverview('class', new View('csv'), [3 => 'd1'])->body,
            'dismissed' => $client->dismiss('d1', 'u9', $posted),
            'mentioned' => $client->mentioned('d1'),
            'authored' => array_column($client->author('u1')['documents'], 'id'),
            'erased' => [$client->eraseAuthor('u1'), $client->eraseDocument('7'), $client->eraseCollection('class')],
            'after' => current(iterator_to_array($client->feed(array_key_last($feed)))),
        ];
    """)
    assert (seen["fed"]["state"], seen["fed"]["score"], seen["fed"]["level"]) == ("done", 1, "high")
    assert "&lt;b&gt;Bees" in seen["page"]
    assert 'lang="de' in seen["page"]
    assert "\nd1," in seen["table"]
    assert (seen["dismissed"]["score"], seen["dismissed"]["level"]) == (0, "low")
    assert seen["mentioned"] == {"sources": ["7"], "dismissers": ["u9"]}
    assert seen["authored"] == ["d1"]
    assert seen["after"] == {"d1": None, "7": None}


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ((200, "application/json", b""), "bad_answer"),
        ((200, "application/json", b"[]"), "bad_answer"),
        ((200, "text/html", PAGE), "bad_answer"),
        ((302, "text/html", PAGE), "bad_answer"),
        ((404, "text/html", PAGE), "bad_answer"),
        ((502, "text/html", PAGE), "bad_answer"),
        ((503, "application/json", b'{"code": "busy", "message": "Busy."}'), "busy"),
        (HANG_UP, "unreachable"),
        (HANG, "unreachable"),
    ],
)
def test_every_call_is_to_be_tried_again_when_the_service_does_not_answer_as_itself(run, relay, fault, reason):
    relay.fault = fault
    failures = run(EVERY_CALL, patience=0.02 if fault == HANG else None)
    assert {(failure["reason"], failure["temporary"]) for failure in failures} == {(reason, True)}
    assert "Sign in" not in str(failures)


@pytest.mark.parametrize("wrong", ["revoked", "", "two\r\nLines: 1"])
def test_a_refused_key_is_tried_again_and_never_repeated_in_a_message(run, wrong):
    failures = run(EVERY_CALL, key=wrong and f"secret-{wrong}")
    assert {(failure["reason"], failure["temporary"]) for failure in failures} == {("bad_key", True)}
    assert "secret" not in str(failures)


def test_what_the_service_refuses_fails_for_good(run, relay):
    failures = run("""
        $send = fn (string $path) => failure(fn () => $client->putDocument('d1', new Upload($path, 'a.txt', 'none')));
        $failures = [
            failure(fn () => $client->document('d1')),
            failure(fn () => $client->putCollection('class', ['high_from' => 7])),
            $send($given['file']),
            $send($given['file'] . '.gone'),
        ];
        $limit = $client->info()['limits']['bytes'];
        ftruncate(fopen($given['file'], 'r+'), $limit + 1);
        return [...$failures, $send($given['file']), Client::MAX_BYTES === $limit];
    """)
    assert failures.pop(), "the client knows the service's limit"
    reasons = ["document_not_found", "invalid", "collection_not_found", "file_missing", "too_large"]
    assert [(failure["reason"], failure["temporary"]) for failure in failures] == [(one, False) for one in reasons]


def test_a_long_feed_is_read_to_its_end():
    pages = php("""
        $transport = new class implements Transport {
            public function send(Request $request): Response
            {
                $next = (int) explode('=', $request->url)[1] + 2 ** 52;
                $page = ['changes' => [['id' => 'd', 'document' => null]], 'next' => $next, 'more' => $next < 2 ** 53];
                return new Response(200, 'application/json', json_encode($page));
            }
        };
        return array_keys(iterator_to_array((new Client($transport, 'http://localhost', 'key'))->feed(0)));
    """)
    assert pages == [2**52, 2**53]


def test_only_a_plain_web_address_is_taken():
    good = ["http://localhost:8600", "https://retold.example.edu/under/here/", "http://[::1]:80"]
    bad = ["", "retold.example.edu", "file:///x", "http://a:b@host", "http://host/?x=", "http://host#", "http://h\n"]
    assert php("return array_values(array_filter($given['all'], Client::isAddress(...)));", all=good + bad) == good


def test_only_what_a_report_page_posts_is_taken_for_dismissals():
    bodies = ["", "7", "[]", '{"token": 1, "dismissals": []}', '{"token": "t"}', '{"token": "t", "dismissals": {}}']
    assert php("return array_map(Dismissals::posted(...), $given['bodies']);", bodies=bodies) == [None] * len(bodies)


def test_a_name_cannot_break_out_of_a_downloads_header():
    headers = php("return (new Page('pdf', ''))->headers($given['name']);", name='Zoë "x"\r\nSet-Cookie: a/b')
    assert headers["Content-Disposition"] == (
        'attachment; filename="Zo_ _x__Set-Cookie_ a_b.pdf";'
        " filename*=UTF-8''Zo%C3%AB%20%22x%22_Set-Cookie%3A%20a_b.pdf"
    )


def test_retries_slow_down_but_never_stop():
    assert php("return array_map(Backoff::seconds(...), [1, 2, 3, 5, 10000]);") == [60, 120, 240, 900, 900]
