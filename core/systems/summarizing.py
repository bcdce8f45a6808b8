"""The systems that summarise a topic."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..errors import WordpathError
from ..summary import DEFAULT_WORDS, PAPER_SUMMARY_SETTINGS, GuidedModel, Summary, guided_summary
from ..text import Topic
from .notes import joined, unseen_note
from .results import Options, SummaryResult


def baseline(
    method: Callable[[Topic, int], Summary],
) -> Callable[[Topic, None, Options], SummaryResult]:
    def run(topic: Topic, _: None, options: Options) -> SummaryResult:
        words = options.words or DEFAULT_WORDS
        return _result(method(topic, words), words)

    return run


def guided(topic: Topic, model: GuidedModel, options: Options) -> SummaryResult:
    words = options.words or DEFAULT_WORDS
    settings = PAPER_SUMMARY_SETTINGS if options.preset == "paper" else model.settings
    if options.fused:
        if not settings.readable:
            raise WordpathError(
                "The paper's pipeline has no fused sentences. Leave one of them out."
            )
        settings = replace(settings, fused=True)
    result = _result(guided_summary(topic, model, words, settings), words)
    unseen = unseen_note(topic.sentences[0]) * settings.readable
    return replace(result, note=joined(result.note, unseen))


def _result(summary: Summary, words: int) -> SummaryResult:
    too_short = f"No sentence fits in {words} word{'s' * (words != 1)}. Allow more words."
    return SummaryResult(
        text=summary.text,
        alternatives=[],
        exact=summary.exact,
        note="" if summary.sentences else too_short,
        refusal=next((one.refusal for one in summary.sentences if one.refusal), ""),
        sentences=summary.sentences,
    )
