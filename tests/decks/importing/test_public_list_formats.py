"""Formats found in public word lists. Each is imported correctly or rejected with a cause."""

from pathlib import Path

import pytest

from firmware_host.util.errors import InputError
from tests.decks.importing.helpers import (
    build_workbook,
    get_likely_reading,
    import_as_text,
    import_content,
)

EXPECTED_TERMS = "lighthouse / hiccup / rush hour"
YAML_RECORDS = """\
- word: lighthouse
  mode: draw
  points: 3
- word: hiccup
  taboo: [breath, water]
  mode: mime
"""
PRINTABLE_CARDS = [
    ["LIGHTHOUSE", None, "HICCUP"],
    ["sea", None, "breath"],
    ["lamp", None, "water"],
    [],
    ["RUSH HOUR", None, "UMBRELLA"],
    ["traffic", None, "rain"],
    ["car", None, "wet"],
]


def get_import_error(content, name="words.txt", **options):
    with pytest.raises(InputError) as raised:
        import_content(content, name, **options)
    return raised.value


@pytest.mark.parametrize("name", ["words.yaml", "pasted"])
@pytest.mark.parametrize(
    "text",
    [
        "name: Winter\nwords:\n  - lighthouse\n  - hiccup\n  - rush hour\n",
        "---\nname: Winter\nwords:\n- lighthouse\n- 'hiccup'\n- rush hour\n",
        "# mine\neasy: [lighthouse, hiccup]\nhard: [rush hour]\n",
        "- word: lighthouse\n- word: hiccup\n- word: rush hour\n",
        "lighthouse:\n  points: 1\nhiccup:\n  points: 2\nrush hour:\n  points: 3\n",
        "deck:\n  easy: &easy\n    - lighthouse\n    - hiccup\n  all: [*easy, rush hour]\n",
        "word: lighthouse\ntaboo: [a]\n---\nword: hiccup\ntaboo: [b]\n---\nword: rush hour\n",
    ],
)
def test_yaml_structures_yield_same_terms(text, name):
    assert import_as_text(text, name) == EXPECTED_TERMS


def test_yaml_records_support_modes_and_merge_keys():
    assert import_as_text(YAML_RECORDS) == "lighthouse:draw / hiccup:mime"
    shared = "- &first\n  word: dog\n  mode: mime\n- <<: *first\n  word: cat\n"
    assert import_as_text(shared, "a.yml") == "dog:mime / cat:mime"


def test_yaml_scalars_stay_strings():
    text = "words:\n  - no\n  - 007\n  - 1.10\n  - null\n  - 12:30\n"
    assert import_as_text(text, "a.yaml") == "no / 007 / 1.10 / null / 12:30"


def test_yaml_alias_expansion_and_nesting_are_limited():
    levels = (f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]" for n in range(15))
    assert "1,500,000 values" in get_import_error("\n".join(["k0: &k0 [dog]", *levels])).cause
    assert "nesting" in get_import_error("words: " + "[" * 100_000).cause


def test_yaml_syntax_error_reports_line():
    error = get_import_error(YAML_RECORDS + " points: [\n", "words.yaml")
    assert ("YAML is broken" in error.cause, error.line) == (True, 7)


@pytest.mark.parametrize(
    "text",
    [
        "import type { Deck } from '../types';\n\nexport const winter: Deck = {\n  id: 'winter',\n"
        "  words: [\n    'lighthouse',\n    'hiccup',\n    'rush hour',\n  ],\n};\n",
        'const words = [\n"lighthouse",\n"hiccup",\n"rush hour"\n];\nfunction f() {\n}',
        "const EASY = ['lighthouse', 'hiccup'];\nconst HARD: string[] = ['rush hour'];\n",
        "module.exports = [\n // mine\n 'lighthouse', 'hiccup', 'rush hour']",
        "export default ['lighthouse', 'hiccup', 'rush hour'] as const",
        "import random\nWORDS = (\n  'lighthouse',  # tall\n  'hiccup', 'rush hour')\nprint(WORDS)",
        "['lighthouse',  # tall\n 'hiccup', 'rush hour']",
        "<?php\n$words = ['lighthouse', 'hiccup', 'rush hour'];",
    ],
)
def test_list_literal_is_extracted_from_source_code(text):
    assert import_as_text(text) == EXPECTED_TERMS


@pytest.mark.parametrize(
    "text",
    [
        'class Words {\n  static String[] ALL = {\n"dog",\n"cat"\n};\n}',
        'package words\nval all = listOf(\n"dog",\n"cat"\n)',
        'package words\nvar All = []string{\n"dog",\n"cat",\n}',
        "// mine\nconst cards = [\n{word: 'dog', mode: Mode.Draw}];",
        "// mine\nconst words = ['dog'];\nconst colours = ['#fff'];",
    ],
)
def test_unsupported_source_code_is_rejected(text):
    error = get_import_error(text)
    assert ("this is a program; paste" in error.cause, error.line) == (True, 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "pasted",
            '---\ntheme: plain\n---\n\n<div class="a">\n\n- lighthouse\n- hiccup\n- rush hour',
        ),
        ("a.md", "# Mine\nSome words.\n\n- **lighthouse**\n- [hiccup](a.md)\n- rush hour<br>\n"),
        ("a.md", "<!-- to do:\nmore -->\n![cover](a.png)\nlighthouse\nhiccup\nrush&nbsp;hour"),
        (
            "a.md",
            "---\ntheme: a\n---\n# lighthouse\n---\nlayout: b\n---\n# hiccup\n---\n# rush hour",
        ),
        ("pasted", "<ul>\n<li>lighthouse</li>\n<li>hiccup</li>\n<li>rush hour</li>\n</ul>"),
    ],
)
def test_markdown_structures_yield_same_terms(name, text):
    assert import_as_text(text, name) == EXPECTED_TERMS


@pytest.mark.parametrize(
    "text",
    [
        "קטגוריה,מילה\na,lighthouse\nb,hiccup\na,rush hour",
        "词汇,难度\nlighthouse,简单\nhiccup,简单\nrush hour,困难",
        "Sana;Luokka\nlighthouse;paikka\nhiccup;paikka\nrush hour;paikka",
        "Sana,Kielletty 1,Kielletty 2\nlighthouse,sea,lamp\nhiccup,gasp,water\nrush hour,car,jam",
        "SANA\tVIHJE\nlighthouse\tsea\nhiccup\tgasp\nrush hour\tcar",
        "sana|selitys\nlighthouse|a tall tower with a lamp\nhiccup|a sudden jump in the breath\n"
        "rush hour|when all the cars are out",
    ],
)
def test_header_is_detected_in_any_language(text):
    assert import_as_text(text) == EXPECTED_TERMS


def test_uncertain_header_is_reported_in_preview():
    assert get_likely_reading("Sana;Luokka\ndog;eläin\ncat;eläin\ncow;eläin") == {"header": False}
    readings = import_content("sana;vihje\ndog;bark\ncat;purr").readings
    assert {"header": True} in [reading.overrides for reading in readings]
    assert get_likely_reading("Сөздер\ndog\ncat\ncow\n") == {"header": True}


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("灯塔、雨伞、打嗝\n高峰期，风筝，滑雪", "灯塔 / 雨伞 / 打嗝 / 高峰期 / 风筝 / 滑雪"),
        ("ねこ、いぬ\nさる\nとり\nうま", "ねこ / いぬ / さる / とり / うま"),
        ("动物：猫，狗\n食物：米饭、面条", "猫 / 狗 / 米饭 / 面条"),
        ("词语，分数\n灯塔，1\n雨伞，2", "灯塔 / 雨伞"),
        ("灯塔\n一日不见，如隔三秋\n雨伞", "灯塔 / 一日不见，如隔三秋 / 雨伞"),
        ("lighthouse (draw)\nhiccup\nfish (big)", "lighthouse:draw / hiccup / fish (big)"),
        ("Route # 66\nhiccup\nBMW", "Route # 66 / hiccup / BMW"),
        ("BMW\nAudi", "BMW / Audi"),
        ("DOG,bark,bone,lead\nCAT,purr,milk\nCOW,moo,udder,farm,grass", "DOG / CAT / COW"),
        ("dog,pet,fur,lead\ncat,pet,fur\ncow,moo,milk,farm,fur", "dog / cat / cow"),
    ],
)
def test_punctuation_between_and_inside_terms_is_distinguished(text, terms):
    assert import_as_text(text) == terms


def test_ambiguous_card_rows_offer_every_cell():
    text = "dog,bark,bone,lead\ncat,purr,milk\ncow,moo,udder,farm,grass"
    assert get_likely_reading(text) == {"column": "all"}
    assert import_as_text(text, column="1") == "dog / cat / cow"
    assert import_as_text(text, column="all").count("/") == 11


def test_printable_cards_yield_top_terms():
    assert (
        import_as_text(build_workbook(Sheet=PRINTABLE_CARDS))
        == "LIGHTHOUSE / HICCUP / RUSH HOUR / UMBRELLA"
    )
    lowercase_workbook = build_workbook(
        Sheet=[[cell and cell.lower() for cell in row] for row in PRINTABLE_CARDS]
    )
    assert get_likely_reading(lowercase_workbook) == {"column": "all"}
    assert (
        import_as_text(lowercase_workbook, keys_are_terms=True)
        == "lighthouse / hiccup / rush hour / umbrella"
    )
    assert import_as_text("DOG\nbark\nbone\n\nCAT\npurr\nmilk\n") == "DOG / CAT"


@pytest.mark.parametrize(
    ("text", "example"),
    [
        ("dog\ncat\npoints: 3\nmode = fast\n", "points: 3"),
        ("dog\ncat\n<item>cow</item>\n<item>pig</item>", "<item>cow</item>"),
        ("dog\ncat\nfunction go() {\n}", "function go() {"),
        ("dog\ncat\nWord: cow\nWord: pig\nWord: hen", "Word: cow"),
    ],
)
def test_code_like_terms_are_rejected_without_force(text, example):
    error = get_import_error(text)
    assert (example in error.cause, "--force" in error.cause, error.line) == (True, True, 3)
    assert example in import_as_text(text, force=True)
    assert example not in get_import_error(text, "nsfw.txt").cause


def test_titles_with_colons_are_terms():
    films = ["Mission: Impossible", "Alien: Covenant", "Thor: Ragnarok", "Return of the Jedi"]
    assert import_as_text("\n".join(films)) == import_as_text(
        "\n".join(f"- {film}" for film in films)
    )
    assert import_as_text("\n".join(films)) == " / ".join(films)


@pytest.mark.parametrize("extension", ["xls", "ods"])
def test_xls_and_ods_workbooks_are_imported(extension):
    workbook_bytes = (Path(__file__).parent / "fixtures" / f"two-terms.{extension}").read_bytes()
    assert import_as_text(workbook_bytes) == "Möwe:draw / 1984:mime"


def test_column_letters_include_empty_leading_columns():
    assert import_as_text(
        build_workbook(Sheet=[[], [None, "dog", "Hund"], [None, "cat", "Katze"]]), column="C"
    ) == ("Hund / Katze")


def expand_template(template, separator="\n"):
    """Repeat `template` for the three terms, replacing @ with the term and % with its number."""
    terms = enumerate(EXPECTED_TERMS.split(" / "), 1)
    return separator.join(
        template.replace("@", term).replace("%", str(number)) for number, term in terms
    )


@pytest.mark.parametrize(
    "template",
    [
        *("@ - sea, lamp", "@ -> sea, lamp", "@ = sea, lamp", "@:sea,lamp,ship", "@ (sea, lamp)"),
        *("@ [sea, lamp]", "@/sea/lamp/ship", "@#sea#lamp#ship", "%. @ – sea, lamp"),
        *("@ - a thing that we all know well", "% @", "%: @", "% - @", "%.@", "% = @", "%．@"),
        *("> @", "・@", "「@」"),
    ],
)
def test_annotations_and_bullets_are_stripped(template):
    assert import_as_text(expand_template(template)) == EXPECTED_TERMS


@pytest.mark.parametrize(
    "terms",
    [
        ["Queen - Help", "Blur - Song 2", "Abba - SOS"],
        ["12 Angry Men", "101 Dalmatians", "3 Idiots"],
        ["Jaws (1975)", "Up (2009)", "Alien (1979)"],
        ["insert coin", "class clown", "let it be", "create table manners"],
    ],
)
def test_punctuation_and_numbers_in_terms_are_kept(terms):
    assert import_as_text("\n".join(terms)) == " / ".join(terms)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "title: Mine\nwords: |\n" + expand_template("  @")),
        ("a.yaml", "words: " + expand_template("@", ", ")),
        ("a.yaml", expand_template('- "@" # checked')),
        ("a.toml", expand_template('[[cards]]\nword = "@"\ntaboo = ["sea"]\nadded = 2020-01-01')),
        ("a.py", "cards = [\n" + expand_template('    ("@", ["sea", "lamp"]),') + "\n]"),
        ("a.rs", "pub const WORDS: &[&str] = &[" + expand_template('"@"', ", ") + "];"),
        ("a.md", "| Word | Taboo |\n|:--|:-:|\n" + expand_template("| @ | sea |")),
        ("a.html", "<ul>\n" + expand_template("<li>@</li>", "") + "\n</ul>"),
        ("a.html", "<table>\n" + expand_template("<tr><td>@</td><td>%</td></tr>") + "\n</table>"),
        ("pandas.csv", ",0\n" + expand_template("%,@")),
        ("a.txt", "【もの】\n" + expand_template("@")),
        ("a.xlsx", build_workbook(Sheet=[expand_template("@\nsea\nlamp\nship", "|").split("|")])),
    ],
)
def test_other_file_formats_yield_same_terms(name, text):
    assert import_as_text(text, name) == EXPECTED_TERMS


@pytest.mark.parametrize("separator", " \u3000；/")
def test_chinese_terms_are_split_at_separators(separator):
    assert import_as_text(separator.join(["灯塔", "雨伞", "风筝"])) == "灯塔 / 雨伞 / 风筝"


@pytest.mark.parametrize(
    "text",
    [
        "INSERT INTO words (id, word) VALUES\n" + expand_template("(%, '@'),"),
        expand_template("insert into words values ('@');"),
        "const words = `\n" + expand_template("@") + "\n`.split('\\n');",
        'WORDS = """\n' + expand_template("@") + '\n""".splitlines()',
        "WORDS = %w[\n" + expand_template("@") + "\n]",
        "const teams = ['Red', 'Blue'];\n"
        + expand_template("deck.push(new Card('@', 'sea', 'lamp'));"),
    ],
)
def test_source_code_without_list_literal_is_rejected(text):
    assert "this is a program" in get_import_error(text).cause


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.txt", "@: sea, lamp, ship"),
        ("a.txt", "@\nsea\nlamp\nship\n"),
        ("a.txt", "@\n- sea\n- lamp\n- ship\n"),
        ("a.md", "## @\n- sea\n- lamp\n- ship\n"),
        ("a.yaml", "- @: [sea, lamp, ship]"),
    ],
)
def test_card_sized_groups_produce_warning(name, template):
    terms = ["dog", "cat", "cow", "hen", "pig"]
    text = "\n".join(template.replace("@", term) for term in terms)
    assert get_likely_reading(text, name) == {"keys_are_terms": True}
    assert import_as_text(text, name, keys_are_terms=True) == " / ".join(terms)


def test_nested_bullet_cards_offer_every_line():
    text = "".join(f"- {term}\n  - sea\n  - lamp\n" for term in ("dog", "cat", "cow", "hen"))
    assert get_likely_reading(text) == {"column": "all"}
    assert import_as_text(text, keys_are_terms=True) == "dog / cat / cow / hen"
    assert import_as_text(text, column="all") == "dog / sea / lamp / cat / cow / hen"


@pytest.mark.parametrize(("header", "row_suffix"), [("", ",1965"), ("word, category\n", ", song")])
def test_dash_in_table_term_is_kept(header, row_suffix):
    songs = [f"{band} - Hit" for band in ("Queen", "Blur", "Abba", "Toto", "Kiss")]
    assert import_as_text(header + "\n".join(song + row_suffix for song in songs)) == " / ".join(
        songs
    )


BULLETS = "- lighthouse\n- hiccup\n- rush hour\n"


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ('- "K\\xE4se"\n- Hund\n', "Käse / Hund"),
        ("- 'it''s raining'\n- dog\n", "it's raining / dog"),
        ("- >-\n  rush\n  hour\n- &d dog\n- *d\n- !!str 007\n", "rush hour / dog / 007"),
        ("[dog, no, 007]\n", "dog / no / 007"),
        ("- Mission: Impossible\n- Jaws\n", "Mission: Impossible / Jaws"),
    ],
)
def test_plain_list_with_yaml_suffix_is_parsed_as_yaml(text, terms):
    assert import_as_text(text, "words.yaml") == terms


@pytest.mark.parametrize(
    "text",
    [
        f"---\n# try also default\ntheme: dark\n---\n{BULLETS}",
        f"---\ntags:\n  - party\ndate created: today\n---\n{BULLETS}",
        f'+++\ntitle = "Words"\n\n[params]\ndraft = true\n+++\n{BULLETS}',
        "lighthouse<br>hiccup<br/>rush hour<br />",
        "| term |\n|---|\n| lighthouse |\n| hiccup |\n| rush<br>hour |\n",
        "- __lighthouse__\n- _hiccup_\n- ***rush hour***\n",
    ],
)
def test_markdown_syntax_is_stripped_from_terms(text):
    assert import_as_text(text, "words.md") == EXPECTED_TERMS


@pytest.mark.parametrize("mode_suffix", ["\tdraw", ",draw", " | draw", "; draw", "（draw）"])
def test_inline_mode_on_single_line_is_parsed(mode_suffix):
    others = ["cat", "cow", "kite", "bridge", "piano", "castle"]
    assert import_as_text("\n".join([f"dog{mode_suffix}", *others])) == " / ".join(
        ["dog:draw", *others]
    )


@pytest.mark.parametrize("opening", ["export default `", "module.exports = `", "words=("])
def test_lines_inside_source_code_are_rejected(opening):
    assert "this is a program" in get_import_error(f"{opening}\ndog\ncat\ncow\n`\n").cause


def test_commas_after_bullet_are_part_of_term():
    terms = ["Rock, paper, scissors", "Ready, steady, go", "Veni, vidi, vici"]
    assert import_as_text("".join(f"- {term}\n" for term in terms)) == " / ".join(terms)


@pytest.mark.parametrize("text", ["犬､猫､寿司", "犬、猫、寿司。"])
def test_japanese_list_accepts_half_width_comma_and_full_stop(text):
    assert import_as_text(text) == "犬 / 猫 / 寿司"
