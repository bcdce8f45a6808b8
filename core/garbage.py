"""Sparing the garbage collector where many objects are made and nearly all of them stay."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_A_COLLECTION = 1_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Whoever raised the threshold lowers it again, however calls nest or threads overlap."""
    before = gc.get_threshold()
    if raises := 0 < before[0] < _ALLOCATIONS_A_COLLECTION:
        gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        if raises:
            gc.set_threshold(*before)
