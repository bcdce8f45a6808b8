"""When the app asks its visitors to sign in."""

from __future__ import annotations

import ipaddress
import os

NO_PASSWORD = (
    "Other machines can reach this app, so everyone must sign in, and nobody can be the organiser "
    "until there is a password. Set WORDPATH_PASSWORD on the server and start it again."
)


def organiser_password() -> str:
    """Empty if there is none."""
    return os.environ.get("WORDPATH_PASSWORD", "")


def is_loopback(address: str | None) -> bool:
    """Whether only this machine can reach it. No address means every interface."""
    try:
        parsed = ipaddress.ip_address(address or "")
    except ValueError:
        return address == "localhost"
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback
