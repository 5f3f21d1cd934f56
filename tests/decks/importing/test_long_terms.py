from firmware_host.decks.importing import import_deck
from firmware_host.render.fonts import find_unsupported_characters


def test_term_too_long_for_oled_produces_warning():
    def get_warnings(length):
        return (
            import_deck(b"cat\n" + b"x" * length, "list.txt")
            .add_display_warnings(find_unsupported_characters)
            .warnings
        )

    assert get_warnings(40) == ()
    assert get_warnings(41) == ("The OLED may cut 1 term of over 40 characters short",)
