"""A model's reasoning: asking it not to reason, and keeping what it writes anyway out of its reply."""

import re

from designer.values import Document
from simulator.llm.service import Service

_THINKING: Document = {"thinking": {"type": "disabled"}}
_NO_EFFORT: Document = {"reasoning_effort": "none"}
_BY_DOMAIN: dict[str, Document] = {
    "deepseek.com": _THINKING,
    "bigmodel.cn": _THINKING,
    "aliyuncs.com": {"enable_thinking": False},
    "googleapis.com": _NO_EFFORT,
}
# For a gateway or a server of one's own. vLLM and llama.cpp pass the switch to the chat template.
_BY_MODEL_NAME: dict[str, Document] = {
    "deepseek|glm": _THINKING,
    "qwen": {"enable_thinking": False, "chat_template_kwargs": {"enable_thinking": False}},
    r"gpt-([5-9]|[12]\d)": _NO_EFFORT,
}
ABOUT_THE_SWITCH = re.compile("think|reasoning|chat_template_kwargs|思考", re.I)

_CLOSED = re.compile(r"\A.*</(think|thinking|thought)>", re.DOTALL)
_OPEN = re.compile(r"\A\s*<((think|thinking|thought)>.*|[a-z]*)\Z", re.DOTALL)


def off_switch(service: Service) -> Document:
    """The fields of a request that turn reasoning off, where they are known."""
    by_domain = (fields for domain, fields in _BY_DOMAIN.items() if service.is_at(domain))
    by_name = (fields for name, fields in _BY_MODEL_NAME.items() if re.search(name, service.model, re.I))
    return next(by_domain, None) or next(by_name, {})


def without_reasoning(text: str) -> str:
    """A reply, or the start of one. The opening tag is missing where the chat template wrote it."""
    return _OPEN.sub("", _CLOSED.sub("", text)).strip()


def has_finished_reasoning(text: str) -> bool:
    return bool(_CLOSED.match(text))


def is_empty_reasoning(text: str) -> bool:
    """Some models write the tags even with reasoning turned off."""
    return bool(re.match(r"\s*(<\w+>)?\s*</\w+>", text))
