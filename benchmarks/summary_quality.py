"""ROUGE of every summariser, beside sumy's, on the `dev` topics. Needs requirements-benchmarks.txt.

Lead and sumy fill the budget and are cut off at it, which favours them under recall.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import Any

from core.records import Record
from core.scoring import Interval, mean_interval, paired_difference, rouge
from core.systems import Options, Runner, runner_for, systems_for
from core.text import Sentence, Topic, tokenize, untagged, write_as_typed
from core.text.languages import stemmer, stop_words

from .corpora import analyzer, argument_parser, load, print_table

Summariser = Callable[[Topic, int], str]

_CORPORA = {
    "Opinosis": (("opinosis",), 25),
    "NeuS": (("neus",), 50),
    "FewSum": (("fewsum-amazon", "fewsum-yelp"), 50),
    "Multi-News": (("multinews",), 100),
}
_SUMY = ("LexRank", "TextRank", "SumBasic")


def topics(
    corpora: Path, names: Sequence[str], split: str, limit: int | None = None
) -> list[Record]:
    return [record for name in names for record in load(corpora, f"topics/{name}-{split}", limit)]


class _OurWords:
    """A tokenizer for sumy, so that it works on the same sentences and words as we do."""

    def __init__(self, sentence: Sentence) -> None:
        self._words = tuple(token.lower for token in sentence.tokens if token.is_word)

    def to_words(self, text: str) -> tuple[str, ...]:
        return self._words


def sumy_summary(name: str, topic: Topic, words: int) -> str:
    """Its best sentences until the budget is full, the last cut off."""
    from sumy.models import dom
    from sumy.summarizers import lex_rank, sum_basic, text_rank

    classes = lex_rank.LexRankSummarizer, text_rank.TextRankSummarizer, sum_basic.SumBasicSummarizer
    summarizer = classes[_SUMY.index(name)](stemmer(topic.language))
    summarizer.stop_words = stop_words(topic.language)
    ours = {sentence.text: sentence for sentence in topic.sentences}
    theirs = [dom.Sentence(one.text, _OurWords(one)) for one in topic.sentences]
    ranked: list[Any] = []

    def note_ranking(best_first: list[Any]) -> list[Any]:
        """sumy takes a function for a count, and returns its choice in the document's order."""
        ranked.extend(best_first)
        return best_first

    summarizer(dom.ObjectDocumentModel([dom.Paragraph(theirs)]), note_ranking)
    texts = dict.fromkeys(str(info.sentence) for info in ranked)
    tokens = [token for text in texts for token in ours[text].tokens]
    so_far = accumulate(int(token.is_word) for token in tokens)
    return write_as_typed(tokens[: sum(count <= words for count in so_far)])


def _ours(runner: Runner, topic: Topic, words: int) -> str:
    return runner.answer(topic, Options(words=words)).text


def _percent(interval: Interval, sign: str = "") -> str:
    mean, low, high = (100 * value for value in (interval.mean, interval.low, interval.high))
    return f"{mean:{sign}.1f} ({low:{sign}.1f} to {high:{sign}.1f})"


def report(title: str, records: list[Record], words: int, systems: dict[str, Summariser]) -> None:
    analysed = [analyzer().topic(record.item) for record in records]
    groups = [record.item.group for record in records]
    recalls, others = {}, {}
    for name, summarise in systems.items():
        started = time.process_time()
        texts = [summarise(topic, words) for topic in analysed]
        seconds = (time.process_time() - started) / len(texts)
        scores = [
            rouge(text, one.item.references) for text, one in zip(texts, records, strict=True)
        ]
        recalls[name] = [score.rouge_2.recall for score in scores]
        others[name] = (
            f"{100 * fmean(score.rouge_1.recall for score in scores):.1f}",
            f"{100 * fmean(score.rouge_su4.recall for score in scores):.1f}",
            f"{fmean(untagged(tokenize(text)).word_count for text in texts):.0f}",
            f"{seconds:.2f}",
        )
    peer = max(("lead", *(f"sumy {name}" for name in _SUMY)), key=lambda one: fmean(recalls[one]))
    print(f"## {title}: {len(records)} topics, {words} words\n")
    print_table(
        ("System", "ROUGE-2 recall", f"Against {peer}", "ROUGE-1", "ROUGE-SU4", "Words", "CPU s"),
        [
            (
                name,
                _percent(mean_interval(recalls[name], groups)),
                _percent(paired_difference(recalls[name], recalls[peer], groups), "+"),
                *others[name],
            )
            for name in systems
        ],
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=_CORPORA, action="append", help="default: all")
    arguments = parser.parse_args()
    runners = {name: runner_for("summarize", name) for name in systems_for("summarize")}
    runners["guided, paper preset"] = runner_for("summarize", preset="paper")
    systems: dict[str, Summariser] = {name: partial(_ours, one) for name, one in runners.items()}
    systems |= {f"sumy {name}": partial(sumy_summary, name) for name in _SUMY}
    for title in arguments.only or _CORPORA:
        names, words = _CORPORA[title]
        records = topics(arguments.corpora, names, "dev")
        # The prices of a story were set on the first half of Multi-News.
        report(title, records[len(records) // 2 * (title == "Multi-News") :], words, systems)


if __name__ == "__main__":
    main()
