import pytest

from tests.decks.importing.helpers import (
    build_workbook,
    get_likely_reading,
    import_as_text,
    import_content,
)

EXPECTED_WITH_MODES = "dog:draw / ice cream:explain / cat:mime"
TABLES = [
    "term,mode\ndog,draw\nice cream,explain\ncat,mime",
    "MODUS,Punkte,BEGRIFF\nMalen,3,dog\nErklären,4,ice cream\nPANTOMIME,5,cat",
    "dog,sketch\nice cream,describe\ncat,act",
    "zeichnen,dog\nspeak,ice cream\ncharades,cat",
    "1,pets,dog,draw\n2,pets,ice cream,explain\n3,pets,cat,mime",
    "Party\n\nWord,Type\ndog,Drawing\nice cream,Explaining\ncat,Acting",
    "Party\nWord,Type\ndog,Drawing\nice cream,Explaining\ncat,Acting",
    "Party,\n,\ndog,draw\nice cream,explain\ncat,mime",
    "Title,Party\nAuthor,Sam\nWord,Mode\ndog,draw\nice cream,explain\ncat,mime",
    "Card,,Scoring\nWord,Mode,Points\ndog,draw,1\nice cream,explain,2\ncat,mime,3\nTotal,,6",
    ",,\n,Word,Mode\n,dog,draw\n,,\n,ice cream,explain\n,Word,Mode\n,cat,mime\n,,",
    "#,Word,Mode\n1,dog,draw\n2,ice cream,explain\n3,cat,mime",
    "Hasło,Sposób\ndog,draw\nice cream,explain\ncat,mime",
    "word_id,target word,taboo words,how\n1,dog,bark,draw\n2,ice cream,icy,explain\n3,cat,purr,act",
    "Draw,Explain,Mime\ndog,ice cream,cat",
    "Karte,Zeichnen,Erklären,Pantomime\n1,dog,ice cream,\n2,,,cat",
    "Word,Draw,Explain,Mime\ndog,x,,\nice cream,,x,\ncat,,,x",
]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", " | "])
@pytest.mark.parametrize("table", TABLES)
def test_table_layouts_yield_same_terms(table, separator):
    assert import_as_text(table.replace(",", separator)) == EXPECTED_WITH_MODES


@pytest.mark.parametrize("table", TABLES)
def test_workbook_layouts_yield_same_terms(table):
    rows = [[int(c) if c.isdigit() else c or None for c in r.split(",")] for r in table.split("\n")]
    assert import_as_text(build_workbook(Sheet1=rows)) == EXPECTED_WITH_MODES


@pytest.mark.parametrize(
    "text",
    [
        "Theme,Type,Clue\nHome,Activity,dog\nHome,Thing,ice cream\nHome,Thing,cat",
        "Clue,Word\nbarks,dog\nis cold,ice cream\npurrs,cat",
        "Category,Name\nPets,dog\nFood,ice cream\nPets,cat",
        "Category,Movie\nPets,dog\nFood,ice cream\nPets,cat",
        "Animals,dog\nFood,ice cream\nAnimals,cat",
        "dog,easy\nice cream,hard\ncat,medium",
        "easy,dog\nhard,ice cream\nmedium,cat",
        "Hasło,Punkty\ndog,1\nice cream,2\ncat,3",
        "dog | bark,bone,lead\nice cream | cold,cone\ncat | purr,word,name",
        "dog|bark,bone,lead\nice cream|cold,cone\ncat|purr,milk,mouse",
        "dog;bark,bone,lead\nice cream;cold,cone,lick\ncat;purr,milk,mouse",
        "dog,bark,bone,lead\nice cream,word,definition,book\ncat,purr,milk,mouse",
        "Word,Taboo1,Taboo2\ndog,bark,bone\nice cream,cold,cone\ncat,purr,milk",
        "word,word1,word2\ndog,bark,bone\nice cream,cold,cone\ncat,purr,milk",
        "Word 1,Word 2\ndog,ice cream\ncat,",
        "Easy,Hard\ndog,ice cream\ncat,dog",
        "Pets,Sweets\ndog,ice cream\ncat,\ndog,",
        "dog,ice cream,dog\ncat,dog\ndog,cat,dog,cat",
        "sep=;\nWord;Points\ndog;1\nice cream;2\ncat;3",
        "| Word | Points |\n|:---|---:|\n| dog | 1 |\n| ice cream | 2 |\n| cat | 3 |",
        '# mine\nWord,Note\ndog,"one\n# two"\n"ice\ncream",\n# a, b\ncat,',
    ],
)
def test_term_column_is_detected_among_other_columns(text):
    assert import_as_text(text) == "dog / ice cream / cat"


def test_separators_inside_terms_are_kept():
    assert (
        import_as_text('term,mode\n"salt, pepper",draw\na;b,mime') == "salt, pepper:draw / a;b:mime"
    )
    assert import_as_text("salt, pepper;draw\nup, up;mime") == "salt, pepper:draw / up, up:mime"
    assert import_as_text("term\nsalt, pepper\nup, up\n") == "salt, pepper / up, up"
    assert import_as_text("light|house,draw\nsun|set,mime") == "lighthouse:draw / sunset:mime"


@pytest.mark.parametrize("term", ["word", "name", "malen", "title"])
def test_first_row_of_terms_is_not_treated_as_header(term):
    assert (
        import_as_text(f"{term},mime\ndog,draw\ncat,mime") == f"{term}:mime / dog:draw / cat:mime"
    )


def test_missing_or_unknown_mode_becomes_none():
    result = import_content("term,mode\ndog,draw\ncat\ncow,sing\npig,any\n")
    assert [term.mode for term in result.deck.terms] == ["draw", None, None, None]
    (warning,) = result.warnings
    assert warning.endswith("(line 4).")


def test_definitions_are_kept():
    assert import_content("Begriff;Erklärung\nHund;Er bellt\n").deck.terms[0][1:4] == (
        None,
        None,
        "Er bellt",
    )


def test_two_candidate_columns_produce_warning():
    text = "dog,Hund\ncat,Katze\n"
    assert get_likely_reading(text) == {"column": "2"}
    assert import_as_text(text) == "dog / cat"
    assert import_as_text(text, column="2") == import_as_text(text, column="b") == "Hund / Katze"
    assert import_as_text(text, column="all") == "dog / Hund / cat / Katze"
    assert import_as_text("EN,DE\n" + text, column="de") == "Hund / Katze"


def test_unquoted_comma_produces_warning():
    warnings = import_content("term,mode\ndog,draw\nsalt, pepper,mime\n").warnings
    assert any("quotes" in warning and "(line 3)" in warning for warning in warnings)


def test_incomplete_grey_card_becomes_red():
    result = import_content("term,mode,grey card\na,mime,1\nb,draw,1\nc,explain,1\nd,draw,2\n")
    assert [[term.text for term in card] for card in result.deck.grey] == [["b", "c", "a"]]
    assert [term.text for (term,) in result.deck.red] == ["d"]
    assert "(line 5)" in result.warnings[0]


def test_term_sheets_are_imported_and_note_sheets_skipped():
    workbook_bytes = build_workbook(
        Intro=[["Have fun"]],
        Zeichnen=[["dog"], [1984]],
        More=[["Word", "Mode"], ["cat", "mime"], ["#N/A", "mime"]],
        Hidden=[["Word"], ["secret"]],
    )
    assert import_as_text(workbook_bytes) == "dog:draw / 1984:draw / cat:mime"
    assert (
        import_as_text(workbook_bytes, sheet="more")
        == import_as_text(workbook_bytes, sheet="3")
        == "cat:mime"
    )


def test_formula_without_result_produces_warning():
    assert "formulas" in import_content(build_workbook(Sheet1=[["dog"], ["=A1"]])).warnings[0]


@pytest.mark.parametrize("template", ["term {}", "Word-{:04}", "Begriff{}", "phrase {}", "draw {}"])
@pytest.mark.parametrize(
    "serialize_terms",
    [
        "\n".join,
        ", ".join,
        lambda terms: "\n".join(["Word 1", "dog", *terms]),
        lambda terms: "\n".join(f"{term},mime" for term in terms),
        lambda terms: build_workbook(Sheet=[[term] for term in terms]),
    ],
)
def test_numbered_terms_are_not_treated_as_labels_or_modes(template, serialize_terms):
    terms = [template.format(number) for number in range(8)]
    imported = [term.text for term in import_content(serialize_terms(terms)).deck.terms]
    assert [text for text in imported if text != "dog"] == terms


def test_paragraph_under_generic_label_is_not_term():
    paragraph = (
        "is known to all who live near the old mill, and has been for a good many years by now"
    )
    people = [{"Person": name, "Text": f"{name} {paragraph}"} for name in ("the miller", "Old Tom")]
    assert import_as_text(people) == "the miller / Old Tom"
    assert import_as_text(
        [{"Text": paragraph, "Mood": "calm"}, {"Text": f"{paragraph}!", "Mood": "calm"}]
    ) == (f"{paragraph} / {paragraph}!")
