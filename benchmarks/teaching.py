"""Learning curves of scripted annotators, on items that the taught model has not seen.

Deletions are made on news sentences in which the habit departs from the starter. Picks are made
among the inputs, and those of the top 20 paths that the guards let pass, of stories cut into
clusters of eight UCI headlines. `--tuning` uses other items than those that are reported.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path
from statistics import fmean
from typing import Any

from core.files import read_records
from core.fusion import Path as GraphPath
from core.fusion import TaughtFuser, WordGraph, candidates
from core.records import Label, Record
from core.records.record import convert
from core.scoring import kept_word_f1, rouge_n
from core.systems import LEARNERS, Model, Options, Recipe, runner_for
from core.systems.starters import starter_model
from core.text import Sentence
from core.training import Examples, Instance, train

from .annotators import DELETERS, PICKERS, Deleter, Picker, careless_mask
from .corpora import analyzer, argument_parser, load, print_table

SIZES = (5, 10, 20, 50)
_UNSEEN = 60
_CLUSTER_SIZE, _CLUSTERS_A_STORY = 8, 4
_FUSERS = ("reranker", "perceptron", "ssvm")

Curve = dict[int, tuple[float, ...]]
"""By the number of labels, from 0, the means of some measures."""


@cache
def examples() -> Examples:
    return Examples(analyzer())


def taught(learner: str, instances: Sequence[Instance]) -> Model | None:
    """As a page or a command trains it by default. Without labels, None stands for the starter."""
    recipe = Recipe().with_usual_start()
    return train(LEARNERS[learner], instances, examples(), recipe) if instances else None


def curve(
    learner: str, labelled: list[Instance], score: Any, sizes: Sequence[int], draws: int
) -> Curve:
    """`labelled` is given anew for each draw, as `score` is for each model."""
    found: Curve = {0: score(None)}
    for size in sizes:
        drawn = (
            random.Random(draw).sample(labelled, min(size, len(labelled))) for draw in range(draws)
        )
        found[size] = tuple(
            map(fmean, zip(*(score(taught(learner, one)) for one in drawn), strict=True))
        )
    return found


def _with_brackets(corpora: Path) -> list[Record]:
    """Google's sentences have none."""
    topics = read_records(corpora / "topics" / "multinews-dev.jsonl").records
    found = (one for topic in topics for one in convert(topic, "sentence"))
    words = ((one, one.item.sentences[0].words) for one in found)
    return [one for one, typed in words if "(" in typed[3:] and ")" in typed and len(typed) < 40]


@cache
def deletion_sentences(
    corpora: Path, tuning: bool
) -> list[tuple[Record, Sentence, dict[str, Sequence[int]]]]:
    starter, found = runner_for("compress"), []
    for record in [*load(corpora, "deletions/google-dev"), *_with_brackets(corpora)][tuning::2]:
        sentence = analyzer().sentence(record.item)
        result: Any = starter.answer(sentence, Options())
        gold = {"corpus": record.labels[0].keep} if record.labels else {}
        found.append((record, sentence, {"starter": result.keep} | gold))
    return found


def deletion_curve(
    who: Deleter, corpora: Path, tuning: bool, sizes: Sequence[int], draws: int
) -> Curve:
    """Kept-word F1 against the annotator, and the share of the habit's words treated alike."""
    rows = [row for row in deletion_sentences(corpora, tuning) if who.shows(*row[1:])]
    unseen, chance = rows[: min(_UNSEEN, len(rows) // 2)], random.Random(0)
    labelled = []
    for record, sentence, usual in rows[len(unseen) :]:
        slips = chance.random() < who.slips
        mask = careless_mask(sentence, chance) if slips else who.mask(sentence, usual)
        labelled.append(Instance(record, Label(id=record.item.id, annotator="script", keep=mask)))

    def score(model: Model | None) -> tuple[float, float]:
        runner, f1s, alike = runner_for("compress", model=model), [], []
        for _, sentence, usual in unseen:
            result: Any = runner.answer(sentence, Options())
            wanted = who.mask(sentence, usual)
            f1s.append(kept_word_f1(sentence, result.keep, wanted).f1)
            alike += [result.keep[at] == wanted[at] for at in who.habit(sentence)]
        return 100 * fmean(f1s), 100 * fmean(alike or [float("nan")])

    return curve("crf", labelled, score, sizes, draws)


@cache
def _clusters(corpora: Path, tuning: bool) -> list[tuple[Record, WordGraph, list[GraphPath]]]:
    found = []
    for story in load(corpora, "clusters/uci-headlines")[tuning::2]:
        item, last = story.item, min(len(story.item.sentences), _CLUSTER_SIZE * _CLUSTERS_A_STORY)
        for start in range(0, last - _CLUSTER_SIZE + 1, _CLUSTER_SIZE):
            documents = (item.sentences[start : start + _CLUSTER_SIZE],)
            part = replace(item, id=f"{item.id}:{start}", group=item.id, documents=documents)
            graph = examples().graph(part)
            choices = [GraphPath(graph, route, 0.0) for route in graph.routes]
            choices += [path for path in candidates(graph) if not path.refusal]
            found.append((Record(part), graph, choices))
    return found


def _pick(who: Picker, learner: str, graph: WordGraph, choices: list[GraphPath]) -> GraphPath:
    if who.likes is None:
        result: Any = runner_for("fuse", learner).answer(graph, Options())
        return GraphPath(graph, graph.nodes_at(result.positions), 0.0)
    starter: Any = starter_model(learner)
    cost = {path.nodes: path.cost for path in TaughtFuser(starter.parameters).ranked(graph)}
    costs = [cost.get(path.nodes, inf) for path in choices]
    return choices[who.pick([path.tokens for path in choices], graph.cluster.sentences, costs)]


def fusion_curve(
    who: Picker, learner: str, corpora: Path, tuning: bool, sizes: Sequence[int], draws: int
) -> Curve:
    """ROUGE-1 against what the annotator would pick, on stories that it has not labelled."""
    rows, chance = _clusters(corpora, tuning), random.Random(0)
    stories = list(dict.fromkeys(record.item.group for record, _, _ in rows))[::2]
    unseen, labelled = [], []
    for record, graph, choices in rows:
        path = _pick(who, learner, graph, choices)
        if record.item.group in stories:
            unseen.append((graph, path.text))
            continue
        path = chance.choice(choices) if chance.random() < who.slips else path
        labelled.append(
            Instance(
                record,
                Label(id=record.item.id, annotator="script", path=path.positions, text=path.text),
            )
        )

    def score(model: Model | None) -> tuple[float]:
        runner = runner_for("fuse", learner, model)
        texts = ((runner.answer(graph, Options()).text, wanted) for graph, wanted in unseen)
        return (100 * fmean(rouge_n(text, [wanted], 1).f1 for text, wanted in texts),)

    return curve(learner, labelled, score, sizes, draws)


def _rows(curves: dict[str, Curve], measure: int) -> Iterator[list[str]]:
    for name, found in curves.items():
        if found[0][measure] == found[0][measure]:
            yield [name, *(f"{point[measure]:.1f}" for point in found.values())]


def draw(path: Path, panels: dict[str, list[dict[int, float]]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.1), layout="constrained")
    for axes, (title, lines) in zip(
        figure.subplots(1, 2, sharey=True), panels.items(), strict=True
    ):
        sizes = list(lines[0])
        for line in lines:
            axes.plot(sizes, list(line.values()), color="#1f6a8a", alpha=0.22, linewidth=1)
        means = [fmean(line[size] for line in lines) for size in sizes]
        axes.plot(sizes, means, "o-", color="#1f6a8a", linewidth=2.5, label="Mean over habits")
        axes.set(xlabel="Labels", xticks=sizes, ylim=(0, 101))
        axes.set_title(title, fontsize=10, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--only", choices=("deletion", "fusion"))
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--draws", type=int, default=3, help="of labels, at each size")
    parser.add_argument("--figure", type=Path, help="also draw the curves, as a PNG")
    given = parser.parse_args()
    how = given.corpora, given.tuning, given.sizes, given.draws
    sizes = ["Starter", *map(str, given.sizes)]
    deletions, fusions = {}, {}
    if given.only != "fusion":
        deletions = {who.name: deletion_curve(who, *how) for who in DELETERS}
        print_table(["Habit's words treated alike, %", *sizes], _rows(deletions, 1))
        print_table(["Kept-word F1", *sizes], _rows(deletions, 0))
    for learner in _FUSERS if given.only != "deletion" else ():
        fusions[learner] = {who.name: fusion_curve(who, learner, *how) for who in PICKERS}
        print_table([f"ROUGE-1 of `{learner}`", *sizes], _rows(fusions[learner], 0))
    if given.figure:
        deleters = [
            deletions[who.name] for who in DELETERS if who.otherwise != "corpus" and not who.slips
        ]
        pickers = [fusions["reranker"][who.name] for who in PICKERS if who.likes and not who.slips]
        panels = {
            "Delete words: % of a habit's words treated as taught": [
                {n: one[n][1] for n in one} for one in deleters
            ],
            "Pick a sentence: ROUGE-1 against the annotator's pick": [
                {n: one[n][0] for n in one} for one in pickers
            ],
        }
        draw(given.figure, panels)


if __name__ == "__main__":
    main()
