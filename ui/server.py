"""Streamlit's own command, without its calls to the outside. `wordpath serve` runs this file."""

from __future__ import annotations

import gc
import sys
from pathlib import Path

from streamlit import net_util

# At the usual 700, what a save reads and drops again sets off full collections, each of which
# walks through all the cached graphs while every annotator waits.
_OBJECTS_A_COLLECTION = 50_000


def forbid_address_look_ups() -> None:
    """Streamlit asks an outside service for its address whenever an Origin is not the Host.

    It has no setting for that, short of accepting every origin.
    """
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


def prepare_demo() -> None:
    """Before the port opens, so that no guest waits for the template."""
    from core.errors import WordpathError
    from core.hosting import demo_folder

    if folder := demo_folder():
        from core.demo import running_demo

        try:
            running_demo(folder)
        except WordpathError as error:
            sys.exit(f"wordpath: {error}")
        # Or each full collection walks through the tagger, and holds up every guest.
        gc.freeze()


if __name__ == "__main__":
    from streamlit.web.cli import main

    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    forbid_address_look_ups()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    prepare_demo()
    main(prog_name="streamlit")
