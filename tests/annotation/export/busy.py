"""A workspace in which everything that can happen to a label has happened."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from core.annotation.gold.workspace_gold import adjudicate
from core.annotation.importing import import_records, import_sample
from core.records import Label, Record, make_item, topic_sentence

NAMES = ("Zoë Quist", "Bartholomew", "=Xerxes", "tagger-9000")
ZOE, BART, XERXES, MODEL = NAMES
AWKWARD = (
    *("=1+1", "+1", "-1", "@a", "\t=a", "\r=a", " =a", "'=a", "''", "'", "'tis", '\'"a"', "#N/A"),
    *("NA", "null", "007", "1e5", "TRUE", " ", 'a,b;c\t"d"', "a\r\nb\nc", "\x01\x1b\x7f\x85"),
    *("👩‍🔬 e\u0301", "_x000D_ _x005F_", "\ufeff\uffff\u2028", "😀" * 20_000, "=\x02'" * 15_000),
)


def fill(workspace):
    records = [
        Record(make_item("cluster", ["Rain shuts roads", "=Rain shuts all roads"], id="007")),
        Record(make_item("cluster", ["Nobody labels this"], id="7", references=["NA"])),
        *(Record(make_item("sentence", ["- a 😀 # d"], id=id, group="@g")) for id in "stuv"),
        Record(
            make_item(
                "topic",
                [
                    "Dams burst. Roads are shut.",
                    "Dams burst today after a week of heavy rain in the hills.",
                ],
                id="z",
            )
        ),
        Record(make_item("topic", ["Le vent souffle fort."], id="NA", language="fr")),
    ]
    records.append(Record(topic_sentence(records[-2].item, 0, 0)))
    import_records(workspace, records, "news")
    import_records(workspace, [Record(make_item("sentence", ["a b c d e"], id="s"))], "quist_2")
    import_sample(workspace)
    keys = {one.item.id: one.key for one in workspace.items.all(collection="news")}
    labels, numbers = workspace.labels, count()

    def add(key, name, mask="", **fields):
        number = next(numbers)
        time = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(minutes=number)
        label = Label(id=f"{name}-{number}", annotator=name, keep=tuple(map(int, mask)), time=time)
        labels.add(key, label := replace(label, **fields))
        return label

    shown = {
        "guiding_words": [1],
        "by": ZOE,
        BART: 1,
        "suggestion": {"system": "crf", "model": ZOE},
    }
    add(keys["t"], ZOE, "11111")
    add(keys["s"], ZOE, "11100", seconds=0.1 + 0.2, shown=shown)
    add(keys["s"], BART, "01110", flagged=True, comment=f"{ZOE} is wrong, says Barty")
    add(keys["s"], XERXES, "10000")
    # A revision from a slow clock, and a skip that displaces nothing.
    add(keys["t"], ZOE, "11000", time=datetime(2019, 1, 1, tzinfo=UTC))
    add(keys["t"], ZOE, outcome="skip")
    add(keys["t"], MODEL, "10001", origin="model")
    first = add(keys["007"], BART, path=((0, 0), (1, 2)), dropped=(1,), shown={"candidates": []})
    add(keys["007"], ZOE, outcome="none", seconds=2.5)
    adjudicate(workspace, keys["007"], Label(id="", annotator="", outcome="none"))
    adjudicate(workspace, keys["007"], first)
    add(keys["007"], XERXES, path=((0, 0),), origin="derived")
    for id in "uv":
        adjudicate(workspace, keys[id], Label(id="", annotator="", keep=(1, 0, 0, 0, 1)))
    labels.undo_adjudication(keys["u"])
    add(keys["z:0:0"], BART, "110")
    add(workspace.items.all(collection="quist_2")[0].key, BART, "00111")
    labels.leave_out(XERXES)
    return keys
