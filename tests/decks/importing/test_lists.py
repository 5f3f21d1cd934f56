import pytest

from firmware_host.decks.cards import Term
from tests.decks.importing.helpers import get_likely_reading, import_as_text, import_content


@pytest.mark.parametrize(
    "text",
    [
        "dog\nice cream\ncat",
        "  dog \r\n\r\nice   cream\r \rcat\n\n",
        "# mine\ndog\n// cold\nice cream  # two scoops\n#more\ncat\n",
        "# pets, sweets, more\ndog\nice cream\ncat\n",
        '"dog"\n"ice cream" "cat"\n',
        '"dog",\n"ice cream",\n"cat"\n',
        "'dog', 'ice cream',\n'cat',\n",
        "„dog“\n“ice cream”\n«cat»\n",
        "dog,\nice cream,\ncat\n",
        "dog;\nice cream;\ncat;\n",
        "dog, ice cream, cat",
        "dog,ice cream,cat,\n",
        "# all on one line\ndog; ice cream; cat\n",
        '"dog", "ice cream", "cat"',
        "dog | ice cream | cat",
        "dog\tice cream\tcat",
        "dog、ice cream，cat",
        "- dog\n- ice cream\n* cat\n",
        "1. dog\n2. ice cream\n3) cat\n",
        "1,dog\n2,ice cream\n3,cat\n",
        "Pets:\ndog\n\nOthers:\nice cream\ncat\n",
        "[Pets]\ndog\n[Others]\nice cream\ncat\n",
        "Party\n=====\ndog\nice cream\n---\ncat\n",
        "pets:\n  - dog\n  - 'ice cream'\n  - cat\n",
        "Pets: dog, ice cream\nMore: cat, dog\n",
        "Word\ndog\nice cream\ncat\n",
        "Our party\n\nBegriff\ndog\nice cream\ncat\n",
        "Word list for Friday\n\ndog\nice cream\ncat\n",
        "```text\ndog\nice cream\ncat\n```\n",
        'dog\n"ice\ncream"\ncat\n',
        "\x1b[1mdog\x1b[0m\nice\xa0cream\u200b\ncat\x1a",
    ],
)
def test_list_formats_yield_same_terms(text):
    assert import_as_text(text) == "dog / ice cream / cat"


@pytest.mark.parametrize(
    "term",
    [
        "salt, pepper and vinegar",
        "Mission: Impossible",
        "C#",
        "#1 fan",
        "1984",
        "3. Advent",
        "=SUM(A1)",
        "rock 'n' roll",
        "'Tis the season",
        '"Weird" Al',
        "this | that",
        "word",
        "name",
        "draw",
        "<b>bold</b>",
        "🧑‍🚀 astronaut",
    ],
)
def test_special_term_is_not_split_or_modified(term):
    assert import_as_text(f"dog\n{term}\ncat\n") == f"dog / {term} / cat"


@pytest.mark.parametrize("first_term", ["name", "card", "malen", "Microsoft Word", "bucket list"])
def test_first_term_is_not_treated_as_header(first_term):
    assert import_as_text(f"{first_term}\ndog\ncat\n") == f"{first_term} / dog / cat"


@pytest.mark.parametrize("line", ["word, dog, cat", "dog, name, card, cat", "run, draw, dog, act"])
def test_single_line_is_not_treated_as_header(line):
    assert import_as_text(line) == line.replace(", ", " / ")


@pytest.mark.parametrize(
    "text",
    [
        "# Draw\ndog\ncow\n# Pantomime\ncat\n",
        "Zeichnen:\ndog\ncow\n\nAct it out:\ncat\n",
        "dog (draw)\ncow [malen]\ncat - mime\n",
        "draw: dog\ndraw: cow\nmime: cat\n",
        "[draw] dog\n[draw] cow\n[mime] cat\n",
        "Draw: dog, cow\nMime: cat, cat\n",
    ],
)
def test_modes_are_read_from_plain_list(text):
    assert import_as_text(text) == "dog:draw / cow:draw / cat:mime"


def test_mode_option_applies_to_terms_without_mode():
    assert import_as_text("cat\n# Mime\ndog\n", mode="draw") == "cat:draw / dog:mime"


def test_duplicates_are_counted_and_first_spelling_is_kept():
    result = import_content("Cafe\u0301\nSTRASSE\ncafé \nStraße\nCAFÉ\n")
    assert [term.text for term in result.deck.terms] == ["Café", "STRASSE"]
    assert result.duplicate_count == 3


@pytest.mark.parametrize(
    "text", ["light|house\ntraffic |jam\n", "light|house\ndog\n", "term\nlight|house\nsun|set\n"]
)
def test_pipe_inside_term_marks_split(text):
    assert import_content(text).deck.terms[0] == Term("lighthouse", split=5)


def test_one_pipe_per_line_produces_warning():
    text = "light|house\nsun|set\n"
    assert get_likely_reading(text) == {"separator": "none"}
    assert import_as_text(text) == "light / sun"
    assert import_as_text(text, separator="none") == "lighthouse / sunset"


def test_header_option_overrides_detection():
    assert import_as_text("word\ndog\n", header=False) == "word / dog"
    assert import_as_text("Tiere\ndog\n", header=True) == "dog"


def test_preview_shows_count_samples_and_guesses():
    assert import_content("# pets\ndog\ncat\nDog\n", "pets.txt").format_preview() == [
        "pets: 2 terms",
        "Modes: 2 to be chosen at the deal",
        "Dropped: 1 duplicate",
        "Samples: dog · cat",
        "Guess: Left out comments and headings (line 1).",
    ]


def test_adult_preview_hides_terms_by_default():
    result = import_content("hangover\n", "party-nsfw.txt")
    assert result.deck.adult
    assert "hangover" not in str(result.format_preview())
    assert "hangover" in str(result.format_preview(show_adult=True))
    assert not import_content("hangover\n", "party-nsfw.txt", adult=False).deck.adult
