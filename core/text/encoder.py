"""A small pretrained sentence encoder, run by ONNX Runtime on the CPU: a vector for each word."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..errors import WordpathError
from .lang import base_language
from .lang.en.parser import ENCODER, ENCODER_REVISION
from .pipelines import cache_folder

ENCODER_VARIABLE = "WORDPATH_ENCODER"
DIMENSIONS = 384
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
# The encoder reads 512 pieces at most, so a longer sentence goes through in parts.
_WORDS_A_PASS, _PIECES_A_PASS = 100, 512


class Encoder:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        # A sentence is too small to gain from more, and each thread would spin while it waits.
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / _FILES[0]))
            self._session = onnxruntime.InferenceSession(folder / _FILES[1], options)
        # Both libraries raise bare exceptions.
        except Exception as error:
            raise WordpathError(
                f"The encoder in {folder} does not load ({error}). That folder needs "
                f"{' and '.join(_FILES)} of {ENCODER}. Mend or delete it."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_PIECES_A_PASS)

    def vectors(self, words: Sequence[str]) -> NDArray[np.float32]:
        """A row for each word: the mean of its pieces in the last layer."""
        starts = range(0, len(words), _WORDS_A_PASS)
        return np.vstack([self._pass(words[at : at + _WORDS_A_PASS]) for at in starts])

    def _pass(self, words: Sequence[str]) -> NDArray[np.float32]:
        pieces = self._tokenizer.encode(list(words), is_pretokenized=True)
        ids = np.array([pieces.ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": 1 + 0 * ids, "token_type_ids": 0 * ids}
        hidden = self._session.run(None, given)[0][0]
        owners = np.array([-1 if word is None else word for word in pieces.word_ids])
        belongs = (owners == np.arange(len(words))[:, None]).astype(np.float32)
        return belongs @ hidden / np.maximum(belongs.sum(axis=1, keepdims=True), 1)


def find_encoder() -> Encoder | None:
    folder = encoder_folder()
    return _load(folder) if folder else None


def encoder_folder() -> Path | None:
    """The folder that the user names, else the one in the cache, fetched if it is missing.

    A failed fetch is not repeated until `fetch_encoder` is called, so that work offline never waits
    for the network.
    """
    if named := os.environ.get(ENCODER_VARIABLE, "").strip():
        return None if named.lower() == "none" else Path(named).expanduser()
    if not _is_fetched() and not os.path.exists(_failure_note()):  # noqa: PTH110
        try:
            fetch_encoder()
        except WordpathError as error:
            print(error, file=sys.stderr)
    return _folder() if _is_fetched() else None


def encoder_notice(language: str) -> str | None:
    """What is weaker without the encoder and how to get it, if it is missing."""
    if base_language(language) != "en" or encoder_folder() is not None:
        return None
    remedy = (
        f"Unset {ENCODER_VARIABLE}, which is set to 'none'."
        if os.environ.get(ENCODER_VARIABLE)
        else f"Run `wordpath setup` while online, or set {ENCODER_VARIABLE} to its folder."
    )
    return f"There is no sentence encoder, so English is compressed less well. {remedy}"


def fetch_encoder() -> Path:
    """Download it from the model hub into the user's cache, unless it is there."""
    if _is_fetched():
        return _folder()
    from huggingface_hub import hf_hub_download

    print(f"Fetching {ENCODER} into {_folder()} (once, 24 MB).", file=sys.stderr)
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        _failure_note().touch()
        for name in _FILES:
            hf_hub_download(ENCODER, name, revision=ENCODER_REVISION, local_dir=_folder())
    # Its HTTP client's errors have no base class in common with its own.
    except Exception as error:
        raise WordpathError(f"Could not fetch {ENCODER}: {error}") from error
    with suppress(FileNotFoundError):
        _failure_note().unlink()
    return _folder()


@cache
def _load(folder: Path) -> Encoder:
    return Encoder(folder)


def _folder() -> Path:
    return cache_folder() / ENCODER.rpartition("/")[2]


def _is_fetched() -> bool:
    return all(os.path.isfile(_folder() / name) for name in _FILES)  # noqa: PTH113


def _failure_note() -> Path:
    return _folder().with_name(f"{_folder().name}.not-fetched")
