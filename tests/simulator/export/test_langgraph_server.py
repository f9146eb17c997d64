"""An exported sample's server, as a process of its own."""

import importlib
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx2
import pytest

from designer.formats import load_design
from tests.building import design
from tests.simulator.export.exported_project import environment, imported, write_project

pytestmark = pytest.mark.slow

SAMPLE = Path(__file__).parents[3] / "samples/sign_up.yaml"


@contextmanager
def serving(folder, **variables):
    """The process is killed, so nothing may depend on a clean exit."""
    command = [sys.executable, "-m", "agent.server", "--port", "0"]
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=folder, env=environment() | variables, **options) as process:
        try:
            log = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", log)):
                line = process.stderr.readline()
                assert line, log
                log += line
            with httpx2.Client(base_url=address[0], trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.kill()


def test_a_conversation_goes_on_across_a_restart(tmp_path):
    write_project(load_design(SAMPLE), tmp_path)
    answers = []

    def turn(key="客户 1", status=200, **body):
        answers.append(client.post(f"/conversations/{key}/turns", json=body))
        assert answers[-1].status_code == status, answers[-1].text
        return answers[-1].json()

    with serving(tmp_path) as client:
        turn(text="I want to sign up")
        asked = turn(text="07700 900123")
        assert asked["values"]["sent_to"] == "07700 900123"
        assert turn(text="swordfish")["question"]["state"] == asked["question"]["state"]
        turn("other", values={"phone": "07700 900456"})
        turn("other", 409, values={"phone": "07700 900789"})

    with serving(tmp_path, AGENT_TOKEN="sesame") as client:
        turn(status=401, text="hello")
        client.headers["Authorization"] = "Bearer sesame"
        assert "known kind of reply" in turn(reply={"a" * 32: 1})["refused"]
        assert turn(reply={"override": 10**30})["refused"]
        assert turn(text="123456")["values"]["proved_phone"] == "07700 900123"
        turn(text="sam@example.com")
        done = turn(reply={"intent": "affirm"})
        assert (done["outcome"], done["question"]) == ("success", None)
        assert (done["values"]["phone"], done["values"]["email"]) == ("07700 900123", "sam@example.com")
        assert "has ended" in turn(status=409, reply={"silence": True})["detail"]
        assert client.get("/conversations/other").json()["values"]["phone"] == "07700 900456"

    assert not re.search("123456|swordfish", "".join(each.text for each in answers))
    with closing(sqlite3.connect(tmp_path / "conversations.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM checkpoints").fetchone() == (2,)
    assert b"swordfish" not in (tmp_path / "conversations.sqlite").read_bytes()


def test_a_row_that_was_looked_up_is_shown_without_its_secret_columns(tmp_path):
    members = """
        tables: {members: [{name: Ann, card: "482913"}]}
        variables: {name: {}, pin: {secret: true}, member: {type: record}}
        capabilities: {look_up: {find: {table: members, where: {name: = name}, into: member}}}
        flow:
          states:
            look: {kind: call, use: [look_up], next: [{to: check}]}
            check: {kind: ask, collect: [pin], next: [{when: pin == member.card, to: person}]}
            person: {kind: end, outcome: handoff}
    """
    with imported(design(members), tmp_path) as agent:
        store = importlib.import_module("agent.runtime.store")
        with closing(store.Store(agent.graph.build_graph, agent.graph.driver.agent, tmp_path / "db")) as kept:
            shown = kept.play("ann", store.Turn(values={"name": "Ann"}))
    assert shown["values"]["member"] == {"name": "Ann", "card": "••••"}
