"""Streamlit's own command, without its calls to the outside. `wordpath serve` runs this file."""

from __future__ import annotations

from streamlit import net_util


def forbid_address_look_ups() -> None:
    """Streamlit asks an outside service for its address whenever an Origin is not the Host.

    It has no setting for that, short of accepting every origin.
    """
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)


if __name__ == "__main__":
    from streamlit.web.cli import main

    forbid_address_look_ups()
    main(prog_name="streamlit")
