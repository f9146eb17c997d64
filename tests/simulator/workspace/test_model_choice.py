"""Listing a service's models, and what a browser keeps of the choice."""

from urllib.parse import unquote_plus

import pytest

from designer.errors import InputError
from simulator.llm import Service
from simulator.server.app_files import MODEL_VARIABLE
from simulator.workspace.model_choice import OFFLINE, ModelChoice
from tests.model_service import fails, says, sends

KEY = "typed-key-of-mine"


@pytest.fixture
def choice(service):
    made = ModelChoice()
    made.choose("Custom")
    made.set_address(service.url)
    return made


def reloaded(choice):
    fresh = ModelChoice()
    fresh.restore(choice.to_keep())
    return fresh


def test_lasting_chat_models_are_listed_first(choice, service):
    entries = [
        {"id": "text-embedding-3-small"},
        {"id": "old", "shutdown_date": "2027-01-14"},
        {"id": "models/gemini-flash", "shutdown_date": None},
        {"id": "models/mine.gguf"},
        {"id": "llama:latest"},
        {"id": "llama:latest"},
        {"id": 7},
        None,
    ]
    service.pages["/v1/models"] = sends({"data": entries})
    choice.list_models()
    names = ["gemini-flash", "models/mine.gguf", "llama:latest", "old", "text-embedding-3-small"]
    assert [model.name for model in choice.listed] == names
    for name, warning in {
        "llama": None,
        "old": "The service shuts old down on 2027-01-14.",
        "gone": "The service does not list gone.",
    }.items():
        choice.set_model(name)
        assert choice.model_warning == warning
    choice.set_address(f"{service.url}/other")
    assert choice.listed == []


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (fails(401), "no key is set"),
        (fails(404), "HTTP 404"),
        (sends("<html>Log in</html>", "text/html"), "lists no models"),
        (sends({"data": None}), "lists no models"),
    ],
)
def test_a_list_that_fails_says_why(choice, service, answer, told):
    service.pages["/v1/models"] = answer
    with pytest.raises(InputError, match=f"could not be listed: .*{told}.* still type a name"):
        choice.list_models()


def test_the_connection_test_brings_the_list(choice, service):
    with pytest.raises(InputError, match=r"No model is named\. Its models include: small, large"):
        choice.test_connection()
    choice = reloaded(choice)
    choice.set_model("small")
    service.will(says("ready"))
    choice.test_connection()
    assert len(choice.listed) == 2


@pytest.mark.parametrize(
    "path", ["", "/", "/openai/v1/", "/openai/deployments/a/chat/completions?api-version=1"]
)
def test_any_address_from_azures_portal_means_its_v1_endpoint(path):
    assert (
        Service(f"https://acme.openai.azure.com{path}").base_url == "https://acme.openai.azure.com/openai/v1"
    )


def test_the_address_and_model_are_kept_and_the_key_is_not(choice, service):
    choice.set_model("通义 a;b=c")
    choice.set_key(KEY)
    after = reloaded(reloaded(choice))
    assert (after.model.service, after.lacks_a_key) == (Service(service.url, "通义 a;b=c"), True)
    assert not any(part in choice.to_keep() for part in (KEY, ";", " "))
    assert service.fetched == []


@pytest.mark.parametrize(
    "address",
    [
        "http://ann:hunter2@models.test/v1",
        "http://:hunter2@models.test/v1",
        "http://models.test/v1?key=hunter2",
        "http://models.test/sk-hunter2hunter2/v1",
        "http://models.test/hunter2a8Kq03ZZp1x7Lm4/v1",
        f"http://models.test/{KEY}/hunter2",
        "sk-hunter2hunter2",
    ],
)
def test_an_address_that_may_hold_a_key_is_not_kept(choice, address):
    choice.choose("OpenAI")
    choice.set_address(address)
    choice.set_key(KEY)
    choice.set_model("sk-hunter2hunter2")
    assert "hunter2" not in unquote_plus(choice.to_keep())
    assert (choice.can_keep_address, reloaded(choice).model.service) == (False, Service())


def test_a_kept_address_never_gets_the_hosts_key(choice, service, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{service.url}/host")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-ambient")
    visitor = ModelChoice()
    visitor.choose("From the environment")
    assert "host" not in visitor.to_keep()
    visitor.set_address(service.url)
    visitor.set_model("small")
    service.will(says("ready"))
    reloaded(visitor).test_connection()
    assert service.headers[0]["Authorization"] == "Bearer none"


def test_a_model_named_at_the_start_outranks_an_earlier_choice_but_not_a_later_one(choice, monkeypatch):
    monkeypatch.setenv(MODEL_VARIABLE, "named")
    later = reloaded(choice)
    assert later.model.service.model == "named"
    later.choose(OFFLINE)
    assert reloaded(later).model is None


@pytest.mark.parametrize("kept", ["", "%%%=&&", "service=Gone&address=x"])
def test_a_damaged_cookie_is_ignored(kept):
    (choice := ModelChoice()).restore(kept)
    assert choice.model is None
