"""Compression in German, French and Spanish: with no labels, and after twenty that show a habit.

news_sentences.tsv has sentences written for this project, each with the words that must stay
(model-labelled). The rules were made on the first 35 of each language, and not on the last 10.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from core.compression import CrfExample, CrfModel, best_compressions, teach_crf
from core.records import Analyzer, make_item
from core.systems.starters import starter_model
from core.text import Sentence, count_words
from core.text.lang import language_of

from .corpora import analyzer, print_table

LANGUAGES = ("de", "fr", "es")
SEEN = 35
LABELS = 20
Case = tuple[Sentence, set[str]]
Habit = Callable[[Sentence], tuple[int, ...]]


def cases(language: str, analyzer: Analyzer) -> list[Case]:
    text = Path(__file__).with_name("news_sentences.tsv").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in text.splitlines())
    return [
        (analyzer.sentence(make_item("sentence", [text], language=code)), {*core.lower().split()})
        for code, text, core in rows
        if code == language
    ]


def starter() -> CrfModel:
    model = starter_model("crf")
    assert model is not None
    crf: CrfModel = model.parameters
    return crf


def untaught(found: Sequence[Case]) -> tuple[float, int]:
    """The share of words dropped, and how many sentences keep all that must stay."""
    kept = [one.kept(best_compressions(one, starter())[0].keep) for one, _ in found]
    dropped = 1 - sum(map(count_words, kept)) / sum(one.word_count for one, _ in found)
    pairs = zip(kept, found, strict=True)
    return dropped, sum(core <= {one.lower for one in tokens} for tokens, (_, core) in pairs)


def without_adjectives(sentence: Sentence) -> tuple[int, ...]:
    """And with all else, which the starter would not keep."""
    gone = {
        member
        for index, token in enumerate(sentence.tokens)
        if token.relation == "adjective"
        for member in sentence.subtree(index)
    }
    return tuple(int(index not in gone) for index in range(len(sentence)))


def without_articles(sentence: Sentence) -> tuple[int, ...]:
    articles = language_of(sentence.language).articles
    return tuple(int(one.pos != "DET" or one.lower not in articles) for one in sentence.tokens)


def taught(found: Sequence[Case], habit: Habit) -> tuple[float, float]:
    """The share of unseen words that are treated as the habit has it, before and after."""
    sentences = [sentence for sentence, _ in found]
    model = teach_crf([CrfExample(one, habit(one)) for one in sentences[:LABELS]], starter())

    def agreement(crf: CrfModel) -> float:
        return fmean(
            ours == theirs
            for one in sentences[LABELS:]
            for token, ours, theirs in zip(
                one.tokens, best_compressions(one, crf)[0].keep, habit(one), strict=True
            )
            if token.is_word
        )

    return agreement(starter()), agreement(model)


def main() -> None:
    rows = []
    for language in LANGUAGES:
        found = cases(language, analyzer())
        parts = [(*untaught(part), len(part)) for part in (found[:SEEN], found[SEEN:])]
        habits = [taught(found, habit) for habit in (without_adjectives, without_articles)]
        rows.append(
            [
                language_of(language).name,
                *(f"{dropped:.0%}, {whole} of {count}" for dropped, whole, count in parts),
                *(f"{before:.0%} → {after:.0%}" for before, after in habits),
            ]
        )
    header = "Dropped, and core kept", "The same, unseen", "No adjectives", "No articles"
    print_table(("Language", *header), rows)


if __name__ == "__main__":
    main()
