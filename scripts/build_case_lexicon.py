"""Rebuild core/text/lang/en/data/case.json.gz: which English words are usually in lower case.

    python -m scripts.build_case_lexicon CORPORA WORDNET

CORPORA is the folder of corpora (see docs/benchmarks.md), of which only the `train` splits are
read. WORDNET holds WordNet 3.0's data files. The table holds single words and two-word names.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from core.text import split_sentences
from core.text.languages import fold, stop_words
from scripts.word_tables import write_table

_ENDINGS = {"noun": ("s",), "verb": ("s", "ed", "ing"), "adj": (), "adv": ()}


def running_text(corpora: Path) -> Iterator[tuple[str, ...]]:
    """Sentences in ordinary case, without their first word."""
    for name in ("topics/neus", "deletions/google", "topics/fewsum-amazon", "topics/fewsum-yelp"):
        for line in (corpora / f"{name}-train.jsonl").read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            if "tokens" in record:
                yield tuple(record["tokens"][1:])
            for document in record.get("documents", ()):
                yield from (sentence.words[1:] for sentence in split_sentences(document))


def inflect(lemma: str, ending: str) -> set[str]:
    """Regular spellings of an inflected form. A wrong one is harmless: no text will hold it."""
    if lemma.endswith("y") and lemma[-2:-1] not in "aeiou" and ending != "ing":
        return {lemma[:-1] + ("ies" if ending == "s" else "ied")}
    if ending == "s":
        return {lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")}
    return {lemma.removesuffix("e") + ending}


def dictionary_words(wordnet: Path) -> set[str]:
    """WordNet's lower-case words, with their inflections."""
    words: set[str] = set()
    for part, endings in _ENDINGS.items():
        for line in (wordnet / f"data.{part}").read_text(encoding="utf-8").splitlines():
            fields = line.split()
            if line.startswith(" "):
                continue
            for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                lemma = lemma.partition("(")[0]
                if lemma.isalpha() and lemma.islower() and 2 < len(lemma) < 15:
                    words |= {lemma}.union(*(inflect(lemma, ending) for ending in endings))
        irregular = (wordnet / f"{part}.exc").read_text(encoding="utf-8").splitlines()
        words |= {form for form, *lemmas in map(str.split, irregular) if lemmas[0] in words}
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("wordnet", type=Path)
    arguments = parser.parse_args()

    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    pairs: defaultdict[str, Counter[bool]] = defaultdict(Counter)
    for words in running_text(arguments.corpora):
        padded = ("", *words, "")
        for before, word, after in zip(padded, words, padded[2:], strict=False):
            # A capital beside another belongs to a longer name, and says little about the word.
            in_name = word[0].isupper() and (before[:1].isupper() or after[:1].isupper())
            if word[0].isalpha() and (before[-1:].isalnum() or before == ","):
                spellings[fold(word)][word] += 1 if in_name else 4
        for first, second in pairwise(words):
            if first.isalpha() and second.isalpha():
                pairs[fold(f"{first} {second}")][first.istitle() and second.istitle()] += 1

    dictionary = dictionary_words(arguments.wordnet)
    common, names = set(dictionary), set()
    for key, counts in spellings.items():
        usual, weight = counts.most_common(1)[0]
        lower = sum(count for spelling, count in counts.items() if spelling.islower())
        if usual.islower() and weight >= 8 and "-" not in key:
            common.add(key)
        elif not usual.islower() and weight > 2 * lower + (9 if key in dictionary else 3):
            common.discard(key)
            names.add(usual)
    common |= {word for word in stop_words("en") if word.partition("'")[0] != "i"}
    name_pairs = [
        pair
        for pair, counts in pairs.items()
        if counts[True] >= 3 + 3 * counts[False]
        and set(pair.split()) & common
        and not set(pair.split()) & stop_words("en")
    ]
    table = {"common": sorted(common), "names": sorted(names), "name_pairs": sorted(name_pairs)}
    write_table("case", table)
    print({name: len(entries) for name, entries in table.items()})


if __name__ == "__main__":
    main()
