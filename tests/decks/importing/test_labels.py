from firmware_host.decks.cards import Labels
from tests.decks.importing.helpers import import_content


def get_labels(result):
    return [term.labels for term in result.deck.terms]


def test_columns_become_labels():
    text = "Word,Category,Difficulty,Min age,Spice\ncat,pets,easy,5+,\nalibi,crime,3,13,1\n"
    result = import_content(text.encode(), "list.csv")
    assert get_labels(result) == [Labels(1, "pets", 5), Labels(3, "crime", 13, 1)]
    assert result.warnings == ()


def test_json_keys_become_labels():
    text = '[{"term": "cat", "difficulty": 2, "min_age": 7}, {"term": "dog", "theme": "pets"}]'
    result = import_content(text.encode(), "list.json")
    assert get_labels(result) == [Labels(2, None, 7), Labels(None, "pets")]


def test_invalid_label_is_reported_and_term_is_kept():
    result = import_content(b"term,difficulty\ncat,2\ndog,7\n", "list.csv")
    assert get_labels(result) == [Labels(2), Labels()]
    assert result.warnings == ("Left out an invalid value for difficulty (line 3).",)
