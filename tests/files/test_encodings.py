import json

import pytest

from core.files import ReadOptions, read_bytes, read_uploads
from core.files.decoding import CODE_PAGES

TEXTS = {
    "cp1252": [
        "It costs £5",
        "He said “no” – twice…",
        "Beyoncé sings",
        "São Paulo floods",
        "¿Qué pasó?",
        "Die Fähre fährt wieder",
        "Le pont est fermé à Noël",
        "Færgen sejler på søndag",
        "Perché è così",
        "Café Zoë opens, at last",
        "Acme® buys Foo™",
    ],
    "cp1250": [
        "Łódź",
        "Prom znów pływa",
        "Wałęsa speaks in Gdańsk",
        "Přívoz znovu jezdí",
        "Trajekt opet vozi, građani čekaju",
        "Árvíz a Dunán, a hidat lezárták tegnap előtt",
    ],
    "cp1251": ["Москва", "Паром снова ходит", "Пором знову їздить", "Фериботът отново пътува"],
    "koi8-r": ["Паром снова ходит"],
    "cp866": ["Паром снова ходит"],
    "cp1253": ["Το πλοίο ταξιδεύει ξανά"],
    "cp1254": ["Köprü trafiğe kapatıldı"],
    "cp1255": ["הגשר נסגר לתנועה"],
    "cp1256": ["أغلق الجسر أمام السيارات"],
    "cp874": ["สะพานปิดแล้ววันนี้"],
    "cp932": ["東京で大雨", "フェリーが再開した。", "①番の電車"],
    "euc_jis_2004": ["台風が東京に接近している。"],
    "gb18030": ["大桥关闭", "渡轮恢复运行。", "新词𠮷祥"],
    "big5hkscs": ["颱風逼近台北，學校停課。"],
    "cp949": ["다리가 폐쇄되었다"],
}
FILES = {
    "a.txt": lambda text: text,
    "a.csv": lambda text: f'story,text\r\ns1,"{text}"\r\ns1,The bridge is closed\r\n',
    "a.jsonl": lambda text: json.dumps({"id": "a1", "text": text}, ensure_ascii=False),
}


@pytest.mark.parametrize("encoding", CODE_PAGES)
@pytest.mark.parametrize("name", FILES)
def test_a_short_file_reads_as_its_utf8_twin(encoding, name):
    text = FILES[name](" ".join(TEXTS[encoding]))
    assert read_bytes(text.encode(encoding), name) == read_bytes(text.encode(), name)


def test_the_first_accent_may_come_late():
    content = ("\n" * 300_000 + "Prom znów pływa").encode()
    assert read_bytes(content, "a.txt").records[0].item.sentences[0].text == "Prom znów pływa"


@pytest.mark.parametrize("text", ["GIF89a is a format", "a +AGE- b", '<meta charset="koi8-r"> Zoë'])
def test_utf8_is_never_taken_for_something_else(text):
    reading = read_bytes(text.encode(), "a.txt")
    assert reading == read_bytes(text.encode(), "a.txt", options=ReadOptions(encoding="utf-8"))
    assert not reading.notes


def test_each_file_of_a_folder_has_its_own_encoding_and_the_guess_is_named():
    texts = {"cp1250": "Prom znów pływa", "cp1251": "Паром снова ходит"}
    files = {f"{encoding}.txt": text.encode(encoding) for encoding, text in texts.items()}
    reading = read_uploads(files, "ferry")
    assert [one.text for one in reading.records[0].item.sentences] == list(texts.values())
    assert all(CODE_PAGES[encoding] in " ".join(reading.notes) for encoding in texts)


@pytest.mark.parametrize("written", ["mac_roman", "utf-8-sig", "utf-16", "utf-32"])
def test_a_chosen_encoding_is_used_unless_a_byte_order_mark_says_otherwise(written):
    reading = read_bytes("Zoë".encode(written), "a.txt", options=ReadOptions(encoding="mac_roman"))
    assert (reading.records[0].item.sentences[0].text, reading.notes) == ("Zoë", ())
