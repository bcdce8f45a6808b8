"""Restoring ordinary case to Title Case, ALL CAPS and lower-case text, before it is tagged.

The best witness is the same word in a related sentence that is in ordinary case. Failing that,
a language may have a lexicon (see scripts/build_case_lexicon.py).
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from .lang import base_language, language_of
from .lang.language import Spelling
from .languages import fold, stop_words
from .marks import DASHES, STOPS
from .values import Tokenized

Style = Literal["ordinary", "title", "upper", "lower"]
_STARTS_A_CLAUSE = STOPS | DASHES | {":", "|", '"', "“", "‘", "'", "``"}


@dataclass(frozen=True)
class _Lexicon:
    common: frozenset[str]
    """Words that are usually written in lower case."""
    names: dict[str, str]
    """The usual spelling of words that are not, by their lower case."""
    name_pairs: frozenset[str]
    """Two words that are capitalised when they stand together, such as "white house"."""
    small: frozenset[str]
    """Those that Title Case leaves in lower case."""
    spelling: Spelling


@cache
def _lexicon(language: str) -> _Lexicon:
    spelling = language_of(language).spelling
    small = spelling.small_in_title_case or stop_words(language)
    if spelling.case_table is None:
        return _Lexicon(stop_words(language), {}, frozenset(), small, spelling)
    table = spelling.case_table()
    return _Lexicon(
        frozenset(table["common"]),
        {fold(name): name for name in table["names"]},
        frozenset(table["name_pairs"]),
        small,
        spelling,
    )


def restore_case(sentences: Sequence[Tokenized], language: str = "en") -> list[tuple[str, ...]]:
    """Each word of related sentences as it would stand in the middle of an ordinary sentence."""
    lexicon = _lexicon(base_language(language))
    styles = [_case_style(sentence.words, lexicon) for sentence in sentences]
    witnesses, pairs = _witnesses(sentences, styles, lexicon.common)
    lexicon = replace(lexicon, name_pairs=lexicon.name_pairs | pairs)
    return [
        tuple(
            _restore(sentence.words, index, style, witnesses, lexicon)
            for index in range(len(sentence))
        )
        for sentence, style in zip(sentences, styles, strict=True)
    ]


def _case_style(words: Sequence[str], lexicon: _Lexicon) -> Style:
    lettered = [word for word in words if word[0].isalpha() and word.upper() != word.lower()]
    if all(word.islower() for word in lettered):
        return "lower"
    if len(lettered) > 1 and all(word.isupper() for word in lettered):
        return "upper"
    if lexicon.spelling.capitalised_nouns:
        return "ordinary"
    # Title Case leaves only short function words in lower case; names alone do not make it.
    inner = lettered[1:]
    small = sum(word.islower() and (len(word) > 4 or word not in lexicon.small) for word in inner)
    raised = sum(word[0].isupper() and fold(word) in lexicon.common for word in inner)
    capitals = sum(word[0].isupper() for word in inner)
    # Nor do long names make a headline of a sentence with a full stop.
    if words[-1] == "." and (small or 2 * capitals <= len(inner)):
        return "ordinary"
    if (small == 0 and (raised or capitals > 3)) or raised >= 4 * small > 0:
        return "title"
    return "ordinary"


def _is_initial(words: Sequence[str], index: int) -> bool:
    """Whether a capital here may be owed to the position alone."""
    return index == 0 or words[index - 1] in _STARTS_A_CLAUSE or _is_first_word(words, index)


def _is_first_word(words: Sequence[str], index: int) -> bool:
    return not any(any(map(str.isalnum, words[before])) for before in range(index))


def _witnesses(
    sentences: Sequence[Tokenized], styles: Sequence[Style], common: frozenset[str]
) -> tuple[dict[str, str], set[str]]:
    """Where writers had a free choice: each word's commonest spelling, and the two-word names."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    pairs: set[str] = set()
    for sentence, style in zip(sentences, styles, strict=True):
        words = sentence.words
        for index, word in enumerate(words):
            key = fold(word)
            if style == "ordinary" and not _is_initial(words, index):
                names = _name_pairs(words, index, common)
                pairs |= names
                # "Quillstone Bank" says nothing of any other bank.
                if not (names and key in common):
                    spellings[key][word] += 2
            elif style in ("ordinary", "title") and _is_distinctive(word):
                spellings[key][word] += 1
    return {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}, pairs


def _name_pairs(words: Sequence[str], index: int, common: frozenset[str]) -> set[str]:
    """The pairs that a capitalised word makes with its capitalised neighbours."""
    return {
        fold(f"{words[first]} {words[first + 1]}")
        for first in (index - 1, index)
        if 0 <= first < len(words) - 1
        and words[first][0].isupper()
        and words[first + 1][0].isupper()
        and not (_is_initial(words, first) and fold(words[first]) in common)
    }


def _restore(
    words: Sequence[str], index: int, style: Style, witnesses: dict[str, str], lexicon: _Lexicon
) -> str:
    word = words[index]
    key = fold(word)
    if style == "lower":
        if key in lexicon.spelling.capitalised_pronouns:
            return word.capitalize()
        return word if key in lexicon.common else witnesses.get(key, word)
    if style == "ordinary" and not _is_first_word(words, index):
        return word
    if style != "upper" and (word.islower() or _is_distinctive(word)):
        return word
    if not word[0].isalpha() and style != "upper":
        return word
    if style == "title" and index > 1 and _ends_sentence(words[index - 2 : index]):
        return word
    if _is_in_name(words, index, lexicon):
        return witnesses.get(key, word.capitalize()) if style == "upper" else word
    if style == "upper" and (key in witnesses or word in lexicon.spelling.names_spelt_like_words):
        return witnesses.get(key, word)
    if key in witnesses and key not in lexicon.small and not _is_distinctive(witnesses[key]):
        return witnesses[key]
    if style == "ordinary" and _starts_name(words, index, lexicon):
        return word
    if key in lexicon.common:
        return word.lower()
    parts = [_restore_part(part, style, witnesses, lexicon) for part in word.split("-")]
    return "-".join(parts)


def _ends_sentence(pair: Sequence[str]) -> bool:
    return pair[1] in STOPS or (pair[0] in STOPS and not pair[1][0].isalnum())


def _is_distinctive(word: str) -> bool:
    """Whether it has capitals that no headline style would give it, as in "NASA" or "iPhone"."""
    return "-" not in word and word[1:] != word[1:].lower()


def _is_in_name(words: Sequence[str], index: int, lexicon: _Lexicon) -> bool:
    key = fold(words[index])
    before = fold(words[index - 1]) if index else ""
    after = fold(words[index + 1]) if index + 1 < len(words) else ""
    if (is_month := lexicon.spelling.is_month) and is_month(before, key, after):
        return True
    return bool({f"{before} {key}", f"{key} {after}"} & lexicon.name_pairs)


def _starts_name(words: Sequence[str], index: int, lexicon: _Lexicon) -> bool:
    """In ordinary case, "Grand" before "Forks" is more likely a name's first word than not."""
    after = words[index + 1] if index + 1 < len(words) else ""
    return (
        after[:1].isupper()
        and fold(after) in lexicon.common
        and fold(words[index]) not in lexicon.small
    )


def _restore_part(part: str, style: Style, witnesses: dict[str, str], lexicon: _Lexicon) -> str:
    key = fold(part)
    if style != "upper" and (part.islower() or _is_distinctive(part)):
        return part
    if key in lexicon.common and witnesses.get(key, key).islower():
        return part.lower()
    if style != "upper":
        return part
    if key in witnesses or key in lexicon.names:
        return witnesses.get(key) or lexicon.names[key]
    # A short or dotted unknown word in capitals is most likely an abbreviation.
    if any(map(str.isdigit, part)):
        return part.lower() if not part[0].isalpha() else part
    return part.capitalize() if len(part) > 3 and "." not in part else part
