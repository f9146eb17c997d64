"""Review is drawn before its batch has been played, and shows nothing as passed until then."""

from tests.building import design
from tests.pages.test_pages import drawn, page  # noqa: F401
from tests.simulator.review.test_evidence import held_batch, job_on  # noqa: F401

LIMITED = design("""
    rules: {most: 100}
    variables: {amount: {type: number}}
    flow:
      states:
        hello: {kind: ask, collect: [amount], next: [{when: amount > rules.most, to: person}, {to: done}]}
        done: {kind: end}
        person: {kind: end, outcome: handoff, say: A colleague will help.}
""")


def test_no_question_passes_and_nobody_signs_until_the_batch_is_known(workspace, page, held_batch):  # noqa: F811
    app = page("review", design=(design_id := workspace.designs.add(LIMITED)), tab="Three questions")

    def shown():
        words = " ".join(each.value for each in drawn(app).markdown)
        [sign] = [button for button in app.button if button.label == "Sign off"]
        return "Checking" in words, "Passes" in words, sign.disabled

    assert shown() == (True, False, True)
    held_batch.set()
    job_on(workspace, design_id).job.wait()
    assert shown() == (False, True, False)
