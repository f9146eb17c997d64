"""A real language model, behind any OpenAI-compatible service. It never picks the next state."""

from simulator.language.llm.model import JOBS, Consultation, Model
from simulator.language.llm.service import PRESETS, Service, environment_service

__all__ = ["JOBS", "PRESETS", "Consultation", "Model", "Service", "environment_service"]
