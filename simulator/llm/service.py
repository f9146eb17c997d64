"""An LLM service's address, model name and API key, and the presets. None ever comes from a design."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from designer.i18n import tr, tr_noop

_OPENAI = "https://api.openai.com/v1"
_AZURE = re.compile(r"https://[\w-]+\.(openai|cognitiveservices|services\.ai)\.azure\.com(?=/|$)", re.I)


def _plain(url: str) -> str:
    """The base URL, also when the whole endpoint was pasted, or any address from Azure's portal."""
    if azure := _AZURE.match(url.strip()):
        return f"{azure[0]}/openai/v1"
    return url.strip().rstrip("/").removesuffix("/chat/completions")


def _environment_url() -> str:
    return _plain(os.environ.get("OPENAI_BASE_URL") or _OPENAI)


@dataclass(frozen=True)
class Service:
    url: str = ""
    model: str = ""
    typed_key: str = field(default="", repr=False)

    @property
    def base_url(self) -> str:
        return _plain(self.url)

    @property
    def is_the_environments(self) -> bool:
        return self.base_url == _environment_url()

    @property
    def is_hosted(self) -> bool:
        """Whether it is a known public service, which always needs a key."""
        return self.base_url in _HOSTED

    @property
    def is_azure(self) -> bool:
        return bool(_AZURE.match(self.base_url))

    def is_at(self, domain: str) -> bool:
        return bool(re.match(rf"https?://([\w-]+\.)*{re.escape(domain)}(:\d+)?(/|$)", self.base_url, re.I))

    @property
    def key(self) -> str:
        ambient = os.environ.get("OPENAI_API_KEY", "") if self.is_the_environments else ""
        return (self.typed_key or ambient).strip()

    @property
    def fault(self) -> str | None:
        """What is wrong with these settings, if anything."""
        return self.connection_fault or (None if self.model.strip() else tr("no model is named"))

    @property
    def connection_fault(self) -> str | None:
        try:
            address = urlsplit(self.base_url)
            usable = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            usable = False
        if not usable:
            return tr("the address should start with http:// or https://, as in http://localhost:8080/v1")
        if "@" in address.netloc or address.query:
            return tr("the address may not hold a password or a “?”; the key has its own place")
        if not (self.key.isascii() and self.key.isprintable()) or " " in self.key:
            return tr("the key has spaces or other characters that keys do not have")
        if not self.key and self.is_hosted:
            return tr("no key is set")
        return None


PRESETS = {  # not shown
    "OpenAI": Service(_OPENAI, "gpt-6-luna"),
    "DeepSeek": Service("https://api.deepseek.com", "deepseek-flash"),
    "Qwen": Service("https://dashscope.aliyuncs.com/compatible-mode/v1", "qwen-plus"),
    "Ollama": Service("http://localhost:11434/v1", "llama3.2"),
    tr_noop("Custom"): Service(),
}
_HOSTED = {PRESETS[name].url for name in ("OpenAI", "DeepSeek", "Qwen")}  # not shown


def environment_service(model: str) -> Service:
    return Service(_environment_url(), model)
