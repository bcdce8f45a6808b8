"""Taking a workspace's labels, items and system outputs out, and releasing them as a corpus."""

from .files import Export, export
from .request import FORMATS, Content, Request, format_of, formats_for

__all__ = ["FORMATS", "Content", "Export", "Request", "export", "format_of", "formats_for"]
