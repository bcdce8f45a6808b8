"""Writing tokens back as text, the way a person would."""

from __future__ import annotations

from collections.abc import Sequence

from .marks import (
    BRACKETS,
    DOUBLE_QUOTES,
    QUOTES,
    SEPARATORS,
    STOPS,
    TYPEWRITER_QUOTES,
    is_clitic,
    takes_bare_apostrophe,
)
from .values import Token

_OPENING_BRACKET = {closer: opener for opener, closer in BRACKETS.items()} | {"»": "«"}
_DOUBLE_QUOTES = DOUBLE_QUOTES | {"„", "``", "''"}
_SINGLE_QUOTES = frozenset({"'", "‘", "’", "`"})
_MATCHING_QUOTE = {opener: QUOTES[opener][0] for opener in "\"'“‘„"}


def write(tokens: Sequence[Token]) -> str:
    """One sentence, in natural case and spacing, without the punctuation that splicing or
    deleting has stranded: half a pair of quotes or brackets, or a comma with nothing to separate.

    >>> write(untagged(tokenize(", and it (closed, today")).tokens)
    'And it closed, today'
    """
    return "".join(written_pieces(tokens))


def written_pieces(tokens: Sequence[Token]) -> list[str]:
    """What each token adds to `write(tokens)`, with the space before it; "" if it is left out."""
    forms = [TYPEWRITER_QUOTES.get(token.cased, token.cased) for token in tokens]
    if any(token.is_word for token in tokens):
        _pair_marks(tokens, forms)
        _drop_stranded_separators(tokens, forms)
        _capitalise(tokens, forms)
    return _spaced(tokens, forms)


def write_as_typed(tokens: Sequence[Token]) -> str:
    """Every token unchanged, spaced naturally: what an annotator kept, no more and no less."""
    return "".join(_spaced(tokens, [token.text for token in tokens]))


def _spaced(tokens: Sequence[Token], forms: list[str]) -> list[str]:
    pieces = []
    previous: Token | None = None
    for token, form in zip(tokens, forms, strict=True):
        apart = (
            previous is not None
            and previous.attachment not in ("right", "both")
            and token.attachment not in ("left", "both")
        )
        pieces.append(" " + form if form and apart else form)
        previous = token if form else previous
    return pieces


def _pair_marks(tokens: Sequence[Token], forms: list[str]) -> None:
    """Blank each quote or bracket that has no partner, or encloses no word."""
    opened: list[tuple[str, int]] = []
    for index, token in enumerate(tokens):
        family, opens = _family(token)
        if family is None:
            continue
        if opens:
            opened.append((family, index))
            continue
        if all(family != other for other, _ in opened):
            possessive = (
                family == "'" and index > 0 and takes_bare_apostrophe(tokens[index - 1].lower)
            )
            forms[index] = forms[index] if possessive else ""
            continue
        while opened[-1][0] != family:
            forms[opened.pop()[1]] = ""
        start = opened.pop()[1]
        if any(inner.is_word for inner in tokens[start:index]):
            forms[index] = _MATCHING_QUOTE.get(forms[start], forms[index])
        else:
            forms[start] = forms[index] = ""
    for _, index in opened:
        forms[index] = ""


def _family(token: Token) -> tuple[str | None, bool]:
    """The kind of pair that a token belongs to, and whether it opens one."""
    if token.text in "«»" and token.attachment in ("left", "right"):
        # German turns them round.
        return "«", token.attachment == "right"
    if token.text in _OPENING_BRACKET:
        return _OPENING_BRACKET[token.text], False
    if token.text in _OPENING_BRACKET.values():
        return token.text, True
    if token.text in _DOUBLE_QUOTES:
        return '"', token.attachment == "right"
    if token.text in _SINGLE_QUOTES:
        return "'", token.attachment == "right"
    return None, False


def _drop_stranded_separators(tokens: Sequence[Token], forms: list[str]) -> None:
    last_word = max(index for index, token in enumerate(tokens) if token.is_word)
    previous: int | None = None
    last_but_one = None
    for index, token in enumerate(tokens):
        form = forms[index]
        if not form:
            continue
        before = None if previous is None else forms[previous]
        opening = previous is None or _family(tokens[previous])[1]
        if form in SEPARATORS and token.attachment != "right":
            # The closing colon of ":smile:" is part of the word.
            wraps_word = index > 1 and tokens[index - 2].text == form and forms[index - 2] != ""
            trailing = index > last_word and not (wraps_word and form == ":")
            # An American comma stands inside the quotation mark.
            inside = before in ('"', "”") and form == last_but_one
            if opening or trailing or inside or before in SEPARATORS:
                forms[index] = ""
        elif form in STOPS:
            if previous is None or (form == "." and (before or "").endswith((".", "!", "?"))):
                forms[index] = ""
        elif form in _OPENING_BRACKET and previous is not None and before in SEPARATORS:
            if not _family(token)[1]:
                forms[previous] = ""
        elif opening and is_clitic(token) and token.text[0] in "'’":
            forms[index] = ""
        if forms[index]:
            previous, last_but_one = index, before


def _capitalise(tokens: Sequence[Token], forms: list[str]) -> None:
    first = next(index for index, token in enumerate(tokens) if token.is_word)
    form = forms[first]
    # "iPhone" keeps its case, as do an address and the inside of "<a>" or ":smile:".
    inside_mark = (
        first > 0
        and forms[first - 1] != ""
        and tokens[first - 1].attachment in ("right", "both")
        and _family(tokens[first - 1])[0] is None
        and forms[first - 1] not in "¿¡"
    )
    if form.partition("-")[0].islower() and not inside_mark and not {"@", ":"} & set(form):
        forms[first] = form[0].title() + form[1:]
