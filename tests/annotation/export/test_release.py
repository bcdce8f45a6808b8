import hashlib
import io
import json
import re
import zipfile
from collections import Counter, defaultdict

import pandas as pd
import pyarrow.parquet
import pytest

from core.annotation.export import Request, export
from core.annotation.export.release.splits import split_group, split_of
from core.annotation.gold.review import review_labels
from core.annotation.gold.workspace_gold import read_gold
from core.annotation.importing import import_records, import_sample
from core.errors import WordpathError
from core.files import read_bytes, read_records
from core.records import Label, Record, make_item
from core.records.record import convert
from tests.annotation.export.busy import BART


def bundle(workspace, collection=None):
    return export(workspace, Request("bundle", "bundle", collection))


def files(workspace, collection=None):
    with zipfile.ZipFile(io.BytesIO(bundle(workspace, collection).content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("rule", ["consensus", "shortest", "majority"])
def test_a_bundle_imports_and_exports_to_the_same_bytes(busy, empty, rule):
    busy.labels.set_rule("sentence", rule)
    reading = read_bytes(bundle(busy).content, "release.zip")
    assert not reading.skipped
    assert not import_records(empty, reading.records).warning
    assert files(empty) == files(busy)
    assert bundle(empty).content == bundle(busy).content
    assert empty.items.count() == busy.items.count() - busy.items.count(collection="sample")


def test_an_unpacked_bundle_imports_too(busy, empty, tmp_path):
    zipfile.ZipFile(io.BytesIO(bundle(busy).content)).extractall(tmp_path / "download" / "corpus")
    import_records(empty, read_records(tmp_path / "download").records)
    assert files(empty) == files(busy)


def test_no_name_is_anywhere_in_it(busy):
    everything = json.dumps(files(busy), ensure_ascii=False).lower()
    for part in ("zoë", "zo\\", "quist", "bart", "xerxes", "tagger-9000"):
        assert part not in everything
    history = lines(files(busy)["history.jsonl"])
    history = [
        line for line in history if (line["collection"], line["kind"]) == ("news", "sentence")
    ]
    shown = [json.loads(line["shown"]) for line in history if line["shown"] != "null"]
    assert shown == [{"guiding_words": [1], "suggestion": {"system": "crf"}}]
    assert [line["keep"] for line in history if line["flagged"]] == [[0, 1, 1, 1, 0]]
    (revision,) = (at for at, line in enumerate(history) if line["supersedes"])
    assert history[revision]["supersedes"] == history[revision - 1]["label"]
    notes = " ".join(bundle(busy).notes)
    assert "1 comment" in notes
    assert '"quist_2"' in notes


def test_a_name_in_the_text_itself_stays_and_is_pointed_out(busy):
    assert BART not in " ".join(bundle(busy).notes)
    import_records(busy, [Record(make_item("sentence", ["BARTHOLOMEW's boat sank"]))], "news")
    assert BART in " ".join(bundle(busy).notes)
    assert "BARTHOLOMEW's boat sank" in files(busy)["items.jsonl"]


def test_gold_and_agreement_are_the_workspaces(busy):
    found = files(busy)
    gold = sorted((one.item.id, one.labels[0].text) for one in read_gold(busy))
    assert sorted((line["item"], line["text"]) for line in lines(found["gold.jsonl"])) == gold
    agreement = json.loads(found["agreement.json"])
    assert agreement["deletions"]["alpha"] == review_labels(busy, "sentence").agreement["alpha"]
    left_out = {line["annotator"] for line in lines(found["labels.jsonl"]) if line["left_out"]}
    assert (agreement["paths"]["exact"], agreement["left_out"]) == (0, [*left_out])
    assert len(left_out) == 1


def test_the_card_counts_labels_by_origin(busy):
    found = files(busy)
    for row in ("person | 8 | 2 | 6 | 14", "model | 1 | 0 | 0 | 1", "derived | 1 | 0 | 0 | 1"):
        assert f"| {row} |" in found["README.md"]
    for name, digest in json.loads(found["wordpath-bundle.json"])["sha256"].items():
        assert hashlib.sha256(found[name].encode()).hexdigest() == digest


def test_the_sample_enters_only_by_name(busy, empty):
    assert "sample" not in json.dumps(files(busy))
    assert "model-written" in files(busy, "sample")["README.md"]
    import_sample(empty)
    with pytest.raises(WordpathError, match="no items"):
        bundle(empty)


def test_every_table_loads_with_one_type_a_column(busy):
    for name, text in files(busy).items():
        if name.endswith(".jsonl"):
            table = pd.read_json(io.BytesIO(text.encode()), lines=True, engine="pyarrow")
            assert list(table["item"]) == [line["item"] for line in lines(text)]


def test_ids_that_read_like_dates_reach_datasets_as_parquet(empty, workspace):
    item = make_item("sentence", ["a b"], id="2024-01-05", group="2024-01-05T10:00:00")
    import_records(empty, [Record(item, (Label(id="1", annotator="a", keep=(1, 0)),))], "news")
    content = bundle(empty).content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        paths = re.findall(r"path: (.+)}", archive.read("README.md").decode())
        assert len(paths) == 4
        for path in paths:
            twin = path.removeprefix("parquet/").replace(".parquet", ".jsonl")
            table = pyarrow.parquet.read_table(io.BytesIO(archive.read(path)))
            assert table.to_pylist() == lines(archive.read(twin))
    import_records(workspace, read_bytes(content, "a.zip").records)
    assert bundle(workspace).content == content


def test_splits_keep_groups_whole_and_stay_as_the_corpus_grows(empty):
    def add(numbers):
        items = (make_item("sentence", [f"a {n}"], id=str(n), group=f"g{n % 40}") for n in numbers)
        label = Label(id="1", annotator="a", keep=(1, 0))
        import_records(empty, [Record(item, (label,)) for item in items], "news")
        found = files(empty)
        return {
            line["item"]: (line["group"], name)
            for name in found
            if name.startswith("splits/")
            for line in lines(found[name])
        }

    early, late = add(range(20)), add(range(20, 120))
    assert early.items() <= late.items()
    assert len(late) == 120
    splits = defaultdict(set)
    for group, split in late.values():
        splits[group].add(split)
    assert {len(one) for one in splits.values()} == {1}
    assert len(set().union(*splits.values())) == 3


@pytest.mark.parametrize("kind", ["topic", "cluster"])
@pytest.mark.parametrize("group", [None, "g"])
def test_sentences_share_the_split_of_what_they_came_from(kind, group):
    whole = make_item(kind, ["Rain fell.", "Roads shut."], group=group)
    parts = convert(Record(whole), "sentence")
    assert {split_group(part.item) for part in parts} == {split_group(whole)}


def test_the_shares_are_about_80_10_10():
    counts = Counter(split_of(str(number)) for number in range(10_000))
    assert counts == pytest.approx({"train": 8000, "dev": 1000, "test": 1000}, abs=120)
