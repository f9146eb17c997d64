"""The models that a service says it has."""

import re
from typing import Any, NamedTuple

from designer.i18n import tr
from simulator.llm.connection import load_library, within
from simulator.llm.failures import CallError, without_key
from simulator.llm.service import Service

_SECONDS = 8
_MOST_MODELS, _LONGEST_NAME = 1000, 200
# The list does not say what a model is for, so its name has to.
_NOT_FOR_CHAT = re.compile(
    "embed|rerank|bge-|minilm|whisper|tts|asr|transcribe|speech|audio|realtime|voice|image|dall-e|sora|veo|"
    "wanx|moderation|guard|ocr|babbage|davinci",
    re.I,
)


class ListedModel(NamedTuple):
    name: str
    shutdown_date: str = ""


def list_models(service: Service) -> list[ListedModel]:
    """In the service's order, but chat models first, and among them those with no shutdown date."""
    if fault := service.connection_fault:
        raise CallError(fault)
    if service.is_azure:
        raise CallError(tr("Azure takes the name of your deployment, which it does not list"))
    load_library()
    listing = within(service, _SECONDS, lambda client: client.get("/models", cast_to=object))
    entries = listing.get("data") if isinstance(listing, dict) else listing
    listed = [_listed(service, entry) for entry in entries] if isinstance(entries, list) else []
    if not (models := [model for model in dict.fromkeys(listed) if model]):
        raise CallError(tr("the service lists no models at this address"))
    models.sort(key=lambda m: (bool(_NOT_FOR_CHAT.search(m.name)), bool(m.shutdown_date)))
    return models[:_MOST_MODELS]


def _listed(service: Service, entry: Any) -> ListedModel | None:
    name = entry.get("id") if isinstance(entry, dict) else None
    if not isinstance(name, str) or not 0 < len(name.strip()) <= _LONGEST_NAME:
        return None
    # Gemini lists "models/gemini-…". Elsewhere such a prefix is a folder, and part of the name.
    if (
        entry.get("owned_by") == "google"
        or name.startswith("models/gemini")
        or service.is_at("googleapis.com")
    ):
        name = name.removeprefix("models/")
    date = re.match(r"\d{4}-\d\d-\d\d", str(entry.get("shutdown_date")))
    return ListedModel(without_key(service, name.strip()), date[0] if date else "")
