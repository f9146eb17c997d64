"""A reader of Chinese gets no English, even where the fault was found by a library."""

import re

import pytest

from designer.errors import InputError
from designer.i18n import speaking
from designer.importers import import_file
from designer.model.safe_regex import pattern_error
from simulator.kernel import KernelEngine, Program
from simulator.llm import Model, Service
from simulator.llm.connection_test import check_connection
from simulator.scenarios.transcripts.reader import read_transcripts
from tests.building import design

FLOW = "flow: {states: {甲: {}}}\n"


def is_chinese(message):
    """Keys and the names of formats are single words; English prose is not."""
    return bool(re.search("[一-鿿]", message)) and not re.search("[a-z]+ [a-z]+", message)


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("yaml", "name: '甲\nflow: 乙"),
        ("yaml", "name: [甲\nflow: 乙"),
        ("yaml", "flow:\n    states: 甲\n  start: 乙"),
        ("yaml", "name: *甲"),
        ("yaml", "name: 甲: 乙"),
        ("yaml", "name: 甲"),
        ("yaml", FLOW + "nmae: 甲"),
        ("yaml", FLOW + "language: 甲"),
        ("yaml", FLOW + "settings: {today: 2026-13-01, max_misses: 0, max_steps: 甲}"),
        ("drawio", "<mxfile><diagram></mxfile>"),
        ("xlsx", "甲"),
        ("mmd", "flowchart TD\n甲[ -->"),
        ("csv", "甲,乙"),
        ("txt", "甲。"),
        ("pdf", "甲"),
    ],
)
def test_a_faulty_file(ending, text):
    with speaking("zh"), pytest.raises(InputError) as caught:
        import_file(f"甲.{ending}", text.encode())
    assert is_chinese(str(caught.value))


def test_faulty_transcripts_and_patterns():
    with speaking("zh"), pytest.raises(InputError) as caught:
        read_transcripts("甲.jsonl", b'{"a": ')
    with speaking("zh"):
        assert all(map(is_chinese, [str(caught.value), pattern_error("(a"), pattern_error("*")]))


def test_a_model_service_that_has_stopped(service):
    model = Model(Service(service.url, "甲"))
    service.stop()
    with speaking("zh"), pytest.raises(InputError, match="连不上服务"):
        check_connection(model)


FAULTY = "flow: {states: {a: {say: '{1 +}'}}}"


def test_one_compiled_error_serves_both_readers():
    error = Program(design(FAULTY)).compiler.expression("nothing").error
    with speaking("zh"):
        assert str(error) == "没有变量“nothing”"
    assert str(error) == "there is no variable “nothing”"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_the_kernel_records_follows_the_design_and_not_the_reader(language):
    def ending(reader):
        with speaking(reader):
            return KernelEngine(Program(design(f"language: {language}\n{FAULTY}"))).start({}).happenings[-1]

    assert ending("en") == ending("zh")
    assert is_chinese(ending("en").detail) == (language == "zh")
