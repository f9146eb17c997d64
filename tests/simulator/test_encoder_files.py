import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from designer.text.encoder import current_encoder
from designer.text.matcher import ACCEPTED, Topics
from simulator.encoder_files import encoder_folder, install_encoder
from simulator.kernel import moment_at
from simulator.runner.compiled import compiled_design
from tests.building import CASES, design
from tests.fence import fenced
from tests.simulator.cli.test_cli import tableread

pytestmark = pytest.mark.slow

MODEL = "onnx/model_quantized.onnx"


def in_use():
    return json.loads(tableread("test", CASES / "sketch.yaml", "--json").stdout)["understanding"]


def refusal(*arguments):
    done = tableread("download-model", *arguments)
    assert (done.returncode, done.stdout, current_encoder()) == (2, "", None)
    assert "wording alone" in done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_is_downloaded_when_asked_once_from_the_mirror_alone_and_with_no_token(hub, monkeypatch, tmp_path):
    reached = fenced(monkeypatch, tmp_path, hub.url)
    monkeypatch.setenv("HF_TOKEN", "made-up")
    assert "wording alone" in tableread("test", CASES / "sketch.yaml").stdout
    assert (in_use(), hub.requests) == ("wording", [])

    assert tableread("download-model").returncode == 0
    assert {host for host, _ in reached()} == {"127.0.0.1"}
    assert not any("Authorization" in headers for headers in hub.requests)

    hub.requests.clear()
    assert tableread("download-model").returncode == 0
    assert (in_use(), hub.requests) == ("sense_and_wording", [])


def test_a_mirror_that_is_down_is_named(hub):
    hub.stop()
    assert f"could not be downloaded from {hub.url}" in refusal()


def test_a_mirror_without_the_file_is_named(hub):
    del hub.files[MODEL]
    assert "404" in refusal()


def test_a_download_that_is_not_the_model_is_not_kept(hub):
    hub.files[MODEL] = b"<html>Sign in to the hotel's wi-fi</html>"
    assert "“model_quantized.onnx” is damaged" in refusal()
    assert [path.name for path in encoder_folder().rglob("*") if path.is_file()] == ["tokenizer.json"]


@pytest.mark.parametrize("place", [MODEL, "model_quantized.onnx"])
def test_a_folder_does_instead_of_a_network(hub, tmp_path, place):
    (stick := tmp_path / "U 盘").joinpath("onnx").mkdir(parents=True)
    (stick / "tokenizer.json").write_bytes(hub.files["tokenizer.json"])
    assert "There is no “model_quantized.onnx”" in refusal(stick)
    (stick / place).write_bytes(hub.files[MODEL])
    assert (tableread("download-model", stick).returncode, hub.requests) == (0, [])
    assert current_encoder() is not None


def test_a_folder_that_cannot_be_made_is_named(hub):
    encoder_folder().write_text("a file is in the way")
    assert f"cannot be put in {encoder_folder()}" in refusal()


def test_a_damaged_file_counts_as_missing_and_is_replaced(hub):
    install_encoder()
    (encoder_folder() / MODEL).write_bytes(hub.files[MODEL][:1000])
    assert current_encoder() is None
    install_encoder()
    assert current_encoder() is not None


def test_a_download_renews_behaviours_but_changes_nothing_that_was_trained(hub):
    drinks = design("""
        intents: {drink: {examples: [a glass of wine, some orange juice]}}
        flow: {states: {ask: {kind: ask}}}
    """)

    def read():
        behaviour = compiled_design(drinks)
        return behaviour.language.understand("a cold beverage", moment_at(behaviour.program, "ask")).intent

    topics = Topics([("some orange juice", "drink")])
    before = topics.ranked(["a cold beverage"])
    assert (read(), before[0].confidence < ACCEPTED) == (None, True)
    install_encoder()
    assert (read(), topics.ranked(["a cold beverage"])) == ("drink", before)


@pytest.mark.parametrize("text", ["", "refund", "退款 😀 \ud800", "very " * 2000], ids=len)
def test_any_text_has_a_unit_vector(encoder, text):
    assert encoder(text) @ encoder(text) == pytest.approx(1, abs=1e-5)


def test_a_vector_is_the_same_whatever_else_is_being_embedded(encoder, hub):
    install_encoder()
    texts = [f"order {'very ' * count}late" for count in range(24)]
    with ThreadPoolExecutor(4) as pool:
        together = [vector.tolist() for vector in pool.map(current_encoder(), texts)]
    assert together == [encoder(text).tolist() for text in texts]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not go by HOME")
def test_the_runtime_keeps_no_telemetry(encoder, monkeypatch, tmp_path):
    # Its native code passes the fence unseen, but first stores a device id under the home folder.
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    assert (in_use(), list(tmp_path.iterdir())) == ("sense_and_wording", [])
