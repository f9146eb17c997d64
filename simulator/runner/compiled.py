"""Compiled designs, which every tab and thread shares. None of them holds anything of a conversation."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from designer.model import Design
from designer.store import design_from_json
from designer.text.encoder import Encoder, current_encoder
from designer.values import to_json
from simulator.kernel import Engine, Program
from simulator.nlu import OfflineLanguage

_NEVER_AFFECTS_A_RUN = {"layout", "scenarios", "personas", "charter", "name", "review"}


class CompiledDesign:
    """What one version of a design does. Dragging a box does not make a new one."""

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
    return _behaviour(text, current_encoder())


@lru_cache(maxsize=16)
def _behaviour(text: str, _encoder: Encoder | None) -> CompiledDesign:
    """What was trained before the encoder was installed is not used after."""
    return CompiledDesign(text)


def compiled_design(design: Design) -> CompiledDesign:
    return compiled_from_json(_text_of(_Same(id(design), design)))


@dataclass(frozen=True)
class _Same:
    """The store gives the same object until a design changes. Holding it keeps its id from being reused."""

    id: int
    design: Design = field(compare=False)


@lru_cache(maxsize=16)
def _text_of(same: _Same) -> str:
    return to_json(same.design.model_dump(exclude_unset=True, exclude=_NEVER_AFFECTS_A_RUN))
