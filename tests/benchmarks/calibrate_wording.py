"""Set simulated customers' wording beside real callers', on designs whose scenarios are those callers.

Each scenario is one caller: `given` selects the questions that it was asked, `script` has what it typed, and
`expect.variables` has its facts. The designs are not in this repository.

Run: python -m tests.benchmarks.calibrate_wording FOLDER [--repeats N] [--misses]
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

from designer.formats import read_design
from designer.model import validate
from designer.model.scenarios import Persona
from designer.values import show
from simulator.batches import run_batch
from simulator.batches.facts import as_value_of
from simulator.batches.random_walk import play_run
from simulator.batches.rng import topic
from simulator.batches.wording import WORDINGS, Phraser, Sentence
from simulator.kernel import KernelEngine, Meaning, Message, Program, still_to_collect
from simulator.runner import Runner
from simulator.runner.compiled import compiled_design

PLAIN_RUNS_PER_CALLER = 2


def letters(value):
    return "".join(filter(str.isalnum, show(value).casefold()))


def judged(moment, facts):
    """Whether it finished with every value right, and whether a wrong value is stored."""
    differ = [name for name in facts if letters(moment.variables[name]) != letters(facts[name])]
    return moment.outcome == "success" and not differ, any(moment.variables[n] is not None for n in differ)


class Caller:
    def __init__(self, program, name):
        self.program, self.name, self.scenario = program, name, program.design.scenarios[name]
        variables, expected = program.design.variables, self.scenario.expect.variables
        self.facts = {name: as_value_of(variables[name], value) for name, value in expected.items()}
        self.lines = [line.user for line in self.scenario.script]
        self.intent = program.design.flow.states[program.start].next[0].event[0]

    def play(self, sentences):
        """The lines are fixed, as a recording's are: nothing is said twice, and no read-back is answered."""
        runner, language = self._started(), compiled_design(self.program.design).language
        for text, left_out in sentences:
            if not runner.moment.over:
                runner.give(Message(language.leaving_out(left_out).understand(text, runner.moment), text))
        return runner.moment

    def generated(self, phraser, repeat):
        """Our wording of the same turns. A fact that was never asked for comes where the caller put it."""
        runner, sentences, unasked = self._started(), [], self._unasked()
        for turn in range(len(self.lines)):
            if runner.moment.over:
                break
            names = [*still_to_collect(self.program, runner.moment), *unasked[turn]]
            meant = Message(Meaning(None if turn else self.intent, values={n: self.facts[n] for n in names}))
            number = topic(self.name, repeat, turn) % WORDINGS
            sentences.append(phraser.sentence(meant, runner.moment, Persona(), number))
            runner.give(meant)
        return sentences

    def trying_again(self, repeats):
        """The last states of a typed batch of customers with this caller's facts and questions."""
        document = self.program.design.document()
        habits = {"volunteer": 0.3}
        document["personas"] = {"caller": {"wants": [self.intent], "facts": self.facts, "habits": habits}}
        document["scenarios"] = {self.name: document["scenarios"][self.name]}
        program = Program(validate(document))
        return [play_run(program, topic(self.name), run, typed=True)[-1].moment for run in range(repeats)]

    def _started(self):
        runner = Runner(KernelEngine(self.program))
        runner.start(self.scenario.given)
        return runner

    def _unasked(self):
        runner, asked = self._started(), set()
        runner.give(Message(Meaning(self.intent)))
        for _ in self.lines[1:]:
            names = [] if runner.moment.over else still_to_collect(self.program, runner.moment)
            asked.update(names)
            if names:
                runner.give(Message(Meaning(values={name: self.facts[name] for name in names})))
        turns = defaultdict(list)
        for name in (name for name in self.facts if name not in asked):
            found = (at for at, line in enumerate(self.lines) if letters(self.facts[name]) in letters(line))
            turns[next(found, 0)].append(name)
        return turns


def measure(paths, repeats, show_misses=False):
    """By row of the table: whether each conversation went right, and whether it stored a wrong value."""
    results = defaultdict(list)
    for path in paths:
        program = Program(read_design(path.read_bytes()))
        phraser = Phraser(program)
        for caller in (Caller(program, name) for name in program.design.scenarios):
            plays = [
                ("real callers", [Sentence(line) for line in caller.lines]),
                ("real callers, in lower case", [Sentence(line.lower()) for line in caller.lines]),
                *(("ours, first try", caller.generated(phraser, repeat)) for repeat in range(repeats)),
            ]
            for row, sentences in plays:
                moment = caller.play(sentences)
                results[row].append(judged(moment, caller.facts))
                if show_misses and row == "ours, first try" and not results[row][-1][0]:
                    print(" | ".join(each.text for each in sentences), "→", show(moment.variables))
            results["ours, trying again"] += [judged(m, caller.facts) for m in caller.trying_again(repeats)]
        batch = run_batch(program, PLAIN_RUNS_PER_CALLER * len(program.design.scenarios), 0, typed=True)
        served = batch.served.count
        results["plain typed batch, served"] += [(run < served, None) for run in range(batch.runs)]
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--repeats", type=int, default=2, help="our wordings of each caller")
    parser.add_argument("--misses", action="store_true", help="print our first tries that went wrong")
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.json"))
    if not paths:
        parser.error(f"{arguments.folder} has no .json design")
    print("| Who | Conversations | Finish right | Wrong value stored |")
    for row, results in measure(paths, arguments.repeats, arguments.misses).items():
        right, wrong = zip(*results, strict=True)
        stored = "not seen" if None in wrong else f"{mean(wrong):.1%}"
        print(f"| {row} | {len(right)} | {mean(right):.1%} | {stored} |")


if __name__ == "__main__":
    main()
