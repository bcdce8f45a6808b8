"""`wordpath setup`: fetch what Wordpath needs from the network."""

from __future__ import annotations

import argparse
import os
from typing import Any


def add_parser(subparsers: Any, common: argparse.ArgumentParser) -> None:
    parser = subparsers.add_parser(
        "setup",
        parents=[common],
        help="fetch a language's spaCy pipeline and the encoder, if they are missing",
        description="Fetch the English spaCy pipeline and the sentence encoder into your cache. "
        "This happens by itself on first use; run it to try again after a failure, or before "
        "going offline.",
    )
    parser.add_argument(
        "--language",
        action="extend",
        nargs="+",
        metavar="CODE",
        help="fetch the pipelines of these instead: de, fr, es or en (default: en)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    from ...text.encoder import ENCODER_VARIABLE, fetch_encoder
    from ...text.lang import base_language
    from ...text.pipelines import fetch_pipeline, find_pipeline

    languages = dict.fromkeys(map(base_language, args.language or ["en"]))
    for language in languages:
        pipeline = find_pipeline(language, fetch=False) or fetch_pipeline(language)
        print(f"{pipeline.version} is in {pipeline.folder}")
    if "en" in languages and not os.environ.get(ENCODER_VARIABLE):
        print(f"The sentence encoder is in {fetch_encoder()}")
