"""With no passcode, the app answers only to this machine's own names."""

import pytest


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]"])
def test_this_machines_names_are_served(server, host):
    assert server.opens_a_session_for(host)


@pytest.mark.parametrize("host", ["other.example", "localhost.example", "127.0.0.1.example"])
def test_any_other_name_is_refused(server, host):
    assert not server.opens_a_session_for(host)
