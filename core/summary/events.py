"""Grouping a flat list of headlines by event.

Headlines are TF-IDF vectors. In each round every cluster joins its nearest neighbour if they are
alike enough, and the bar falls from round to round: the sub-cluster component algorithm of Monath
et al. (2021), "Scalable hierarchical agglomerative clustering".
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..progress import Progress
from ..text import Tokenized
from ..text.languages import fold, stemmer, stop_words

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from scipy.sparse import csr_array

_FIRST_BAR = 0.7
LAST_BAR = 0.2
"""The least cosine at which two clusters join. `benchmarks.grouping --tune` chose it."""
_ROUNDS = 20
_CLUSTERS_A_TERM = 50
_ROWS_A_BLOCK = 2000
# Thai, Lao, Burmese, Khmer, kana and Han: pairs of characters stand in for words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+")


def group_by_event(
    headlines: Sequence[Tokenized],
    language: str = "en",
    last_bar: float = LAST_BAR,
    progress: Progress | None = None,
) -> list[list[int]]:
    """A partition of the headlines' indices: large clusters first, and in each the most typical.

    The order of the input makes no difference. Time and memory grow in step with its length.
    """
    import numpy as np

    texts = [headline.text for headline in headlines]
    order = sorted(range(len(texts)), key=texts.__getitem__)
    terms = [_terms(headlines[index], language) for index in order]
    if not any(terms):
        return [[index] for index in order]
    vectors = _vectors(terms)
    clusters = np.arange(len(order))
    for done, bar in enumerate(np.geomspace(_FIRST_BAR, last_bar, _ROUNDS), start=1):
        clusters = _joined(_centroids(vectors, clusters), bar)[clusters]
        if progress:
            progress(done / _ROUNDS)
    members: dict[int, list[int]] = {}
    for row in np.argsort(-_typicality(vectors, clusters), kind="stable"):
        members.setdefault(clusters[row], []).append(order[row])
    return sorted(members.values(), key=lambda cluster: (-len(cluster), texts[cluster[0]]))


def _terms(headline: Tokenized, language: str) -> list[str]:
    stem, stops = stemmer(language), stop_words(language)
    words = (fold(part) for word in headline.words for part in _UNSPACED.sub("-", word).split("-"))
    terms = [stem(word) for word in words if word not in stops and any(map(str.isalnum, word))]
    for run in _UNSPACED.findall(headline.text):
        terms += [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
    return terms


def _vectors(terms: list[list[str]]) -> csr_array:
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import TfidfVectorizer

    return csr_array(TfidfVectorizer(analyzer=list, binary=True).fit_transform(terms))


def _sums(vectors: csr_array, clusters: NDArray[Any]) -> csr_array:
    import numpy as np
    from scipy.sparse import csr_array

    count = len(clusters)
    return csr_array((np.ones(count), (clusters, np.arange(count)))) @ vectors


def _centroids(vectors: csr_array, clusters: NDArray[Any]) -> csr_array:
    """Of length 1, so that the product of two is their cosine."""
    import numpy as np
    from scipy.sparse import diags_array

    sums = _sums(vectors, clusters)
    lengths = np.sqrt(sums.power(2).sum(axis=1)).clip(min=1)
    return diags_array(1 / lengths) @ sums


def _joined(centroids: csr_array, bar: float) -> NDArray[Any]:
    """Each cluster's new number, once all have joined their nearest neighbours above the bar."""
    import numpy as np
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    count = centroids.shape[0]
    index = _pruned_index(centroids)
    nearest = np.arange(count)
    for start in range(0, count, _ROWS_A_BLOCK):
        alike = (centroids[start : start + _ROWS_A_BLOCK] @ index).tocoo()
        close = (alike.data >= bar) & (alike.row + start != alike.col)
        rows, columns = alike.row[close] + start, alike.col[close]
        best_first = np.lexsort((columns, -alike.data[close], rows))
        joining, firsts = np.unique(rows[best_first], return_index=True)
        nearest[joining] = columns[best_first[firsts]]
    links = csr_array((np.ones(count), (np.arange(count), nearest)), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1])


def _pruned_index(centroids: csr_array) -> csr_array:
    """Terms by clusters, with only the clusters in which each term weighs most.

    Otherwise one common word would make the search for neighbours quadratic.
    """
    import numpy as np

    index = centroids.T.tocsr()
    for term in np.flatnonzero(np.diff(index.indptr) > _CLUSTERS_A_TERM):
        weights = index.data[index.indptr[term] : index.indptr[term + 1]]
        weights[np.argsort(-weights, kind="stable")[_CLUSTERS_A_TERM:]] = 0
    index.eliminate_zeros()
    return index


def _typicality(vectors: csr_array, clusters: NDArray[Any]) -> NDArray[Any]:
    """Each headline's summed cosine with the headlines of its cluster."""
    import numpy as np

    cells, sums = vectors.tocoo(), _sums(vectors, clusters)
    sums.sum_duplicates()  # Sorts each row, so that a look-up is a binary search.
    products = cells.data * sums[clusters[cells.row], cells.col]
    return np.bincount(cells.row, products, len(clusters))
