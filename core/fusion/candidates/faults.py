"""What is wrong with a path as a sentence, whatever its words are worth.

Overlap with a reference cannot see grammar, so these prices are fixed and not learned. They are in
the units of that overlap: 0.01 is about one point of ROUGE.
"""

from __future__ import annotations

from ...grammar.standalone import leads_on, points_back
from ...text.marks import ELLIPSES
from ..graph.word_graph import WordGraph
from ..search.network import Nodes
from .shortened import shortened_inputs
from .splices import sound_paths

PRICES = {
    "a splice may break the grammar": 0.07,
    "a word comes twice": 0.05,
    "no verb": 0.02,
    "cut off": 0.1,
    "a question": 0.02,
    "starts with a conjunction or pronoun": 0.015,
}


def is_sound(graph: WordGraph, nodes: Nodes) -> bool:
    """Whether a path is cut and joined only where the rules of good form allow."""
    return sound_paths(graph).holds(nodes) or nodes in shortened_inputs(graph)


def faults(graph: WordGraph, nodes: Nodes) -> list[str]:
    """Keys of `PRICES`."""
    tokens = [token for node in nodes if (token := graph.nodes[node].token)]
    words = [token for token in tokens if token.is_word] or tokens
    content = [token.stem for token in tokens if token.is_content]
    language = graph.cluster.language
    as_typed = nodes in graph.routes
    found = {
        "a splice may break the grammar": not as_typed and not is_sound(graph, nodes),
        "a word comes twice": not as_typed and len(set(content)) < len(content),
        "no verb": graph.tagged and not any(token.is_verb for token in tokens),
        "cut off": tokens[-1].text in ELLIPSES or leads_on(words[-1], language),
        "a question": tokens[-1].text == "?",
        "starts with a conjunction or pronoun": points_back(words[0], language),
    }
    return [fault for fault, present in found.items() if present]


def price_of_faults(graph: WordGraph, nodes: Nodes) -> float:
    return sum(PRICES[fault] for fault in faults(graph, nodes))
