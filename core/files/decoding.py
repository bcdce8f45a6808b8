"""Bytes to text."""

from __future__ import annotations

import codecs
import io
import re

from ..errors import WordpathError

WESTERN = "cp1252"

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
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_SAMPLE_BYTES = 2**20
_MARK_DAMAGE = "wordpath.mark-damage"

# Undecodable bytes become a lone surrogate, so that only their line is refused, by its number.
codecs.register_error(_MARK_DAMAGE, lambda error: ("\udcff", getattr(error, "end", 0)))


def find_encoding(content: bytes, chosen: str | None = None) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, whichever the bytes are, unless one is chosen."""
    marked = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    encoding = marked or chosen or _unmarked_encoding(content)
    try:
        start = text_stream(io.BytesIO(content), encoding).read(4096)
    except (LookupError, UnicodeError) as error:
        raise WordpathError(
            f'It cannot be read as "{encoding}". Name an encoding such as utf-8 or cp1251.'
        ) from error
    if len(_CONTROL.findall(start)) > max(4, len(start) // 20):
        raise WordpathError("It holds binary data, not text. Save it as UTF-8 text.")
    return encoding


def text_stream(file: io.BytesIO, encoding: str) -> io.TextIOWrapper:
    """Decoded a piece at a time, so that a file past a limit is never held as text."""
    return io.TextIOWrapper(file, encoding, _MARK_DAMAGE)


def _unmarked_encoding(content: bytes) -> str:
    even, odd = content[:4096:2].count(0), content[1:4096:2].count(0)
    if abs(even - odd) > max(1, len(content[:4096]) // 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    first = _HIGH_BYTE.search(content)
    sample = content[first.start() : first.start() + _SAMPLE_BYTES] if first else b""
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(
        sample, final=len(sample) < _SAMPLE_BYTES
    )
    # Windows-1252 is valid UTF-8 only by rare accident, so a mixture is UTF-8 with damage.
    damaged = len(_SURROGATE.findall(text))
    if not damaged or len(_BEYOND_ASCII.findall(text)) >= damaged:
        return "utf-8"
    if _OTHER_SCRIPT.search(sample):
        raise WordpathError(
            "It is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or choose its "
            "encoding (--encoding)."
        )
    return WESTERN
