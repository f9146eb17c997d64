"""A cache of compiled designs, shared by every tab and thread. They hold no conversation state."""

from functools import cached_property, lru_cache

from designer.model import Design
from designer.model.memo import per_object
from designer.store import design_from_json
from designer.text.encoder import Encoder, current_encoder
from designer.values import to_json
from simulator.kernel import Engine, Program
from simulator.nlu import OfflineLanguage

_NEVER_AFFECTS_A_RUN = {
    "layout",
    "scenarios",
    "personas",
    "charter",
    "look",
    "name",
    "business",
    "review",
    "measured",
}


class CompiledDesign:
    """A design's program, NLU and engine, each built on first use. A change of layout keeps the same one."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def program(self) -> Program:
        return Program(design_from_json(self.text))

    @cached_property
    def language(self) -> OfflineLanguage:
        return OfflineLanguage(self.program)

    @cached_property
    def engine(self) -> Engine:
        from simulator.runner.langgraph_engine import (
            LangGraphEngine,  # takes seconds to import, and only Play needs it
        )

        return LangGraphEngine(self.program)


def compiled_from_json(text: str) -> CompiledDesign:
    return _cached(text, current_encoder())


@lru_cache(maxsize=16)
def _cached(text: str, _encoder: Encoder | None) -> CompiledDesign:
    """The encoder is part of the cache key, so that installing it retrains the NLU."""
    return CompiledDesign(text)


def compiled_design(design: Design) -> CompiledDesign:
    return compiled_from_json(_text_of(design))


@per_object
def _text_of(design: Design) -> str:
    return to_json(design.model_dump(exclude_unset=True, exclude=_NEVER_AFFECTS_A_RUN))
