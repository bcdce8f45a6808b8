"""Text to analysed values: the one place where case, stems, tags and parses are worked out."""

from __future__ import annotations

import hashlib
import json
import threading
from collections import OrderedDict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from ..progress import Progress
from .casing import restore_case
from .lang import Language, language_of
from .languages import fold, stemmer, stop_words
from .pipelines import Pipeline, find_pipeline, is_fetched
from .spacing import attachments, is_word
from .tagging import Tags, tag_sentences
from .values import Sentence, Token, Tokenized

if TYPE_CHECKING:
    from .tagging_worker import TaggingWorker

_SENTENCES_IN_MEMORY = 30_000
_SENTENCES_A_BATCH = 512


class AnalysisStore(Protocol):
    """A cache of JSON texts that outlives the process. It may forget anything at any time."""

    def get_many(self, keys: Collection[str]) -> Mapping[str, str]: ...

    def put_many(self, entries: Mapping[str, str]) -> None: ...


class SentenceAnalyzer:
    """Analyses sentences, tagging each distinct one once. Safe to share between threads.

    With `tagged=False`, or for a language without a pipeline, tokens get no tags.
    """

    def __init__(self, store: AnalysisStore | None = None, *, tagged: bool = True) -> None:
        self._store = store
        self._tagged = tagged
        self._pipelines: dict[tuple[str, bool], Pipeline | None] = {}
        self._memory: OrderedDict[str, list[Tags]] = OrderedDict()
        self._lock = threading.Lock()
        self.worker: TaggingWorker | None = None
        """A command may set it, and then keeps the analyser to one thread."""

    def __reduce__(self) -> tuple[object, ...]:
        """A copy in another process gets the tags that are in memory, and no store."""
        with self._lock:
            return partial(type(self), tagged=self._tagged), (), {"_memory": self._memory.copy()}

    def sentences(self, related: Sequence[Tokenized], language: str = "en") -> tuple[Sentence, ...]:
        """Analyse sentences on one subject, which tell one another their words' ordinary case."""
        cased = restore_case(related, language)
        pipeline = self._pipeline(language)
        tags = self._tags(pipeline, cased) if pipeline else [None] * len(related)
        return tuple(map(_build, related, cased, tags, [language] * len(related)))

    def tag_ahead(
        self,
        groups: Iterable[tuple[Sequence[Tokenized], str]],
        progress: Progress | None = None,
    ) -> None:
        """Tag groups of related sentences, each with its language, in batches: about three times
        faster than one by one. A worker is left to it, unless its `progress` is to be shown.
        """
        waiting: dict[Pipeline, list[tuple[str, ...]]] = {}
        for related, language in groups:
            if pipeline := self._pipeline(language):
                waiting.setdefault(pipeline, []).extend(restore_case(related, language))
        if self.worker:
            for pipeline, sentences in waiting.items():
                keys = [_key(pipeline, words) for words in sentences]
                self.worker.order(pipeline, _new(keys, sentences, self._known(keys)))
            if not progress:
                return
        total, done = sum(map(len, waiting.values())), 0
        for pipeline, sentences in waiting.items():
            for start in range(0, len(sentences), _SENTENCES_A_BATCH):
                done += len(self._tags(pipeline, sentences[start : start + _SENTENCES_A_BATCH]))
                if progress:
                    progress(done / total)

    def wait_for_worker(self) -> None:
        if self.worker:
            self._keep(self.worker.collect(self.worker.pending))

    def _pipeline(self, language: str) -> Pipeline | None:
        """Looked for once, and again if it is fetched meanwhile."""
        if not self._tagged:
            return None
        key = language, is_fetched(language)
        if key not in self._pipelines:
            self._pipelines[key] = find_pipeline(language)
        return self._pipelines[key]

    def _tags(self, pipeline: Pipeline, sentences: Sequence[tuple[str, ...]]) -> list[list[Tags]]:
        keys = [_key(pipeline, words) for words in sentences]
        found = self._known(keys)
        if new := _new(keys, sentences, found):
            if self.worker:
                self.worker.order(pipeline, new)
                made = self.worker.collect(new)
            else:
                made = dict(zip(new, tag_sentences(pipeline, [*new.values()]), strict=True))
            self._keep(made)
            found |= made
        return [found[key] for key in keys]

    def _known(self, keys: Collection[str]) -> dict[str, list[Tags]]:
        with self._lock:
            found = {key: self._memory[key] for key in keys if key in self._memory}
        if self._store is not None and (missing := set(keys) - found.keys()):
            for key, text in self._store.get_many(missing).items():
                found[key] = [Tags(*row) for row in json.loads(text)]
            self._remember(found)
        return found

    def _keep(self, made: Mapping[str, list[Tags]]) -> None:
        if self._store is not None and made:
            self._store.put_many({key: json.dumps(tags) for key, tags in made.items()})
        self._remember(made)

    def _remember(self, found: Mapping[str, list[Tags]]) -> None:
        with self._lock:
            self._memory.update(found)
            while len(self._memory) > _SENTENCES_IN_MEMORY:
                self._memory.popitem(last=False)


def untagged(sentence: Tokenized, language: str = "en") -> Sentence:
    """A sentence with stems and spacing but no tags, in the case in which it was typed."""
    return _build(sentence, sentence.words, None, language)


def _key(pipeline: Pipeline, words: Sequence[str]) -> str:
    version = language_of(pipeline.language).parser.tagging_version
    content = json.dumps([version, pipeline.version, words])
    return hashlib.sha256(content.encode()).hexdigest()[:32]


def _new(
    keys: Sequence[str], sentences: Sequence[tuple[str, ...]], known: Collection[str]
) -> dict[str, tuple[str, ...]]:
    pairs = zip(keys, sentences, strict=True)
    return {key: _capitalised(words) for key, words in pairs if key not in known}


def _capitalised(words: tuple[str, ...]) -> tuple[str, ...]:
    """Pipelines are trained on sentences that start with a capital."""
    return (words[0].capitalize() if words[0].islower() else words[0], *words[1:])


def _build(
    sentence: Tokenized, cased: Sequence[str], tags: Sequence[Tags] | None, language: str
) -> Sentence:
    stem, stops = stemmer(language), stop_words(language)
    tokens = []
    for index, attachment in enumerate(attachments(sentence, language)):
        text = sentence.words[index]
        lower = fold(text)
        # "US", "IT" and "WHO" are names, not the pronouns.
        is_stop = lower in stops and not (len(text) > 1 and cased[index].isupper())
        token = Token(
            text=text,
            cased=cased[index],
            lower=lower,
            stem=stem(lower),
            space=sentence.spaces[index],
            attachment=attachment,
            is_word=is_word(text, language),
            is_stop=is_stop,
            **(_tag_fields(tags[index], language_of(language)) if tags else {}),
        )
        tokens.append(token)
    if tags and tags[0].dep:
        for repair in language_of(language).repairs:
            repair(tokens, language_of(language))
    return Sentence(tuple(tokens), language)


def _tag_fields(tags: Tags, language: Language) -> dict[str, Any]:
    """The pipeline's own labels, and what they mean in the terms that all languages share."""
    relations = language.parser.relations
    relation = relations.get(f"{tags.dep}/{tags.pos}") or relations.get(tags.dep, "unknown")
    return tags._asdict() | {
        "relation": tags.dep and ("root" if tags.head < 0 else relation),
        "entity_kind": language.parser.entities.get(tags.entity, ""),
    }
