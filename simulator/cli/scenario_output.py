"""What `test` prints, for people and as JSON."""

from typing import TYPE_CHECKING

from designer.text.encoder import current_encoder
from designer.values import Document
from simulator.cli.fix_effects import effect_json, effect_text
from simulator.conversation.history import Secrets
from simulator.conversation.verdict import VERDICTS
from simulator.kernel import Program
from simulator.kernel.trace import ModelCall
from simulator.scenarios import ScenarioResult

if TYPE_CHECKING:
    from simulator.review.fix_trials import Effect


def scenarios_json(
    program: Program, results: dict[str, ScenarioResult], effects: dict[str, "Effect"]
) -> Document:
    tried = {name: {"fix_effect": effect_json(effect)} for name, effect in effects.items()}
    return {
        "scenarios": [
            {"id": name} | _scenario_json(program, result) | tried.get(name, {})
            for name, result in results.items()
        ],
        "understanding": "sense_and_wording" if current_encoder() else "wording",
    }


def _scenario_json(program: Program, result: ScenarioResult) -> Document:
    history, story, secrets = result.history, result.narrative, Secrets(program, result.history)
    told = story and {"cause": story.cause, "state": story.state, "summary": story.summary, "fix": story.fix}
    return {
        "passed": result.passed,
        "failures": result.failures,
        "outcome": history.moment.outcome,
        "verdict": result.verdict,
        "path": history.path,
        "variables": secrets.values(history.now.variables),
        "goals": history.now.goals,
        "tasks": {name: history.moment.status_of(name) for name in program.tasks},
        "repairs": history.repairs,
        "calls": history.moment.calls,
        "elapsed": history.moment.elapsed,
        "violations": history.moment.violations,
        "said": list(map(secrets.text, history.said)),
        "narrative": told,
    } | ({"fallbacks": reasons} if (reasons := _fallbacks(result)) else {})


def _fallbacks(result: ScenarioResult) -> list[str]:
    return [call.failure for call in result.history.all(ModelCall) if call.fell_back]


def scenarios_text(results: dict[str, ScenarioResult], effects: dict[str, "Effect"]) -> str:
    lines = []
    for name, result in results.items():
        lines.append(
            f"{'ok    ' if result.passed else 'FAILED'} {name} ({VERDICTS[result.verdict].words.lower()})"
        )
        lines += [f"       {failure}" for failure in result.failures]
        lines += [f"       read offline, because {reason}" for reason in dict.fromkeys(_fallbacks(result))]
        if result.narrative and not result.passed:
            lines.append(f"       {result.narrative.summary}")
        if name in effects:
            lines.append(f"       {effect_text(effects[name])}")
    passed = sum(result.passed for result in results.values())
    total = f"{passed} of {len(results)} scenarios passed."
    understanding = (
        "Offline understanding: sense and wording."
        if current_encoder()
        else "Offline understanding: wording alone. `tableread download-model` adds sense, for English."
    )
    return "\n".join([*lines, understanding, total])
