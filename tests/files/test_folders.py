import contextlib
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import WordpathError
from core.files import read_bytes, read_records, read_uploads

A1, A2, B = "Rain fell. Roads shut.", "It cleared.", "Fog came."
TOPICS = {"rain": ([A1, A2], ["Wet."]), "fog": ([B], ["Grey.", "Dim."])}
SINGLES = {"rain": ([A1], ["Wet."]), "fog": ([B], ["Grey."])}


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def topics(reading):
    return {
        record.item.id: (
            [" ".join(one.text for one in document) for document in record.item.documents],
            list(record.item.references),
        )
        for record in reading.records
    }


def two_topics(*names):
    return dict(zip(names, [A1, A2, "Wet.", B, "Grey.", "Dim."], strict=True)), TOPICS


def singles(*names):
    return dict(zip(names, [A1, "Wet.", B, "Grey."], strict=True)), SINGLES


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        two_topics(
            *[
                "rain/2.txt",
                "rain/10.txt",
                "rain/Reference.TXT",
                "fog/a",
                "fog/ref1.txt",
                "fog/ref2.txt",
            ]
        ),
        two_topics(
            *["rain/a.md", "rain/b.md", "rain.ref", "fog/a.md", "fog.ref1.txt", "fog_summary_2.txt"]
        ),
        two_topics(
            *["rain/docs/1", "rain/docs/2", "rain/refs/1", "fog/docs/1", "fog/refs/1", "fog/refs/2"]
        ),
        two_topics(
            *[
                "docs/rain/1",
                "docs/rain/2",
                "gold/rain.txt",
                "docs/fog/a",
                "gold/fog/x.1",
                "gold/fog/x.2",
            ]
        ),
        singles("rain.txt", "rain.summary", "fog.txt", "fog.ref.txt"),
        singles("Articles/rain.txt", "Summaries/rain.txt", "Articles/fog.txt", "Summaries/fog.txt"),
        (
            {"gold-rush.txt": A1, "old gold.txt": A2, "summary.txt": "Wet."},
            {"news": ([A1, A2], ["Wet."])},
        ),
    ],
)
def test_a_folder_its_zip_and_its_upload_give_the_same_topics(files, expected, tmp_path):
    for name, text in files.items():
        (path := tmp_path / "news" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-16")
    inside = {f"news/{name}": text.encode() for name, text in files.items()}
    litter = {"__MACOSX/news/._a.txt": b"\0\5", "news/.DS_Store": b"\0", "news/README.md": b"Hi"}
    reading = read_records(tmp_path / "news")
    assert (topics(reading), reading.skipped) == (expected, ())
    assert read_bytes(zipped(files), "news.zip") == reading
    assert read_bytes(zipped(inside | litter), "download.zip") == reading
    assert read_uploads(inside | litter, "news") == reading


def test_tables_in_a_zip_are_read_and_the_rest_is_reported():
    files = {
        "a.csv": "story,text\ns,Rain fell\ns,\n",
        "rain/1.txt": A1,
        "rain/2.txt": "",
        "rain/3.pdf": "%PDF",
        "hail.ref": "Icy.",
        "fog/1.txt": B,
        "more.zip": zipped({"x.txt": "x"}),
    }
    reading = read_bytes(zipped(files), "news.zip")
    assert list(topics(reading)) == ["s", "fog", "rain"]
    places = [str(row).partition(":")[0] for row in reading.skipped]
    assert places == ["a.csv, line 3", "hail.ref", "more.zip", "rain/2.txt", "rain/3.pdf"]


def test_loose_files_of_headlines_are_clusters():
    content = zipped({"a.txt": "Rain falls\nRoads shut\n\nFog comes", "b.txt": "Dam bursts"})
    assert [len(one.item.sentences) for one in read_bytes(content, "a.zip", "cluster").records] == [
        2,
        1,
        1,
    ]


def test_a_zip_writes_nothing(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")
    content = zipped({"../rain/a.txt": A1, f"{tmp_path}/b.txt": B, "..\\rain\\c.txt": A2})
    assert topics(read_bytes(content, "a.zip"))["rain"] == ([A1, A2], [])
    assert [path.name for path in tmp_path.rglob("*")] == ["in"]


@given(st.data())
def test_a_damaged_zip_gives_its_true_text_or_a_message(data):
    content = bytearray(zipped({"a/1.txt": A1, "b/1.txt": B}))
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(WordpathError):
        for documents, _ in topics(read_bytes(bytes(content), "a.zip")).values():
            assert set(documents) <= {A1, B}
