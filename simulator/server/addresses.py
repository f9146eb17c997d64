"""Where the app listens, and at which addresses other devices find it."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def allowed_hosts(host: str, has_a_passcode: bool) -> list[str]:
    """The allowed Host headers. With a passcode any is allowed, so that a proxy works."""
    return ["*"] if has_a_passcode else list(dict.fromkeys([host, LOOPBACK, "localhost", "::1"]))


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def site(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def sites(host: str, port: int) -> list[str]:
    """The app's URLs, read from the network adapters without sending anything. Private networks are first."""
    if host not in (EVERY_NETWORK, "::"):
        return [site(host, port)]
    own = [ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return [site(ip, port) for ip in usable or [LOOPBACK]]
