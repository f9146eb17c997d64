"""The HTTP client for an LLM service: its headers, its proxy, and a hard deadline."""

import ipaddress
import os
import re
import threading
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

from designer.i18n import current_language, speaking, tr
from simulator.llm.failures import TOO_SLOW, CallError, explained
from simulator.llm.service import Service

T = TypeVar("T")


def load_library() -> None:
    """Imports `openai` ahead of a call, so that its second of loading does not count against the deadline."""
    import openai.resources.chat  # noqa: F401


def within(service: Service, seconds: float, work: Callable[[Any], T]) -> T:
    """Gives `work` a client, in a thread that is abandoned at the deadline.

    The library's own timeout is only for each read.
    """
    results: list[T | CallError] = []
    language = current_language()

    def run() -> None:
        with speaking(language):
            proxy = None
            try:
                proxy = proxy_for(service.base_url)
                with _client(service, seconds, proxy) as client:
                    results.append(work(client))
            except Exception as error:  # a malformed reply raises all sorts, few of them the library's own
                results.append(explained(service, error, proxied=proxy is not None))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if not results:
        raise CallError(tr(TOO_SLOW))
    if isinstance(results[0], CallError):
        raise results[0]
    return results[0]


def proxy_for(url: str) -> str | None:
    """The proxy that the environment or the system sets for an address. Loopback never has one.

    httpx would send loopback through it, and fails on every address if any proxy is written `socks://`.
    """
    address, proxies = urlsplit(url), urllib.request.getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    exempt = [each.strip() for each in proxies.get("no", "").split(",")]
    if not proxy or _is_direct(address.hostname or "", exempt) or urllib.request.proxy_bypass(address.netloc):
        return None
    return re.sub("^socks://", "socks5://", proxy, flags=re.I) if "://" in proxy else f"http://{proxy}"


def _is_direct(host: str, exempt: list[str]) -> bool:
    """Whether the host is this computer, or is exempt in a way that urllib does not read."""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        endings = [".localhost", *(each[1:] for each in exempt if each.startswith("*"))]
        return f".{host.rstrip('.')}".endswith(tuple(endings))
    for network in exempt:
        with suppress(ValueError):
            if number in ipaddress.ip_network(network, strict=False):
                return True
    number = getattr(number, "ipv4_mapped", None) or number
    return number.is_loopback or number.is_unspecified or "*" in exempt


def _client(service: Service, seconds: float, proxy: str | None) -> Any:
    import httpx2
    import openai

    try:
        transport = httpx2.HTTPTransport(proxy=proxy)
    except (ValueError, httpx2.InvalidURL):
        raise CallError(
            tr("this computer's proxy cannot be used; its address should start with http:// or socks5://")
        ) from None
    headers: dict[str, Any] = {}
    if not service.is_the_environments:
        # The library would send these from the environment to any address.
        ambient = [
            line.partition(":")[0].strip()
            for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *ambient], openai.Omit())
        headers = {name: omit for name, omit in headers.items() if name.lower() != "authorization"}
        headers["Authorization"] = f"Bearer {service.key or 'none'}"  # not shown
    return openai.OpenAI(
        base_url=service.base_url,
        api_key=service.key or "none",
        timeout=seconds,
        max_retries=0,
        default_headers=headers,
        http_client=openai.DefaultHttpxClient(follow_redirects=False, transport=transport),
    )
