import random

import pytest

from firstpress.reading.classes.roster import roster_reading
from firstpress.reading.readings import Corrections
from firstpress.reading.text import decode, encoding_of
from firstpress.web.preview.encodings import ENCODINGS

WESTERN = [
    "Zoé Chloé Léa Inès Noël Anaïs Éloïse François Théo Raphaël Jérôme Benoît Hugo Emma",
    "été école élève forêt cœur garçon où à île hôpital œuf thé ça cat owl sea",
    "Väinö Päivi Yrjö Åke Mäkelä Hämäläinen pöllö yö jäätelö pää šakki talo meri",
]
OTHERS = {
    "cp1251": "Ольга Ветрова\nТимур Сазонов\nГлеб Орешин",
    "gbk": "王秀英\n李伟\n张静\n刘洋",
    "cp1253": "Μαρία Παππά\nΓιώργος Νικολάου\nΕλένη Δήμου",
    "cp874": "สมชาย ใจดี\nสุดา รักเรียน\nวิชัย มั่นคง",
    "cp932": "山田 たろう\n佐藤 はなこ\n鈴木 さくら",
    "cp949": "김민준\n이서연\n박지호",
    "utf-16": "Aino Mäkelä\nEli Roy",
    "utf-8": "Aino Mäkelä\nEli Roy",
}


@pytest.mark.parametrize("words", WESTERN, ids=lambda words: words[:3])
def test_french_and_finnish_lists_stay_western(words):
    chance = random.Random(1)
    for _ in range(200):
        text = "\n".join(chance.choices(words.split(), k=chance.randint(4, 14)))
        assert decode("f", text.encode("cp1252") + chance.choice([b"", b"\x1a"])) == text


@pytest.mark.parametrize("encoding", OTHERS)
def test_another_code_page_is_read_and_named(encoding):
    data = OTHERS[encoding].encode(encoding)
    reading = roster_reading("f", data)
    assert reading.settled() == tuple(OTHERS[encoding].split("\n"))
    assert reading.encoding == encoding_of(data) in ENCODINGS
    is_named = any(reading.encoding in note for note in reading.notes)
    assert is_named != encoding.startswith("utf")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_can_be_chosen(encoding):
    letters = [each for each in "łčğяβשع漢한ยé" if each.encode(encoding, "ignore")]
    names = tuple(f"Bo {each}" for each in letters)
    chosen = Corrections(encoding=encoding, header=0)
    assert roster_reading("f", "\n".join(names).encode(encoding), chosen).settled() == names
