from retold.settings import Settings
from tests.plugins.relay import Relay
from tests.service.essays import BEES, CANALS


def fields(journal):
    return {field["name"]: field for field in journal.manager.ask("GET", "retoldSettings/form")["fields"]}


def faults(journal, **changes):
    answer = journal.manager.request("POST", "retoldSettings/save", data=journal.form(**changes))
    assert answer.status_code == 400
    return answer.json()


def test_every_setting_of_a_collection_reaches_the_service_and_the_scores_follow(journal):
    journal.earlier.submit(BEES)
    paper = journal.author.submit(f"{BEES}\n\n{CANALS}")
    journal.settle()
    assert paper.result()["level"] == "high"
    settings = Settings(
        sensitivity="cautious",
        document_threshold=0.5,
        sentence_threshold=0.7,
        review_from=0.2,
        high_from=0.9,
        shortest_match=20,
        count_quotations=True,
        count_bibliography=True,
        count_self_reuse=True,
        compare_with="collection",
        join_archive=False,
        keep_days=900,
        scan_languages="eng+deu",
    )
    journal.configure(key="", **settings.model_dump())
    journal.settle()
    assert paper.result()["level"] == "review"
    form = fields(journal)
    shown = dict(settings) | {"review_from": 20, "high_from": 90}
    assert all(form[name]["value"] in (value, str(value)) for name, value in shown.items())
    with journal.client() as client:
        assert client.collection(f"journal-{journal.id}").settings == settings
        assert [option["value"] for option in form["method"]["options"]] == client.info().methods


def test_a_bad_entry_is_explained_and_nothing_is_stored(journal):
    before = fields(journal)
    assert faults(
        journal, address="retold.example.org", review_from=0.5, shortest_match=2, method="ensemble", when=""
    ) == {
        "address": ["Enter an address that starts with http:// or https://, with no user name or query."],
        "review_from": ["The level Review cannot start above the level High."],
        "shortest_match": ["Enter a whole number from 8 to 500."],
        "method": ["Choose one of these."],
        "when": ["Choose one of these."],
    }
    assert fields(journal) == before


def test_the_stored_key_is_encrypted_and_never_follows_a_new_address(journal, site):
    assert journal.key not in str(site.do("select", "SELECT * FROM retold_journals"))
    assert faults(journal, address=journal.service.url, key="") == {"key": ["Enter the key for this address."]}


def test_a_site_administrator_sets_the_address_and_each_journals_key(unconnected, other, site, relay):
    journal = unconnected
    keys = "\n".join(f'key[{one.path}] = "{one.key}"' for one in (journal, other))
    with site.configured(f'[retold]\naddress = "{relay.url}"\n{keys}'):
        papers = [one.author.submit(BEES) for one in (journal, other)]
        site.run_jobs()
        for paper in papers:
            assert list(paper.journal.stored()) == [f"file-{paper.file['fileId']}"]
        assert {fields(journal)[name]["component"] for name in ("address", "key")} == {"field-html"}
        journal.configure(address=journal.service.url, key=other.key)
        relay.calls.clear()
        assert journal.tenant in journal.manager.ask("POST", "retoldSettings/test")["message"]
        assert len(relay.calls) == 1


def test_an_administrators_key_is_not_sent_to_a_managers_address(unconnected, site, relay):
    with site.configured(f'[retold]\nkey[{unconnected.path}] = "{unconnected.key}"'):
        assert "key" in faults(unconnected, key="")
        assert not unconnected.status()["configured"]


def test_a_service_on_the_same_machine_is_not_called_through_the_sites_proxy(journal, site, service):
    with Relay(service.port) as proxy, site.configured(f'[proxy]\nhttp_proxy = "{proxy.url}"'):
        assert journal.tenant in journal.manager.ask("POST", "retoldSettings/test")["message"]
    assert proxy.calls == []


def test_a_sandbox_copy_of_a_site_sends_nothing(journal, site, relay):
    with site.configured("[queues]\njob_runner = On"):
        with site.configured("[general]\nsandbox = On"):
            journal.manager.ask("POST", "retold/work")
        assert relay.calls == []
        journal.manager.ask("POST", "retold/work")
        assert relay.calls


def test_a_site_at_another_address_calls_nothing_until_its_manager_says_that_it_moved(journal, site, relay):
    deleted = journal.earlier.submit(CANALS)
    journal.settle()
    stored = list(journal.stored())
    relay.calls.clear()
    with site.configured('[general]\nbase_url = "https://copy.example.org"'):
        assert journal.manager.request("GET", "retold/report", params=deleted.naming()).text.count("may be a copy")
        journal.manager.api("DELETE", f"submissions/{deleted.id}")
        paper = journal.author.submit(BEES)
        journal.configure()
        site.run_cron_later()
        assert "may be a copy" in journal.manager.ask("POST", "retoldSettings/test")["message"]
        assert (relay.calls, list(journal.stored())) == ([], stored)
        assert journal.status()["moved"]

        assert journal.manager.ask("POST", "retoldSettings/settleHere")["trouble"] is None
        journal.settle()
        assert list(journal.stored()) == [f"file-{paper.file['fileId']}"]
