"""A real language model, behind any OpenAI-compatible service. It never picks the next state."""

from simulator.llm.client import JOBS, Consultation, Model
from simulator.llm.service import PRESETS, Service, environment_service

__all__ = ["JOBS", "PRESETS", "Consultation", "Model", "Service", "environment_service"]
