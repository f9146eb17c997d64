"""The passcode, and where the app listens."""

import os
import re

import pytest

from designer.errors import InputError
from simulator.cli import serve
from simulator.cli.serve import with_host_spelled_out
from simulator.server.addresses import is_loopback, sites
from simulator.server.app_files import PASSCODE_VARIABLE
from simulator.server.passcode import LONGEST_WAIT, PasscodeGate, new_passcode


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def refusal(gate, passcode, client="phone"):
    with pytest.raises(InputError) as caught:
        gate.ticket_for(passcode, client)
    return str(caught.value)


def test_only_the_ticket_for_the_right_passcode_is_admitted():
    gate = PasscodeGate("open sesame")
    assert gate.admits(gate.ticket_for(" ｏｐｅｎ sesame ", "laptop"))
    assert not any(gate.admits(guess) for guess in ("", "open sesame", "口令"))
    assert not PasscodeGate("open sesame").admits(gate.ticket_for("open sesame", "laptop"))


def test_without_a_passcode_everyone_is_admitted():
    assert PasscodeGate("").admits("")


def test_each_wrong_try_doubles_a_wait_in_which_even_the_right_passcode_is_refused():
    gate = PasscodeGate("open sesame", clock := Clock())
    for seconds in (1, 2, 4, 8, 16, 32, 64, 128, 256, LONGEST_WAIT, LONGEST_WAIT):
        assert "not the passcode" in refusal(gate, "guess")
        assert f"in {seconds} second" in refusal(gate, "open sesame")
        clock.now += seconds
    assert gate.admits(gate.ticket_for("open sesame", "phone"))


def test_one_clients_wrong_tries_do_not_lock_another_out():
    gate = PasscodeGate("open sesame", Clock())
    refusal(gate, "guess")
    assert gate.admits(gate.ticket_for("open sesame", "laptop"))


def test_made_up_passcodes_differ():
    assert len({new_passcode() for _ in range(100)}) == 100


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("--host", "--host=0.0.0.0"),
        ("--host --port 9000", "--host=0.0.0.0 --port 9000"),
        ("--host 10.0.0.5", "--host 10.0.0.5"),
        ("check a.yaml", "check a.yaml"),
    ],
)
def test_host_alone_means_every_network(typed, read):
    assert with_host_spelled_out(typed.split()) == read.split()


@pytest.fixture
def started(monkeypatch):
    """The command and the passcode of each server that would have started. Nothing listens."""
    servers = []

    def start(command):
        servers.append((command, os.environ[PASSCODE_VARIABLE]))

    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(serve, "_try_listening", lambda host, port: None)
    monkeypatch.setattr(serve, "prepare_the_interpreter", lambda: None)
    monkeypatch.setattr(serve, "_run_streamlit", start)
    return servers


@pytest.mark.parametrize("host", ["0.0.0.0", "", "192.0.2.7"])
def test_off_loopback_a_passcode_is_made_up_printed_and_given_to_the_server(started, host, tmp_path, capsys):
    serve.serve(host, 8501, None, tmp_path, None)
    [(command, passcode)] = started
    assert re.fullmatch(r"\w{4}-\w{4}", passcode)
    assert f"The passcode is {passcode}." in capsys.readouterr().out
    assert f"--server.address={host or '0.0.0.0'}" in command
    assert passcode not in " ".join(command)


@pytest.mark.parametrize(("host", "chosen"), [("127.0.0.1", None), ("0.0.0.0", "open sesame")])
def test_no_passcode_is_made_up_on_loopback_or_when_one_is_chosen(started, host, chosen, tmp_path, capsys):
    serve.serve(host, 8501, chosen, tmp_path, None)
    assert [passcode for _, passcode in started] == [chosen or ""]
    assert "The passcode is" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("host", "passcode", "names"),
    [
        ("127.0.0.2", None, {"127.0.0.2", "127.0.0.1", "localhost", "::1"}),
        ("127.0.0.1", "open sesame", {"*"}),
        ("0.0.0.0", None, {"*"}),
    ],
)
def test_only_a_passcode_lets_a_browser_come_by_any_name(started, host, passcode, names, tmp_path):
    serve.serve(host, 8501, passcode, tmp_path, None)
    [(command, _)] = started
    assert set(re.findall(r"--server\.allowedHosts=(\S+)", " ".join(command))) == names


@pytest.mark.parametrize("short", ["", "12345", "  abc   "])
def test_a_short_passcode_is_refused_and_no_server_starts(started, short, tmp_path):
    with pytest.raises(InputError, match="at least 6 characters"):
        serve.serve("0.0.0.0", 8501, short, tmp_path, None)
    assert started == []


def test_only_this_machines_own_addresses_count_as_loopback():
    assert all(map(is_loopback, ["127.0.0.1", "127.0.0.2", "::1", "localhost"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "", "192.168.1.4", "laptop", "localhost.example"]))


def test_a_link_names_an_address_that_a_phone_could_use():
    assert sites("::1", 80) == ["http://[::1]:80"]
    assert sites("0.0.0.0", 80)
    assert "http://0.0.0.0:80" not in sites("0.0.0.0", 80)
