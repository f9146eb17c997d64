"""Evidence from a failed scenario that a message was misread, for its failure narrative."""

from collections.abc import Callable

from designer.model import Scenario
from designer.model.scenarios import ScriptedMeaning
from simulator.conversation.history import History
from simulator.kernel import Meaning, Message
from simulator.narratives import MisreadingEvidence
from simulator.scenarios.mismatch import Mismatch


def misreading_evidence(
    scenario: Scenario, history: History, failures: list[Mismatch], run: Callable[[Scenario], list[Mismatch]]
) -> MisreadingEvidence:
    """The unmet expectations, and a way to rerun with another reading of one message.

    `run` plays a scenario with no model, and returns its mismatches.
    """
    if not (unmet := _of_the_conversation(failures)):
        return MisreadingEvidence()
    messages = [
        (n, each.answer) for n, each in enumerate(history.records) if isinstance(each.answer, Message)
    ]
    places = [place for place, line in enumerate(scenario.script) if line.user is not None]

    def unmet_with(record: int, meaning: Meaning) -> int:
        script = list(scenario.script)
        for place, (number, message) in zip(places, messages, strict=False):
            # What a model read is kept, as it is not asked again.
            if number == record or message.source == "llm":
                user = _scripted(message.text, meaning if number == record else message.meaning)
                script[place] = script[place].model_copy(update={"user": user})
        return len(_of_the_conversation(run(scenario.model_copy(update={"script": script}))))

    missed = {failure.name for failure in unmet if failure.key == "variables"}
    wanted = {name: value for name, value in scenario.expect.variables.items() if name in missed}
    return MisreadingEvidence(wanted=wanted, unmet=len(unmet), unmet_with=unmet_with)


def _of_the_conversation(failures: list[Mismatch]) -> list[Mismatch]:
    return [failure for failure in failures if failure.key != "cause"]


def _scripted(text: str | None, meaning: Meaning) -> ScriptedMeaning:
    return ScriptedMeaning.model_construct(text=text, **vars(meaning))
