"""Porter's (1980) stemmer for English, with his three later changes.

`porter_stem` gives what NLTK's gives in the mode MARTIN_EXTENSIONS, and a test holds it to that:
stored models name their features by these stems. Importing NLTK would add seconds to every command
and to the first page, since it loads SciPy's statistics and scikit-learn.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

# Within a step, only the first suffix that fits is tried.
_PLURALS = {"sses": "ss", "ies": "i", "ss": "ss", "s": ""}
_DOUBLE_SUFFIXES = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_SUFFIXES = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_LAST_SUFFIXES = dict.fromkeys((
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ion", "ou",
    "ism", "ate", "iti", "ous", "ive", "ize",
), "")  # fmt: skip
_ROUGE_LAST_SUFFIXES = (
    {suffix: "" for suffix in _LAST_SUFFIXES if suffix not in ("ment", "ent", "ion")},
    {"ment": ""},
    {"ent": "", "ion": ""},
)


def porter_stem(word: str) -> str:
    """The stem, in lower case.

    >>> porter_stem("Relational"), porter_stem("hopping")
    ('relat', 'hop')
    """
    return _stem(word, [_LAST_SUFFIXES])


def rouge_stem(word: str) -> str:
    """The stem as ROUGE-1.5.5 makes it, whose step 4 has three passes where Porter's has one.

    >>> porter_stem("professional"), rouge_stem("professional")
    ('profession', 'profess')
    """
    return _stem(word, _ROUGE_LAST_SUFFIXES)


def _stem(word: str, step_4: Sequence[Mapping[str, str]]) -> str:
    if len(word) <= 2:
        return word.lower()
    word = _without_participle(_replaced(word.lower(), _PLURALS, 0))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replaced(_replaced(word, _DOUBLE_SUFFIXES, 1), _SUFFIXES, 1)
    for suffixes in step_4:
        if not word.endswith("ion") or word.endswith(("sion", "tion")):
            word = _replaced(word, suffixes, 2)
    if word.endswith("e") and _measure(word[:-1]) > _ends_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def _replaced(word: str, endings: Mapping[str, str], least_measure: int) -> str:
    for suffix, ending in endings.items():
        if word.endswith(suffix):
            stem = word.removesuffix(suffix)
            return stem + ending if _measure(stem) >= least_measure else word
    return word


def _without_participle(word: str) -> str:
    if word.endswith("eed"):
        return _replaced(word, {"eed": "ee"}, 1)
    stem = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem[-2:-1] == stem[-1] and _shape(stem)[-1] == "c":
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _measure(stem) == 1 and _ends_short(stem) else stem


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, "y" is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(stem: str) -> int:
    return _shape(stem).count("vc")


def _ends_short(stem: str) -> bool:
    return _shape(stem).endswith("cvc") and stem[-1] not in "wxy"
