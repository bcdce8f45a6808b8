"""The characters that no text or name may hold."""

from __future__ import annotations

import re

from ..errors import WordpathError

_SURROGATE = re.compile("[\ud800-\udfff]")
_LONGEST_NAME = 300


def check_text(text: str, what: str) -> str:
    """Refuse what databases and UTF-8 cannot hold."""
    if "\x00" in text:
        raise WordpathError(f"{what} holds a NUL character, which is not text. Remove it.")
    if _SURROGATE.search(text):
        raise WordpathError(
            f"{what} holds a broken character (stray bytes or a lone surrogate). Type it again."
        )
    return text


def check_name(name: str, what: str) -> str:
    """Refuse an id or a name that is blank, or too long for a database's index."""
    if not name.strip() or len(name) > _LONGEST_NAME:
        raise WordpathError(f"{what} is blank or too long. Use 1 to {_LONGEST_NAME} characters.")
    return check_text(name, what)
