"""What a topic's text says about how likely each of its bigrams is to be in a summary."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import log

from ...compression import DocumentFrequencies
from ...compression.frequencies import Bigram
from ...features import LABEL, NUMBER, TEXT, Feature, Slot, Templates, flag, scale
from ...grammar.marks import quoted_positions
from ...grammar.standalone import cites_a_source, speaks_personally
from ...text import Sentence, Token, Topic
from ...text.lang import language_of

# With this share of sentences in the first or second person, a topic is wholly personal.
_PERSONAL_SHARE = 0.2
_CITING_SHARE, _CITING_SHARE_OF_ARTICLES = 0.08, 0.015
_ARTICLE_SENTENCES = 20
_FIRST_PERSON_SHARE, _FIRST_PERSON_SHARE_OF_ARTICLES = 0.06, 0.15
_LEAD_WORDS, _LEAD_SHARE = 15, 0.3
_LATEST = 3
_DEEPEST = 5

CONCEPT_TEMPLATES = Templates()
_plain, _add = CONCEPT_TEMPLATES.plain, CONCEPT_TEMPLATES.add

# Of a bigram in its topic.
BIAS = _plain("bias", "any word pair")
LOG_DOCUMENTS = _plain("log documents", "any word pair of a large topic")
LOG_FREQUENCY = _plain("log frequency", "word pairs that many documents share")
_LOG_MENTIONS = _plain("log mentions a document", "word pairs that a document repeats")
_SHAPES = Slot(
    words={
        "cc": "pairs of content words",
        "cs": "pairs of a content word and a stop word",
        "sc": "pairs of a stop word and a content word",
        "ss": "pairs of stop words",
    }
)
_SHAPE = _add("shape", "{}", _SHAPES)
_SHARED = _add("log frequency, shape", "{} that many documents share", _SHAPES)
_LEFT_SHARED = _add(
    "left log frequency, shape", "{} whose first word many documents share", _SHAPES
)
_RIGHT_SHARED = _add(
    "right log frequency, shape", "{} whose second word many documents share", _SHAPES
)
_BOTH_SHARED = _add("lower log frequency, shape", "{} whose words many documents share", _SHAPES)
_LEFT = _add("left", "word pairs that start with “{}”", TEXT)
_RIGHT = _add("right", "word pairs that end with “{}”", TEXT)
_PAIR = _add("pair", "the word pair “{}”", TEXT)

# Of one occurrence.
_POSITION = _add(
    "position",
    "word pairs in a document's {}",
    scale("first sentence", "second sentence", "third sentence", "later sentences"),
)
_SHARED_FIFTHS = _add(
    "shared fifths",
    "word pairs in sentences that share {} of their words with other documents",
    scale("few", "a fifth", "two fifths", "three fifths", "four fifths", "all"),
)
_PERSONAL = _add(
    "personal", "word pairs in {}", flag("impersonal sentences", "sentences with I or you")
)
_SIXES_BEFORE = _add(
    "sixes before",
    "word pairs {} words",
    scale("in a sentence's first 6", *(f"after a sentence's first {6 * n}" for n in range(1, 6))),
)
_QUOTED = _add("quoted", "word pairs {} quotes", flag("outside", "in"))
_BETWEEN = _add(
    "between", "word pairs with {} between", Slot(form="“{}”", exceptions={"": "nothing"})
)
_TAGS = _add("tags", "the sequence {} + {}", LABEL, LABEL)
_LEFT_RELATION = _add("left relation", "word pairs that start with a word in the role of {}", LABEL)
_RIGHT_RELATION = _add("right relation", "word pairs that end with a word in the role of {}", LABEL)
_NAME = replace(LABEL, form="a name of the kind {}", exceptions={"": "no name"})
_ENTITIES = _add(
    "entities",
    "word pairs that start in {} and end in {} {}",
    _NAME,
    _NAME,
    flag("", "(the same one)"),
)
_LINKED = _add(
    "linked",
    "word pairs {} {} with {}",
    flag("", "whose first word depends on the second"),
    flag("", "whose second word depends on the first"),
    flag("different heads", "one head"),
)
_DEPTH = _add("depth", "word pairs {} steps below the main verb", NUMBER)

_IN_PERSONAL_TOPICS = {
    one: _add(f"personal: {one}", f"in reviews and the like, {one.wording}", *one.slots)
    for one in list(CONCEPT_TEMPLATES)
}


@lru_cache(2**14)
def in_personal_topics(feature: Feature) -> Feature:
    """A feature's twin, whose weight counts as far as the topic's register is personal."""
    return Feature((_IN_PERSONAL_TOPICS[feature.template], *feature.facts))


def concept_features(
    topic: Topic, frequencies: DocumentFrequencies
) -> dict[Bigram, dict[Feature, float]]:
    """For each stemmed bigram: its counts, and the mean of what is true of its occurrences."""
    traits: defaultdict[Bigram, Counter[Feature]] = defaultdict(Counter)
    words: dict[Bigram, tuple[Token, Token]] = {}
    mentions: Counter[Bigram] = Counter()
    for sentence, (_, position) in zip(topic.sentences, topic.places, strict=True):
        for first, second, features in _occurrences(sentence, position, frequencies):
            bigram = first.stem, second.stem
            traits[bigram].update(features)
            mentions[bigram] += 1
            words.setdefault(bigram, (first, second))
    return {
        bigram: {one: count / mentions[bigram] for one, count in traits[bigram].items()}
        | _counts(*words[bigram], mentions[bigram], frequencies)
        for bigram in traits
    }


def personal_register(topic: Topic) -> float:
    """From 0 for reports to 1 for reviews and the like, whose summaries keep other things."""
    if _reports_speech(topic) or _has_news_leads(topic) or _only_addresses_readers(topic):
        return 0.0
    share = sum(map(speaks_personally, topic.sentences)) / len(topic.sentences)
    return min(share / _PERSONAL_SHARE, 1.0) ** 2


def _only_addresses_readers(topic: Topic) -> bool:
    """A site's notices say "you" in every line, but no "I"."""
    style = language_of(topic.language).style
    if style is None:
        return False
    own = sum(
        speaks_personally(one) and any(token.lower in style.first_person for token in one.tokens)
        for one in topic.sentences
    )
    share = _FIRST_PERSON_SHARE_OF_ARTICLES if _has_articles(topic) else _FIRST_PERSON_SHARE
    return own < share * len(topic.sentences)


def _has_news_leads(topic: Topic) -> bool:
    """A columnist says "I" too, but beside reports that open with what happened on which day."""
    times = language_of(topic.language).prose.news_times
    leads = sum(
        first.word_count >= _LEAD_WORDS
        and any(times.find(first.tokens))
        and any(token.entity_kind in ("person", "organisation") for token in first.tokens)
        and not speaks_personally(first)
        for first, *_ in filter(None, topic.documents)
    )
    return leads >= _LEAD_SHARE * len(topic.documents)


def _has_articles(topic: Topic) -> bool:
    return len(topic.documents) > 1 and max(map(len, topic.documents)) >= _ARTICLE_SENTENCES


def _reports_speech(topic: Topic) -> bool:
    """Articles say "I" and "you" too, in quotations and asides, but they cite their sources."""
    citing = sum(map(cites_a_source, topic.sentences))
    articles = _has_articles(topic)
    share = _CITING_SHARE_OF_ARTICLES if articles else _CITING_SHARE
    return citing > max(share * len(topic.sentences), 1 - articles)


def _counts(
    first: Token, second: Token, mentions: int, frequencies: DocumentFrequencies
) -> dict[Feature, float]:
    count = frequencies.bigrams[first.stem, second.stem]
    shape = "".join("s" if token.is_stop else "c" for token in (first, second))
    left, right = (log(frequencies.unigrams[token.stem]) for token in (first, second))
    return {
        BIAS: 1.0,
        LOG_DOCUMENTS: log(frequencies.documents),
        LOG_FREQUENCY: log(count),
        _LOG_MENTIONS: log(mentions / count),
        _SHAPE.of(shape): 1.0,
        _SHARED.of(shape): log(count),
        _LEFT_SHARED.of(shape): left,
        _RIGHT_SHARED.of(shape): right,
        _BOTH_SHARED.of(shape): min(left, right),
        _LEFT.of(first.stem): 1.0,
        _RIGHT.of(second.stem): 1.0,
        _PAIR.of(f"{first.stem} {second.stem}"): 1.0,
    }


def _occurrences(
    sentence: Sentence, position: int, frequencies: DocumentFrequencies
) -> Iterator[tuple[Token, Token, list[Feature]]]:
    tokens = sentence.tokens
    quoted = quoted_positions(sentence)
    shared = [frequencies.unigrams[token.stem] > 1 for token in tokens if token.is_content]
    of_sentence = [
        _POSITION.of(min(position, _LATEST)),
        _SHARED_FIFTHS.of(5 * sum(shared) // max(len(shared), 1)),
        _PERSONAL.of(speaks_personally(sentence)),
    ]
    words = [index for index, token in enumerate(tokens) if token.is_word]
    for number, (left, right) in enumerate(pairwise(words)):
        first, second = tokens[left], tokens[right]
        features = [
            *of_sentence,
            _SIXES_BEFORE.of(min(number // 6, 5)),
            _QUOTED.of(left in quoted),
            _BETWEEN.of(tokens[left + 1].lower if right > left + 1 else ""),
        ]
        if sentence.tagged:
            features += [
                _TAGS.of(first.tag, second.tag),
                _LEFT_RELATION.of(first.dep),
                _RIGHT_RELATION.of(second.dep),
                _ENTITIES.of(first.entity, second.entity, second.continues_entity),
                _LINKED.of(first.head == right, second.head == left, first.head == second.head),
                _DEPTH.of(min(sentence.depths[left], sentence.depths[right], _DEEPEST)),
            ]
        yield first, second, features
