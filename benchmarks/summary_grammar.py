"""A blind sheet of guided summaries, by default and as printed, for 40 topics; then its tally.

With --articles, a sheet of the default summaries of whole articles, from the half of Multi-News
that no price was set on.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from core.systems import Options, SummaryResult, runner_for

from .blind import Case, print_verdicts, write_sheet
from .corpora import analyzer, argument_parser
from .summary_quality import topics

_QUESTION = (
    "Is every sentence of each summary grammatical, and true to its source? "
    "The sources listed are the sentences that the summaries draw on."
)
_ARTICLE_QUESTION = (
    "Could an editor print each summary unchanged? It must open with the main event, name each "
    "person or thing before it refers to them, hold no boilerplate, caption or fragment, say no "
    "fact twice, and run in a sensible order. Only the start of each source is shown."
)
_WORDS_SHOWN = 120
_CORPORA = {"news": ("neus",), "reviews": ("fewsum-amazon", "fewsum-yelp")}
_TOPICS_A_CORPUS = 20
_OPTIONS = Options(words=50)


def cases(corpora: Path) -> Iterator[Case]:
    runners = {
        "guided": runner_for("summarize"),
        "paper preset": runner_for("summarize", preset="paper"),
    }
    for corpus, names in _CORPORA.items():
        for record in random.Random(0).sample(topics(corpora, names, "dev"), _TOPICS_A_CORPUS):
            topic = analyzer().topic(record.item)
            results = {
                name: cast(SummaryResult, runner.answer(topic, _OPTIONS))
                for name, runner in runners.items()
            }
            places = {
                (source.document, source.sentence)
                for result in results.values()
                for sentence in result.sentences
                for source in sentence.sources
            }
            sources = [
                topic.documents[number][position].text for number, position in sorted(places)
            ]
            yield Case(corpus, sources, {name: result.text for name, result in results.items()})


def article_sheet(corpora: Path) -> str:
    records, runner = topics(corpora, ("multinews",), "dev"), runner_for("summarize")
    lines = [_ARTICLE_QUESTION]
    for number, record in enumerate(records[len(records) // 2 :], start=1):
        topic = analyzer().topic(record.item)
        lines += [f"## {number}", f"**Summary:** {runner.answer(topic, Options(words=100)).text}"]
        for at, document in enumerate(topic.documents, start=1):
            words = " ".join(sentence.text for sentence in document).split()
            lines.append(f"> Source {at}: {' '.join(words[:_WORDS_SHOWN])}")
    return "\n\n".join(lines) + "\n"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path, help="for the sheet; tallied once it has verdicts")
    parser.add_argument("--articles", action="store_true")
    arguments = parser.parse_args()
    if arguments.articles:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        sheet = article_sheet(arguments.corpora)
        (arguments.folder / "articles.md").write_text(sheet, encoding="utf-8")
    elif (arguments.folder / "verdicts.json").exists():
        print_verdicts(arguments.folder)
    else:
        write_sheet(arguments.folder, _QUESTION, cases(arguments.corpora))


if __name__ == "__main__":
    main()
