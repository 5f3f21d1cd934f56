import pytest

from tests.decks.importing.helpers import import_as_text, import_content


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("terms", [["Möwe", "Straße", "ice cream"], ["кошка", "собака", "дом"]])
def test_unicode_encodings_are_decoded(terms, encoding, line_end, bom):
    assert import_as_text((bom + line_end.join(terms)).encode(encoding)) == " / ".join(terms)


@pytest.mark.parametrize(
    ("encoding", "terms"),
    [
        ("cp1252", "Möwe / Bär / Fußball / Übung"),
        ("cp1252", "Öl / dog"),
        ("cp1252", "crème / dog"),
        ("cp1252", "dog’s dinner / 5 € note / “air” quotes"),
        ("cp1252", "cœur / fenêtre / garçon"),
        ("cp1252", "niño / árbol / ¿qué? / mañana / araña / montaña / canción"),
        ("cp1252", "maçã / avião / leões"),
        ("cp1252", "blåbær / smørrebrød"),
        ("cp1250", "żółw / książka / gęś"),
        ("cp1250", "łódka / pies / masło / piłka / szkoła / słońce"),
        ("cp1250", "kočka / řeka / kůň / měsíc"),
        ("cp1250", "fűnyíró / erdő / kávé"),
        ("cp1254", "ağaç / güneş / kapı / kuş / yıldız / çiçek / balık / yağmur / ayakkabı"),
        ("cp1257", "ąžuolas / šuo / katė / lūšis"),
        ("cp850", "Möwe / Bär / Tür"),
        ("mac-roman", "Möwe / Bär / Tür"),
        ("cp1251", "кошка / собака / самолёт / мороженое"),
        ("cp1251", "Яблуко / їжак / Київ / сонце / вікно"),
        ("koi8-r", "кошка / собака / самолет / мороженое"),
        ("cp1253", "γάτα / σκύλος / αεροπλάνο / παγωτό"),
        ("cp1255", "חתול / כלב / מטוס / גלידה / שולחן"),
        ("cp1256", "قطة / كلب / طائرة / مدرسة / سيارة"),
        ("cp932", "ねこ / いぬ / 飛行機 / アイスクリーム / 学校"),
        ("gb18030", "小猫 / 飞机 / 冰淇淋 / 学校 / 电脑 / 自行车 / 太阳"),
        ("cp949", "고양이 / 강아지 / 비행기 / 아이스크림 / 학교"),
    ],
)
def test_code_pages_are_detected(encoding, terms):
    data = terms.replace(" / ", "\r\n").encode(encoding)
    assert import_as_text(data) == terms
    assert encoding in import_content(data).guesses[0]


def test_ambiguous_code_page_is_shown_in_preview_and_can_be_overridden():
    """These words are from four languages, and their bytes are also valid cp1250."""
    terms = "café / piñata / crème brûlée / Müller / smörgåsbord"
    data = terms.replace(" / ", "\r\n").encode("cp1252")
    result = import_content(data)
    [guess] = result.guesses
    assert guess in "\n".join(result.format_preview(show_adult=False))
    assert "cp125" in guess and "--encoding" in guess
    assert any(term.text in guess for term in result.deck.terms[1:3])
    assert import_as_text(data, encoding="cp1252") == terms
    assert not import_content(data, encoding="cp1252").guesses


def test_preview_shows_terms_affected_by_guessed_encoding():
    data = "\n".join(["dog", "Bär", "Käse", "cat", "Tür", *"abcdefg"]).encode("cp1252")
    assert "which gives Bär · Tür;" in import_content(data).guesses[0]
    assert "which gives ä · ü;" in import_content(data, "nsfw.txt").guesses[-1]


def test_encoding_option_overrides_detection():
    assert import_as_text("kočka".encode("cp1250"), encoding="windows-1250") == "kočka"


def test_mojibake_produces_warning():
    assert "garbled" in import_content("dog\nMÃ¶we\n").warnings[0]
