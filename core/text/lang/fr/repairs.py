"""Slips of the French pipeline alone."""

from __future__ import annotations

import re
from dataclasses import replace

from ...values import Token
from ..language import Language, listed
from ..repairs import attach

_DAYS = listed("hier demain aujourd'hui")
_PARTS_OF_DAY = listed("matin midi après-midi soir")
_DAY_OF_MONTH = re.compile(r"1er|\d\d?")
_YEAR = re.compile(r"\d{4}")
_CLOCK = re.compile(r"\d\d?h(\d\d)?")
_BEFORE_QUE = listed("alors tandis")


def join_dates(tokens: list[Token], language: Language) -> None:
    """A date such as "mardi 8 novembre 2031" or "hier soir" is one phrase, and not several."""
    for index, token in enumerate(tokens):
        if _CLOCK.fullmatch(token.lower):
            tokens[index] = replace(token, entity_kind="time")
        if token.lower not in language.weekdays and token.lower not in _DAYS:
            continue
        day, month, year, *_ = (*(one.lower for one in tokens[index + 1 : index + 4]), "", "", "")
        is_dated = _DAY_OF_MONTH.fullmatch(day) and month in language.dates
        size = 2 + bool(_YEAR.fullmatch(year)) if is_dated else day in _PARTS_OF_DAY
        parts = range(index + 1, index + 1 + size)
        if not _is_under(tokens, index, parts):
            for at in parts:
                attach(tokens, at, index, "particle" if is_dated else "phrase")
                tokens[at] = replace(tokens[at], entity_kind="time")


def join_conjunctions(tokens: list[Token], language: Language) -> None:
    """In "à Lyon alors qu'il dormait", the conjunction opens the clause and is no part of Lyon."""
    for index, token in enumerate(tokens[:-1]):
        pair = range(index, index + 2)
        if token.lower not in _BEFORE_QUE or tokens[index + 1] not in language.plain_markers:
            continue
        verb = next((one.head for one in tokens[index:] if one.relation == "subject"), -1)
        if 0 <= token.head < index < verb and not _is_under(tokens, verb, pair):
            for at in pair:
                attach(tokens, at, verb, "marker")


def _is_under(tokens: list[Token], index: int, heads: range) -> bool:
    while index >= 0 and index not in heads:
        index = tokens[index].head
    return index >= 0
