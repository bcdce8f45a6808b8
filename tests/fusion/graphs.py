"""Small graphs, and every path through them."""

import networkx as nx
import numpy as np

from core.fusion import END, START, WordGraph
from core.fusion.search.network import Network
from core.records import make_item


def random_network(random, size=8, density=0.35):
    """With cycles, dead ends, and runs of nodes that are not words."""
    edges = [
        (source, target)
        for source in range(size)
        for target in range(1, size)
        if source not in (target, END) and (source, target) != (START, END)
        if random.random() < density
    ]
    is_word = [node > END and random.random() < 0.7 for node in range(size)]
    is_verb = [word and random.random() < 0.3 for word in is_word]
    return Network(edges or [(START, 2)], is_word, is_verb)


def all_paths(network):
    graph = nx.DiGraph(network.edges)
    graph.add_nodes_from([START, END])
    return [tuple(path[1:-1]) for path in nx.all_simple_paths(graph, START, END)]


def cost_of(network, costs, nodes):
    return float(np.asarray(costs)[network.edges_of(nodes)].sum())


def graph_of(analyzer, *sentences, merging="filippova", **options):
    return WordGraph(analyzer.cluster(make_item("cluster", sentences, **options)), merging)
