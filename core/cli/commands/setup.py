"""`wordpath setup`: fetch the one thing that Wordpath needs from the network."""

from __future__ import annotations

import argparse
import os
from typing import Any


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "setup",
        parents=[common],
        help="fetch the English spaCy pipeline and the encoder, if they are missing",
        description="Fetch the English spaCy pipeline and the sentence encoder into your cache. "
        "This happens by itself on first use; run it to try again after a failure, or before "
        "going offline.",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...text.encoder import ENCODER_VARIABLE, fetch_encoder
    from ...text.pipelines import fetch_english, find_pipeline

    pipeline = find_pipeline("en", fetch=False) or fetch_english()
    print(f"{pipeline.version} is in {pipeline.folder}")
    if not os.environ.get(ENCODER_VARIABLE):
        print(f"The sentence encoder is in {fetch_encoder()}")
