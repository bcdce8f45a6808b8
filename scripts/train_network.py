"""Fit the starter CRF's network to Google's compressions. Only this script needs PyTorch.

python -m scripts.train_network CORPORA

The last sentences of the `train` split are held out, to choose the epoch.
"""

from __future__ import annotations

import copy
import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import nn

from benchmarks.corpora import analyzer, argument_parser, load
from core.compression.network import LAYERS, facts_of, heads_of
from core.systems.starters import NETWORK_PATH
from core.text.encoder import DIMENSIONS, find_encoder

HELD_OUT = 600
_EPOCHS, _BATCH, _RATE = 12, 32, 3e-3
_WIDTH, _HIDDEN, _DROPOUT = 96, 96, 0.3
_FEWEST_USES = 20
_HANDICAPPED = 0.12


class Example(NamedTuple):
    vectors: Any
    facts: Any
    shared_facts: Any
    heads: Any
    keep: Any
    is_word: Any


class Model(nn.Module):  # type: ignore[misc]
    """What `core.compression.network.Network` runs."""

    def __init__(self, facts: int) -> None:
        super().__init__()
        self.words, self.facts = nn.Linear(DIMENSIONS, _WIDTH), nn.Linear(facts, _WIDTH)
        self.lstm = nn.LSTM(
            2 * _WIDTH, _HIDDEN, LAYERS, batch_first=True, bidirectional=True, dropout=_DROPOUT
        )
        self.beside_head, self.keep = nn.Linear(4 * _HIDDEN, _HIDDEN), nn.Linear(_HIDDEN, 1)
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, batch: Example) -> Any:
        given = [self.words(self.drop(batch.vectors)), self.facts(batch.facts.float())]
        states = self.drop(self.lstm(self.drop(torch.cat(given, -1)))[0])
        above = states.gather(1, batch.heads[..., None].expand_as(states))
        return self.keep(self.beside_head(torch.cat([states, above], -1)).relu())[..., 0]


def _batches(examples: Sequence[Example]) -> list[Example]:
    """Sentences of one length go together, so that none is padded."""
    by_length: dict[int, list[Example]] = {}
    for one in random.sample(examples, len(examples)):
        by_length.setdefault(len(one.keep), []).append(one)
    groups = [
        same[at : at + _BATCH] for same in by_length.values() for at in range(0, len(same), _BATCH)
    ]
    random.shuffle(groups)
    return [Example(*map(torch.stack, zip(*group, strict=True))) for group in groups]


def _handicapped(batch: Example, chance: float) -> Example:
    """Now and then as without the encoder, or as in another language."""
    vectors = batch.vectors * (chance > 2 * _HANDICAPPED)
    return batch._replace(
        vectors=vectors, facts=batch.facts if chance > _HANDICAPPED else batch.shared_facts
    )


def _f1(model: Model, examples: Sequence[Example]) -> float:
    model.eval()
    both = either = 0.0
    with torch.no_grad():
        for batch in _batches(examples):
            kept, gold = (model(batch).sigmoid() > 0.42) * batch.is_word, batch.keep * batch.is_word
            both, either = (
                both + float((kept * gold).sum()),
                either + float(kept.sum() + gold.sum()),
            )
    return 200 * both / either


def fit(examples: Sequence[Example], facts: int) -> Model:
    """The result is a running average of the weights, which beats any one step's."""
    random.seed(0)
    torch.manual_seed(0)
    model, training = Model(facts), examples[:-HELD_OUT]
    average = torch.optim.swa_utils.AveragedModel(
        model, multi_avg_fn=torch.optim.swa_utils.get_ema_multi_avg_fn(0.995)
    )
    optimiser = torch.optim.AdamW(model.parameters(), _RATE, weight_decay=0.05)
    best = 0.0, model
    for epoch in range(_EPOCHS):
        model.train()
        for batch in _batches(training):
            batch = _handicapped(batch, random.random())
            losses = nn.functional.binary_cross_entropy_with_logits(
                model(batch), batch.keep, reduction="sum"
            )
            optimiser.zero_grad()
            (losses / (25 * _BATCH)).backward()
            optimiser.step()
            average.update_parameters(model)
        score = _f1(average.module, examples[-HELD_OUT:])
        print(f"Epoch {epoch + 1}: held-out F1 {score:.1f}, without the guards", flush=True)
        best = max(best, (score, copy.deepcopy(average.module)), key=lambda pair: pair[0])
    return best[1]


def main() -> None:
    records = load(argument_parser(__doc__).parse_args().corpora, "deletions/google-train")
    encoder = find_encoder()
    assert encoder is not None
    sentences = [analyzer().sentence(record.item) for record in records]
    rows = [facts_of(sentence) for sentence in sentences]
    uses = Counter(fact for shared, own in rows for row in shared + own for fact in row)
    facts = sorted(fact for fact in uses if uses[fact] >= _FEWEST_USES)
    column = {fact: at for at, fact in enumerate(facts)}
    examples = []
    for record, sentence, of_sentence in zip(records, sentences, rows, strict=True):
        shared, own = np.zeros((2, len(sentence), len(facts)), dtype=bool)
        for row, named in zip([*shared, *own], chain(*of_sentence), strict=True):
            row[[column[fact] for fact in named if fact in column]] = True
        vectors = encoder.vectors([token.text for token in sentence.tokens])
        keep, is_word = record.labels[0].keep, [token.is_word for token in sentence.tokens]
        parts = (
            vectors,
            shared | own,
            shared,
            heads_of(sentence),
            np.array(keep, np.float32),
            is_word,
        )
        examples.append(Example(*map(torch.tensor, parts)))
    arrays = {
        name: one.half().numpy() for name, one in fit(examples, len(facts)).state_dict().items()
    }
    np.savez_compressed(NETWORK_PATH, fact_names=np.array(facts), **arrays)


if __name__ == "__main__":
    main()
