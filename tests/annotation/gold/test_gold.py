import json
import random
from itertools import permutations

import pytest

from core.annotation.gold.review import review_labels
from core.annotation.gold.rules import choose_gold
from core.annotation.gold.workspace_gold import adjudicate, count_gold, read_gold
from core.annotation.importing import import_records
from core.cli import main
from core.errors import WordpathError
from core.files import read_bytes
from core.records import Label, Record, make_item
from core.training import instances_in
from core.training.gold import gold_instances
from core.workspace import Workspace
from tests.files.exporting import export_lines

SENTENCE = make_item("sentence", ["a b c d"], id="s")
CLUSTER = make_item(
    "cluster", ["Rain shuts roads today", "RAIN SHUTS ROADS."], id="c", references=["Rain shuts"]
)


def masks(*given, **fields):
    return [
        Label(id=f"{at}", annotator=f"n{at}", keep=tuple(map(int, mask)), **fields)
        for at, mask in enumerate(given)
    ]


def pick(name, sentence, length):
    return Label(id=name, annotator=name, path=tuple((sentence, at) for at in range(length)))


def none(name, **fields):
    return Label(id=name, annotator=name, outcome="none", **fields)


def store(workspace, item, labels):
    import_records(workspace, [Record(item, tuple(labels))], "news")
    return workspace.items.all(item.kind)[-1].key


@pytest.mark.parametrize(
    ("given", "rule", "expected", "origin"),
    [
        (["1110", "0110", "1100"], "shortest", "0110", "person"),
        (["1110", "0110", "1100"], None, "1110", "person"),
        (["1110", "0110"], None, "0110", "person"),
        (["1110", "1000"], None, "1110", "person"),
        (["1110", "0110", "1100"], "majority", "1110", "person"),
        (["1101", "0110", "1010"], "majority", "1110", "derived"),
        (["1100", "0110"], "majority", "1110", "derived"),
        (["1000", "0100", "0011"], "majority", "1000", "person"),
    ],
)
def test_the_gold_mask_does_not_depend_on_the_order_of_saving(given, rule, expected, origin):
    (gold,) = {choose_gold(SENTENCE, order, rule) for order in permutations(masks(*given))}
    assert ("".join(map(str, gold.keep)), gold.origin) == (expected, origin)


@pytest.mark.parametrize("seed", range(20))
def test_one_careless_answer_never_beats_two_careful_ones(seed):
    draw, item = random.Random(seed), make_item("sentence", ["a b c d e f g h i j k l ."])

    def mask(words):
        kept = draw.sample(range(12), words)
        return "".join(str(int(at in kept)) for at in range(12)) + "1"

    one, other = mask(draw.randint(4, 12)), mask(draw.randint(4, 12))
    for careful, careless in (([one, other], mask(2)), ([one, one], mask(draw.randint(0, 12)))):
        for order in permutations([*careful, careless]):
            assert "".join(map(str, choose_gold(item, masks(*order)).keep)) in careful


def test_nor_does_a_careless_path_that_both_careful_ones_hold():
    item = make_item("cluster", ["Rain shuts all main roads", "Rain shuts two small schools"])
    for order in permutations([pick("a", 0, 2), pick("b", 0, 5), pick("c", 1, 5)]):
        assert choose_gold(item, order).annotator == "b"


def test_a_workspace_and_a_file_both_withstand_one_and_offer_the_papers_rule(workspace):
    keep = [[1, 1, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1], [1, 1, 1, 1, 1, 0]]
    records = read_bytes(
        json.dumps({"tokens": [*"abcdef"], "keep": keep}).encode(), "a.json"
    ).records
    import_records(workspace, records, "news")
    for instances in (instances_in(records, "sentence"), gold_instances(workspace, "sentence")):
        assert instances[0].label.text == "a b c e f"
    workspace.labels.set_rule("sentence", "shortest")
    assert gold_instances(workspace, "sentence")[0].label.text == "a b"
    with pytest.raises(WordpathError, match="shortest, majority"):
        workspace.labels.set_rule("cluster", "consensus")


def test_a_model_does_not_move_peoples_agreement(workspace):
    model = Label(id="m", annotator="m", keep=(0, 0, 1, 1), origin="model")
    key = store(workspace, SENTENCE, [*masks("1100"), model])
    assert review_labels(workspace, "sentence").agreement["f1"] == 0
    workspace.labels.add(key, masks("1100", "1100")[1])
    figures = review_labels(workspace, "sentence").agreement
    assert (figures["alpha"], figures["f1"], len(figures["pairs"])) == (1, 1, 3)
    assert {row["annotator"]: row["f1"] for row in figures["annotators"]} == {
        "m": 0,
        "n0": 1,
        "n1": 1,
    }


def test_two_spellings_of_a_path_are_one_choice():
    labels = [pick("a", 0, 2), pick("b", 0, 3), pick("c", 1, 4)]
    for order in permutations(labels):
        assert choose_gold(CLUSTER, order).annotator == "b"
        assert choose_gold(CLUSTER, order, "shortest").annotator == "a"


def test_a_majority_for_none_gives_no_gold_and_people_outrank_models():
    answer = pick("a", 0, 2)
    assert choose_gold(CLUSTER, [answer, none("b")]) == answer
    assert choose_gold(CLUSTER, [answer, *(none(name, origin="model") for name in "bc")]) == answer
    assert instances_in([Record(CLUSTER, (answer, none("b"), none("c")))], "cluster") == []


@pytest.mark.parametrize("seed", range(2))
def test_the_count_training_and_an_export_all_follow_the_gold(workspace, seed):
    draw, labels = random.Random(seed).choice, workspace.labels
    keys = [store(workspace, make_item("sentence", ["a b c d"], id=id), []) for id in "xyz"]
    for number in range(16):
        name, outcome = draw("abcm"), draw(["answer", "answer", "none", "skip"])
        keep = (1, *(draw([0, 1]) for _ in range(3))) if outcome == "answer" else ()
        origin = "model" if name == "m" else "person"
        label = Label(id=str(number), annotator=name, outcome=outcome, keep=keep, origin=origin)
        labels.add(draw(keys), label)
        labels.leave_out(name, draw([True, False, False]))
        labels.undo_adjudication(draw(keys))
        if outcome != "skip" and draw([True, False]):
            adjudicate(workspace, draw(keys), label)
        gold = [record.labels[0] for record in read_gold(workspace)]
        exported = read_bytes(b"".join(export_lines(labels.current())), "a.jsonl").records
        assert count_gold(workspace) == len(gold)
        assert [instance.label for instance in gold_instances(workspace, "sentence")] == gold
        assert [instance.label for instance in instances_in(exported, "sentence")] == gold


def test_an_adjudication_overrides_the_rule_and_is_no_annotator(workspace):
    key, labels = store(workspace, SENTENCE, masks("1101", "0110", "1010")), workspace.labels
    before = review_labels(workspace, "sentence"), workspace.items.collections()
    labels.set_rule("sentence", "majority")
    adjudicate(workspace, key, masks("0001")[0])
    assert read_gold(workspace)[0].labels[0].text == "d"
    assert (review_labels(workspace, "sentence"), workspace.items.collections()) == before
    labels.undo_adjudication(key)
    assert gold_instances(workspace, "sentence")[0].label.text == "a b c"
    with pytest.raises(WordpathError, match="4 tokens"):
        adjudicate(workspace, key, masks("01")[0])


def test_an_accepted_pick_keeps_its_candidates(workspace):
    shown = {"candidates": [[[0, 0]]]}
    key = store(workspace, CLUSTER, [Label(id="1", annotator="a", path=((0, 0),), shown=shown)])
    adjudicate(workspace, key, review_labels(workspace, "cluster").cases[0].labels[0])
    assert read_gold(workspace)[0].labels[0].shown == shown


def test_the_command_leaves_out_who_is_left_out(workspace, capsys):
    store(workspace, SENTENCE, masks("1100", "1100", "0011"))
    store(workspace, CLUSTER, [pick("a", 0, 3), pick("b", 1, 4)])
    workspace.labels.leave_out("n2")
    command = ["agreement", "--workspace", str(workspace.folder)]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["deletions"]["alpha"], found["paths"]["exact"]) == (1, 1)
    assert found["left_out"] == ["n2"]
    workspace.labels.leave_out("n2", False)
    assert main(command) == 0
    assert "Deletions: alpha -0.222, F1 0.333 on 1 item." in capsys.readouterr().out
    assert main([*command, "--collection", "other"]) == 2


def test_decisions_survive_export_and_import(workspace, tmp_path, monkeypatch):
    def exported(read):
        return b"".join(export_lines(read()))

    key, labels = store(workspace, SENTENCE, masks("1101", "0111")), workspace.labels
    adjudicate(workspace, store(workspace, CLUSTER, []), none("x"))
    adjudicate(workspace, key, masks("0001")[0])
    labels.add(key, Label(id="late", annotator="n0", keep=(1, 1, 1, 1)))
    labels.leave_out("n1")
    content = exported(labels.current)
    records = read_bytes(content, "a.jsonl").records
    monkeypatch.delenv("WORDPATH_DATABASE_URL", raising=False)
    with Workspace.open(tmp_path / "empty") as other:
        import_records(other, records)
        assert other.uuid != workspace.uuid
        assert exported(other.labels.current) == content
        assert exported(lambda: read_gold(other)) == exported(lambda: read_gold(workspace))
        assert other.items.collections() == workspace.items.collections()
    labels.undo_adjudication(key)
    labels.leave_out("n1", False)
    assert import_records(workspace, records).labels == 0
    assert read_gold(workspace)[0].labels[0].annotator == "n1"


def test_references_stand_in_for_someone_who_is_left_out(workspace):
    store(workspace, CLUSTER, [none("a")])
    assert gold_instances(workspace, "cluster", references=True) == []
    workspace.labels.leave_out("a")
    assert gold_instances(workspace, "cluster", references=True)[0].origin == "derived"
