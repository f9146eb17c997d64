"""However a secret is typed, and whether or not it is accepted, nothing that is shown or shared has it."""

import gzip
import re
import sqlite3
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.formats import read_design
from designer.values import MASK, from_json, to_json
from pages.widgets.components.chat_bubbles import bubbles
from simulator.cli.scenario_output import scenarios_json
from simulator.export.langgraph import project_files
from simulator.kernel import KernelEngine, Program
from simulator.kernel.masking import Mask
from simulator.llm import Consultation, Model, Service
from simulator.nlu import OfflineLanguage
from simulator.nlu.entities.secret_shapes import unnamed_codes
from simulator.runner import LlmRunner
from simulator.scenarios import run_scenario
from simulator.workspace import Workspace
from tests.building import design, last_reply, play, talk

BANK = """
    variables:
      card: {label: Card number, pattern: '\\d{16}', secret: true, examples: ["4000000000000002"]}
      pin: {label: PIN, type: number, min: 100, max: 9999, secret: true, examples: [1234]}
      amount: {label: Amount, type: money}
    flow:
      states:
        hello: {kind: ask, say: "How can I help?", next: [{to: form}]}
        form: {kind: ask, say: "PIN?", collect: [pin], reprompt: "{message} will not do.", next: [{to: rest}]}
        rest: {kind: ask, say: "Card and amount?", collect: [card, amount], next: [{to: done}]}
        done: {kind: end, say: Done.}
"""
SPELLINGS = [
    "48 21",
    "0482",
    "four eight two one",
    "forty-eight twenty-one",
    "four thousand eight hundred and twenty-one",
    "double four eight two",
    "四八二一",
    "四千八百二十一",
    "４８２１",
    "482 913",
]
# What is typed, and the part of it that must not be seen again.
TYPED = [
    *((["block it", each], each) for each in [*SPELLINGS, "it might be swordfish"]),
    *(([f"my PIN is {each} please block it"], each) for each in SPELLINGS),
    (["my card number is 4111 2222 3333"], "2222 3333"),
    (["my PIN is 7395, no sorry, 4821"], "7395"),
    (["block it, 7395 I think", "7395"], "7395"),
]


def all_that_is_shown(workspace, seen):
    """But the report, which takes seconds."""
    play, design_id = workspace.play, seen.listing.design
    play.save_as_scenario(seen)
    story = seen.narrative(last_reply(seen))
    workshop = from_json(gzip.decompress(workspace.import_export.workshop(design_id)).decode())
    records = [logged["record"] for each in workshop["conversations"] for logged in each["log"]]
    return "\n".join(
        [
            *(item.text for _, item in bubbles(seen)),
            *(heading.title for heading in (seen.listing, *play.past(design_id))),
            *(each["title"] for each in workshop["conversations"]),
            *([story.summary, story.fix] if story else []),
            *records,
            to_json(workspace.designs.open(design_id).design.document()["scenarios"]),
        ]
    )


def scenarios_pass(document):
    program = Program(document)
    results = (
        run_scenario(KernelEngine(program), OfflineLanguage(program), s) for s in document.scenarios.values()
    )
    return [result.passed for result in results]


@pytest.mark.parametrize(("lines", "secret"), TYPED)
def test_no_spelling_is_shown_or_shared_and_the_saved_scenario_passes(workspace, lines, secret):
    design_id = workspace.designs.add(design(BANK))
    seen = talk(workspace, design_id, *lines)
    shown = all_that_is_shown(workspace, seen)
    assert secret not in shown
    assert not re.search(r"(?<![\d.])(4821|4482|482|482913)(?!\d)", shown)
    assert scenarios_pass(workspace.designs.open(design_id).design) == [True]


BALANCE = """
    variables:
      pin: {label: PIN, secret: true, %s}
      order: {label: Order, pattern: '\\d{6}'}
    intents: {balance: {examples: [I need my balance]}}
    flow:
      states:
        hello: {kind: ask, say: "Help? Desk 771204.", next: [{to: which}]}
        which: {kind: ask, say: "You said: {message}. Order?", collect: [order], next: [{to: form}]}
        form: {kind: ask, say: "PIN?", collect: [pin]}
"""
SIX_DIGITS, FOUR_DIGITS = "pattern: '\\d{6}'", "type: number, min: 100, max: 9999"


@pytest.mark.parametrize(
    ("shape", "line", "secret"),
    [
        *(
            (SIX_DIGITS, "hi, {} here, I need my balance", each)
            for each in ("482913", "482 913", "48-29-13", "four eight two nine one three", "４８２９１３")
        ),
        (SIX_DIGITS, "I need my balance {}, 2 cards", "482913"),
        (SIX_DIGITS, "你好{}查一下余额", "四八二九一三"),
        (FOUR_DIGITS, "hi, {} here, I need my balance", "4821"),
        ("pattern: '\\S{8,}'", "hi, {} here, I need something", "Hunter#2000"),
        ("type: text", "hi, {} here, I need my balance", "tr0ub4dor"),
    ],
)
def test_a_secret_that_is_neither_asked_for_nor_named_is_told_by_its_shape(workspace, shape, line, secret):
    seen = talk(workspace, workspace.designs.add(design(BALANCE % shape)), line.format(secret))
    assert seen.listing.title == line.format(MASK)
    assert secret not in all_that_is_shown(workspace, seen)
    assert scenarios_pass(workspace.designs.open(seen.listing.design).design) == [True]


@pytest.mark.slow
@pytest.mark.parametrize("shape", [SIX_DIGITS, FOUR_DIGITS, "type: text"])
def test_amounts_dates_and_references_stay_as_typed(workspace, shape):
    design_id = workspace.designs.add(design(BALANCE % shape))
    for line in [
        "I was charged $482913 and 1250 dollars, or 1,250.50",
        "transfer 482913 or send me 4821",
        "can I get 250000 or 500 by Friday",
        "on 12/03/26, or 2026-01-05 at 10:30am",
        "since 2019, or March 3, 2021",
        "I lost 1250, or between 1250 and 1350 dollars",
        "my order 482913 is late",
        "invoice no. 482913, ticket #4821",
        "my phone is 07700 900123",
        "is that desk 771204?",
        "订单号是482913，2024年扣了4821元",
    ]:
        assert talk(workspace, design_id, line).listing.title == line


def test_an_email_address_and_a_chinese_claim_are_not_taken_for_codes():
    pin = design(BALANCE % "type: text").variables["pin"]
    found = {
        text: [text[start:end] for start, end in unnamed_codes(text, text, [pin])]
        for text in ("write to sam99@example.com", "赔偿1250", "it is p@ssw0rd. ok")
    }
    assert list(found.values()) == [[], [], ["p@ssw0rd"]]


def test_a_likely_secret_is_shown_again_once_another_variable_takes_it(workspace):
    design_id = workspace.designs.add(design(BALANCE % SIX_DIGITS))
    seen = talk(workspace, design_id, "I need my balance 482913 thanks", "482913")
    assert seen.secrets.values(seen.history.now.variables) == {"pin": None, "order": "482913"}
    assert seen.listing.title == "I need my balance 482913 thanks"


def test_the_rest_of_a_message_and_other_values_stay(workspace):
    seen = talk(workspace, workspace.designs.add(design(BANK)), "send $250, my PIN is four eight two one")
    assert seen.listing.title == f"send $250, my PIN is {MASK}"
    assert seen.secrets.values(seen.history.now.variables) == {"card": None, "pin": MASK, "amount": 250}


def test_a_secret_that_another_variable_took_is_hidden_there_too(workspace):
    digits = BANK.replace("type: number, min: 100, max: 9999", "pattern: '\\d{6}'").replace(
        "1234]", "123456]"
    )
    design_id = workspace.designs.add(design(digits.replace("collect: [pin]", "collect: [amount, pin]")))
    seen = talk(workspace, design_id, "send $250", "四八二 九一")
    assert not re.search(r"\b(482|91)\b", all_that_is_shown(workspace, seen))
    assert scenarios_pass(workspace.designs.open(design_id).design) == [True]


def test_a_yes_to_a_secrets_question_does_not_hide_the_others(workspace):
    seen = talk(workspace, workspace.designs.add(design(BANK)), "yes", "yes", "I forgot")
    assert [seen.secrets.text(text) for text in ("yes", "I forgot")] == ["yes", MASK]


@pytest.mark.parametrize(
    "text", ["48-21", "4, 8, 2, 1", "004821", "Four Eight two one", "肆捌贰壹", "４８ ２１"]
)
def test_a_known_secret_is_found_in_any_other_text(text):
    assert Mask([Decimal(4821)]).text(f"was {text} right? not 148210") == f"was {MASK} right? not 148210"


def test_the_report_has_no_secret(workspace, small_usual_batch):
    design_id = workspace.designs.add(design(BANK))
    talk(workspace, design_id, "block it", "swordfish", "forty-eight twenty-one", "4111 2222 3333")
    talk(workspace, design_id, "hi, 4111 5555 6666 7777 here")
    report = workspace.import_export.report(design_id).decode()
    assert "block it" in report
    assert not re.search("swordfish|forty-eight|2222 3333|5555 6666", report)


def test_a_title_is_masked_before_it_is_cut_even_if_the_secret_is_known_only_later(workspace):
    opening = f"{'Something has gone badly wrong and I need help with':<53}4111222233334444 today"
    design_id = workspace.designs.add(design(BANK.replace('secret: true, examples: ["4', 'examples: ["4')))
    talk(workspace, design_id, opening)
    assert "411122" in workspace.play.past(design_id)[0].title
    workspace.editor.change(design_id, lambda draft: draft.put(("variables", "card", "secret"), True))
    seen = workspace.play.open(workspace.play.past(design_id)[0].id)
    assert "4111" not in all_that_is_shown(workspace, seen)


def test_a_conversation_of_the_last_release_is_masked_too(workspace):
    """It has no mark on a secret's reply, and its title and the agent's echo are as they were typed."""
    design_id = workspace.designs.add(design(BANK))
    stored = talk(workspace, design_id, "block it, seven three nine five", "swordfish", "7395").listing.id
    with sqlite3.connect(workspace.folder / "tableread.db") as db:
        db.execute("update records set record = replace(record, '\"to_secret\": true, ', '')")
        db.execute(f"update records set record = replace(record, '{MASK} will', 'swordfish will')")
    later = Workspace(workspace.folder)
    seen = later.play.open(stored)
    assert "swordfish will not do." in seen.history.said
    assert not re.search("swordfish|seven three", all_that_is_shown(later, seen))


def test_a_reply_stays_hidden_when_its_box_is_removed(workspace):
    design_id = workspace.designs.add(design(BANK))
    stored = talk(workspace, design_id, "block it", "swordfish").listing.id
    workspace.editor.change(design_id, lambda draft: draft.put(("flow", "states", "form"), None))
    assert workspace.play.open(stored).secrets.text("swordfish") == MASK


def test_a_message_that_came_too_late_is_not_quoted(workspace):
    design_id = workspace.designs.add(lock("code == expected"))
    with pytest.raises(InputError, match=f"“{MASK}” was not sent"):
        talk(workspace, design_id, "739584", "739584")


def test_the_command_line_prints_no_secret():
    result = play(BANK, "[{user: block it}, {user: 482 913}]", expect="{said: [Done]}")
    printed = to_json(scenarios_json(Program(result.designs[-1]), {"it": result}, {}))
    assert f"{MASK} will not do." in printed
    assert "913" not in printed


@pytest.mark.parametrize("line", ["my card number is 4111 2222 3333", "hi, 4111 2222 3333 4444 here"])
def test_a_mistyped_or_unnamed_secret_is_not_sent_to_a_model(service, line):
    program = Program(design(BANK))
    consultation = Consultation(Model(Service(service.url, "small")), {"understand"})
    runner = LlmRunner(KernelEngine(program), consultation=consultation)
    runner.start({})
    runner.give(runner.hear(OfflineLanguage(program), line))
    assert service.requests == []


def lock(test, initial="'739584'"):
    return design(f"""
        variables:
          code: {{secret: true, pattern: '\\d{{6}}', examples: ['123456']}}
          expected: {{secret: true, initial: {initial}}}
        flow:
          states:
            ask: {{kind: ask, collect: [code], next: [{{when: "{test}", to: open}}, {{to: shut}}]}}
            shut: {{set: {{code: null}}, next: [{{to: ask}}]}}
            open: {{kind: end, say: Open.}}
        scenarios:
          in_words:
            script: [{{user: wrong horse}}, {{user: double six 2 951}}, {{user: 七三九五八四}}]
            expect: {{outcome: success}}
    """)


@pytest.mark.parametrize("test", ["code == expected", "code > '700000'", "code == '739584'"])
def test_a_saved_scenario_takes_the_way_that_the_real_secret_took(workspace, test):
    design_id = workspace.designs.add(lock(test))
    seen = talk(workspace, design_id, "662951", "739 584")
    assert seen.history.moment.outcome == "success"
    workspace.play.save_as_scenario(seen)
    saved = workspace.designs.open(design_id).design
    assert scenarios_pass(saved) == [True, True]
    written = to_json(list(saved.document()["scenarios"].values())[-1])
    assert "662951" not in written
    assert ("739584" in written) == ("739584" in test)


def test_a_scenario_that_only_the_real_secret_would_pass_is_not_saved(workspace):
    design_id = workspace.designs.add(lock("code > '739000' and code < '740000'"))
    with pytest.raises(InputError, match="depends on the value of a secret"):
        workspace.play.save_as_scenario(talk(workspace, design_id, "739584"))


def test_the_exported_code_has_no_spelling_of_a_secret():
    files = project_files(lock("code == expected"))
    assert "skip" not in files["tests/test_scenarios.py"]
    assert not re.search("739584|七三九五八四|662951|six 2 951|horse", "".join(files.values()))


def test_the_exported_runtime_masks_as_the_kernel_does():
    files, copied = project_files(design(BANK)), {}
    exec(files["agent/kernel/values.py"], copied)
    exec(re.sub("from agent.*", "", files["agent/kernel/masking.py"]), copied)
    for secret in ("4821", "482", "48", "AB-4821", "p@ss"):
        for text in [*SPELLINGS, "ab 48 21", "pin4821", "Ｐ＠ＳＳ", "148"]:
            assert copied["Mask"]([secret]).text(text) == Mask([secret]).text(text)


@pytest.mark.slow
@pytest.mark.parametrize("initial", ["739584", "swordfish"])
def test_what_a_secret_starts_with_is_in_no_shared_file(workspace, tmp_path, initial, small_usual_batch):
    design_id = workspace.designs.add(lock("code == expected", f"'{initial}'"))
    workspace.versions.sign(design_id, "Ready", "The owner")
    talk(workspace, design_id, "662951")
    passed = scenarios_pass(workspace.designs.open(design_id).design)

    other = Workspace(tmp_path / "other")
    arrival = other.import_export.read_file("w.tableread", workspace.import_export.workshop(design_id))
    shop, file = arrival.workshop, workspace.import_export.design_file(design_id)
    texts = [shop.model_dump_json(), *shop.version_texts(), *shop.behaviour_texts(), file]
    assert not re.search(f"{initial}|七三九五八四", "".join(texts))
    assert scenarios_pass(arrival.design) == scenarios_pass(read_design(file)) == passed
    assert other.versions.sign_off(other.import_export.accept(arrival)).changes == []
    assert initial in workspace.designs.download(design_id)


def test_a_password_that_is_also_the_id_of_a_box_leaves_the_arrows_whole(workspace):
    design_id = workspace.designs.add(lock("code == expected", "open"))
    shared = read_design(workspace.import_export.design_file(design_id))
    assert (shared.variables["expected"].initial, shared.flow.states["ask"].next[0].to) == ("xxxx", "open")
