"""Bytes to lines of text, and the characters that no text may hold."""

from __future__ import annotations

import codecs
import re

from ..errors import WordpathError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_BEYOND_ASCII = re.compile("[^\x00-\x7f\ud800-\udfff]")
# Western languages have no such run of accented letters; Cyrillic and East Asian code pages do.
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}|[\x81-\x84\x86-\x90\xa1-\xff]{8}")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_LONGEST_NAME = 300
_MARK_DAMAGE = "wordpath.mark-damage"

# Undecodable bytes become a lone surrogate, so that only their line is refused, by its number.
codecs.register_error(_MARK_DAMAGE, lambda error: ("\udcff", getattr(error, "end", 0)))


def decode(content: bytes) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, whichever the bytes are."""
    text = content.decode(_encoding(content), _MARK_DAMAGE)
    start = text[:4096]
    if len(_CONTROL.findall(start)) > max(4, len(start) // 20):
        raise WordpathError("It holds binary data, not text. Save it as UTF-8 text.")
    return text


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them: `str.splitlines` would also cut inside JSON strings."""
    # Files that were joined end to end have a byte order mark at the start of each.
    return [line.lstrip("\ufeff") for line in re.split(r"\r\n|\r|\n", text)]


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


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[:4096:2].count(0), content[1:4096:2].count(0)
    if abs(even - odd) > max(1, len(content[:4096]) // 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    text = content.decode("utf-8", "surrogateescape")
    # Windows-1252 is valid UTF-8 only by rare accident, so a mixture is UTF-8 with damage.
    damaged = len(_SURROGATE.findall(text))
    if not damaged or len(_BEYOND_ASCII.findall(text)) >= damaged:
        return "utf-8"
    if _OTHER_SCRIPT.search(content):
        raise WordpathError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return "cp1252"
