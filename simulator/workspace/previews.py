"""Trying one part of a design without a conversation: a tool, the knowledge, the intents or the repairs."""

from collections import defaultdict
from dataclasses import dataclass

from designer.expressions.retrieval import Knowledge
from designer.model import Design
from designer.values import Value
from simulator.kernel import Program
from simulator.runner.compiled import compiled_design
from simulator.runner.mock_values import mock_values
from simulator.scenarios.tool_samples import SampleResult, Sandbox, endings

__all__ = ["Previews", "RepairDefaults", "SampleCalls", "SampleResult"]


@dataclass(frozen=True)
class SampleCalls:
    """A tool's sample calls, run against its contract."""

    results: dict[str, SampleResult]
    # The labels of the results that a sample call can expect.
    endings: dict[str, str]

    @property
    def passed(self) -> int:
        return sum(result.passed for result in self.results.values())


@dataclass(frozen=True)
class RepairDefaults:
    """The built-in repairs that are on, and what each says unless the design rewords it."""

    enabled: set[str]
    wording: dict[str, str]


class Previews:
    @staticmethod
    def sample_calls(design: Design, tool: str) -> SampleCalls:
        sandbox, samples = Sandbox(design, tool), design.capabilities[tool].samples
        return SampleCalls({name: sandbox.run(each) for name, each in samples.items()}, endings(design, tool))

    @staticmethod
    def knowledge_answer(design: Design, question: str) -> str | None:
        """The nearest entry's answer with its source, if any entry is near enough."""
        found = Knowledge(design).answer_to(question)
        return f"{found['answer']} {found['source'] and '(' + found['source'] + ')'}" if found else None

    @staticmethod
    def answers_side_questions(design: Design) -> bool:
        return Program(design).answers_asides

    @staticmethod
    def confused_intents(design: Design) -> dict[tuple[str, str], list[str]]:
        """Misread examples, by their intent and the one they are taken for, commonest pair first."""
        by_pair = defaultdict(list)
        for confusion in compiled_design(design).language.confusions():
            by_pair[confusion.intent, confusion.mistaken_for].append(confusion.example)
        return dict(sorted(by_pair.items(), key=lambda entry: -len(entry[1])))

    @staticmethod
    def repairs(design: Design) -> RepairDefaults:
        program = Program(design)
        wording = {str(name): line for name, line in program.lines.lines.items()}
        return RepairDefaults(
            set(program.repairs), wording | {"rephrase": program.lines.openings["no_match"][0]}
        )

    @staticmethod
    def example_value(design: Design, variable: str) -> Value:
        """What a simulated user would give for it."""
        known = design.variables.get(variable)
        return next(mock_values(design, known), None) if known else None
