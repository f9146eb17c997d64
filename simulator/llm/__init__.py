"""The client for an LLM behind any OpenAI-compatible API, and its prompts. It never picks the next state.

A new role is a function in `roles` that builds a `Task`; a new provider is an entry in `service.PRESETS`.
"""

from simulator.llm.client import JOBS, Consultation, Model
from simulator.llm.service import PRESETS, Service, environment_service

__all__ = ["JOBS", "PRESETS", "Consultation", "Model", "Service", "environment_service"]
