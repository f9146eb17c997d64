"""What stands around a name is not part of it."""

import pytest

from designer.formats import load_design
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from tests.building import CASES, design


def read(program, text):
    meaning = OfflineLanguage(program).understand(text, KernelEngine(program).start({}).moment)
    return meaning.unsure | meaning.values


@pytest.mark.parametrize("greeting", ["Hiya", "Howdy", "Greetings"])
def test_a_greeting_is_no_name(greeting):
    assert read(Program(load_design(CASES / "clinic.yaml")), f"{greeting}, schedule a check-up") == {}


@pytest.mark.parametrize("surname", ["李", "林", "王"])
def test_a_surname_is_read_without_the_word_that_introduces_it(surname):
    asking = design("""
        language: zh
        variables: {name: {label: 姓名}}
        flow: {states: {who: {kind: ask, say: 请问您贵姓？, collect: [name]}}}
    """)
    assert read(Program(asking), f"我姓{surname}") == {"name": surname}
