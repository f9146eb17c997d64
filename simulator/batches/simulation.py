"""Plays the runs of one design, typed or in meanings, and keeps what it has worked out for the next."""

from simulator.batches.blame import Blamer
from simulator.batches.markov_chain import Chain
from simulator.batches.population import Population
from simulator.batches.random_walk import Step, Walk, walk
from simulator.batches.typed_chain import TypedChain
from simulator.kernel import Program


class Simulation:
    def __init__(self, program: Program, typed: bool, population: Population | None = None) -> None:
        """`population` takes the place of the design's own, in meanings."""
        self.program = program
        self._chain = TypedChain(program) if typed else Chain(program, population=population)
        self._blamer = Blamer(program) if typed else None
        self.effects = self._chain.effects

    def walk(self, seed: int, run: int) -> Walk:
        if self._blamer is None:
            return walk(self._chain, seed, run)
        walked = walk(self._chain, seed, run, path := list[Step]())
        misreadings = tuple(dict.fromkeys(edge.misreading for *_, edge in path if edge.misreading))
        blame = "" if walked.service.served else self._blamer.blame(seed, run)
        return walked._replace(blame=blame, misreadings=misreadings)
