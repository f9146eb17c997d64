"""Nothing that the app shows is left without its Chinese."""

import re
from string import Formatter

import pytest

from designer.i18n import all_of, sentences, speaking, tr, trn
from tests.catalogue import NOT_SHOWN, ROOT, chinese_in, messages, read_catalogue, source_files, unmarked

CHINESE = chinese_in(read_catalogue())


def holes(text):
    try:
        return {(name, form) for _, name, form, _ in Formatter().parse(text) if name and name.isidentifier()}
    except ValueError:
        return set()


@pytest.mark.slow
def test_the_catalogue_has_every_message_and_no_other():
    assert set(CHINESE) == set(messages()), "Run `make catalogue`."


def test_every_message_is_translated():
    assert [message for message, chinese in CHINESE.items() if not chinese] == []


def test_a_translation_has_the_holes_of_its_message():
    english = {key: key[1] if isinstance(key[1], str) else key[1][1] for key in CHINESE}
    named = {key: text for key, text in english.items() if re.search(r"\{\w+[:}]", text)}
    assert [text for key, text in named.items() if holes(text) != holes(CHINESE[key])] == []


@pytest.mark.slow
def test_no_english_in_the_source_bypasses_the_catalogue():
    shown = [path for path in source_files() if not path.relative_to(ROOT).as_posix().startswith(NOT_SHOWN)]
    assert [place for path in shown for place in unmarked(path)] == []


def test_peoples_text_is_filled_in_as_it_is():
    with speaking("zh"):
        assert tr("Guest {number}", number="{number} %s") == "访客 {number} %s"
        assert sentences(all_of("abc"), "", "d") == "a、b和cd"
    assert [trn("{count} run", "{count} runs", count) for count in (1, 2)] == ["1 run", "2 runs"]
