"""Running a trained spaCy pipeline over tokens that are already fixed."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import WordpathError
from ..garbage import rare_collections
from .lang.codes import elides
from .marks import TYPEWRITER_QUOTES
from .pipelines import Pipeline
from .threads import one_thread

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Every browser tab is a thread of one server, and they share the pipeline.
_LOCK = threading.Lock()
_BATCH = 64
_PLAIN_MARKS = TYPEWRITER_QUOTES | {"---": "--"}


class Tags(NamedTuple):
    """What a pipeline says of a token: the last fields of `Token`, in their order."""

    tag: str
    pos: str
    lemma: str
    dep: str
    head: int
    entity: str
    continues_entity: bool


def tag_sentences(pipeline: Pipeline, sentences: Sequence[Sequence[str]]) -> list[list[Tags]]:
    """Tag and parse each sequence of tokens as one sentence.

    The pipeline sees the finer tokens that it was trained on ("white", "-", "hot"), and each of
    ours takes the tags of its piece that is highest in the tree.
    """
    with _LOCK:
        nlp = _load(pipeline)
        found: list[list[Tags]] = []
        for start in range(0, len(sentences), _BATCH):
            prepared = [_prepare(nlp, words) for words in sentences[start : start + _BATCH]]
            with one_thread():
                docs = _annotate(nlp, [doc for doc, _ in prepared])
            found += map(_project, docs, (owners for _, owners in prepared))
        return found


def _annotate(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """What `nlp.pipe` gives. The parser and the entity recogniser are stepped from here, since
    spaCy's own loop takes twice as long over the same moves.
    """
    for name, component in nlp.pipeline:
        parser: Any = component
        if not hasattr(parser, "transition_states") or parser.cfg["beam_width"] > 1:
            docs = list(nlp.pipe(docs, disable=[one for one in nlp.pipe_names if one != name]))
            continue
        states, model = parser.moves.init_batch(docs), parser.model.predict(docs)
        unfinished = states
        while unfinished := [state for state in unfinished if not state.is_final()]:
            parser.transition_states(unfinished, model.predict(unfinished))
        model.clear_memory()
        parser.set_annotations(docs, states)
    return docs


@cache
@rare_collections()
def _load(pipeline: Pipeline) -> Language:
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's matrix products give the same tags as BLIS's, in under half the time.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(pipeline.folder, exclude=["senter"])
    except (OSError, ValueError, ImportError) as error:
        raise WordpathError(
            f"The spaCy pipeline in {pipeline.folder} does not load ({error}). "
            "Delete or reinstall it."
        ) from error
    # The lemmatiser looks for each word in these, which are stored as lists of many thousands.
    if (lookups := getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None)) is not None:
        index = lookups.get_table("lemma_index", {})
        for part_of_speech, lemmas in list(index.items()):
            index[part_of_speech] = frozenset(lemmas)
    return nlp


def _prepare(nlp: Language, words: Sequence[str]) -> tuple[Doc, list[int]]:
    """A document of the pipeline's own tokens, and the index of our token for each."""
    from spacy.tokens import Doc

    pieces: list[str] = []
    spaces: list[bool] = []
    owners: list[int] = []
    may_elide = elides(nlp.lang or "")
    for index, word in enumerate(words):
        word = _PLAIN_MARKS.get(word, word)
        # On its own, the tokeniser would cut "l'" in two.
        elided = may_elide and word[-1] in "'’" and word[:-1].isalpha()
        whole = elided or word.isalpha() or len(word) > 100
        word = f"{word[:-1]}'" if elided else word
        cut = [word] if whole else [piece.text for piece in nlp.tokenizer(word)]
        pieces += cut
        spaces += [False] * (len(cut) - 1) + [not elided]
        owners += [index] * len(cut)
    starts: list[bool | int | None] = [True, *[False] * (len(pieces) - 1)]
    return Doc(nlp.vocab, words=pieces, spaces=spaces, sent_starts=starts), owners


def _project(doc: Doc, owners: list[int]) -> list[Tags]:
    depths = [sum(1 for _ in piece.ancestors) for piece in doc]
    highest: dict[int, int] = {}
    first: dict[int, int] = {}
    for index, owner in enumerate(owners):
        first.setdefault(owner, index)
        if owner not in highest or depths[index] < depths[highest[owner]]:
            highest[owner] = index
    root = owners[depths.index(0)]
    found = []
    for owner, index in highest.items():
        piece = doc[index]
        dep, head = piece.dep_, owners[piece.head.i]
        if not dep or owner == root:
            head = -1
        elif head == owner:
            # The parser may leave several roots; one tree is easier on everything downstream.
            dep, head = "dep", root
        continues = doc[first[owner]].ent_iob_ == "I"
        tags = piece.tag_ or piece.pos_, piece.pos_, piece.lemma_.lower()
        found.append(Tags(*tags, dep, head, piece.ent_type_, continues))
    return found
