"""The names under which a server on a given address can be reached."""

import socket
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = {"0.0.0.0", "::"}  # noqa: S104


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def reachable_addresses(host: str) -> list[str]:
    """Addresses to type into a browser, the one for this machine first."""
    if host not in EVERY_INTERFACE:
        return [url_host(host)]
    ipv4 = {ip_address(ip.ip) for nic in ifaddr.get_adapters() for ip in nic.ips if isinstance(ip.ip, str)}
    return ["127.0.0.1", *sorted(str(ip) for ip in ipv4 if not (ip.is_loopback or ip.is_link_local))]


def allowed_hosts(host: str) -> list[str]:
    """Never "*": a forged Host header would end up in password-reset links."""
    machine = socket.gethostname().removesuffix(".local")
    return [url_host(host), *reachable_addresses(host), machine, f"{machine}.local"]
