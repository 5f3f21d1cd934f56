"""Checks that every term is legible on the OLED."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from firmware_host.decks.cards import Term
from firmware_host.decks.shipped import DECK_LANGUAGES, load_shipped_deck
from firmware_host.engine.views import Message
from firmware_host.games.activity.renderers.pictures import _layout_split_term
from firmware_host.games.activity.views import GreyCardView, SecretTermView
from firmware_host.render.canvas import BODY, FONTS_LARGEST_FIRST, HEIGHT, WIDTH, Canvas, fit_text
from firmware_host.render.fonts import (
    HUGE_FONT,
    LARGE_FONT,
    PLAIN_FONT,
    SMALL_FONT,
    find_unsupported_characters,
    render_line,
)
from firmware_host.render.fonts.shaping import to_visual_order
from firmware_host.render.pictures import draw_picture
from firmware_host.rules.activity import Mode
from tests.board import image_contains_text

LETTERS = "WMmwil -'ÄÉÑßøŁőșΩψЖЩю"


def render_picture(picture):
    canvas = Canvas()
    draw_picture(picture, canvas)
    return canvas


def fits_in_body(picture):
    canvas = render_picture(picture)
    outside = Image.new("1", (WIDTH, HEIGHT), 255)
    outside.paste(0, (BODY.left, BODY.top, BODY.right, BODY.bottom))
    return (
        not canvas.truncated_texts and not ImageChops.logical_and(canvas.image, outside).getbbox()
    )


@pytest.mark.parametrize("name", DECK_LANGUAGES)
def test_shipped_terms_and_definitions_are_legible(name):
    deck = load_shipped_deck(name)
    failed_indices = []  # indices, so that no adult term is logged
    for index, term in enumerate(deck.terms):
        pictures = (
            SecretTermView(term),
            SecretTermView(term, True),
            Message(term.text, term.definition),
        )
        font = (
            _layout_split_term(term)[0].font
            if term.split
            else fit_text(term.text, WIDTH, BODY.height).font
        )
        if (
            not all(map(fits_in_body, pictures))
            or font is SMALL_FONT
            or find_unsupported_characters(term.text + term.definition)
        ):
            failed_indices.append(index)
    assert failed_indices == []
    assert [
        index
        for index, card in enumerate(deck.grey)
        if render_picture(GreyCardView(card)).truncated_texts
    ] == []


@given(st.text(LETTERS, min_size=1, max_size=40).filter(str.strip), st.none() | st.integers(1, 39))
@example("W" * 40, None)
@example("W" * 40, 20)
@example("a " + "Щ" * 22 + " b " + "Щ" * 13, 1)
def test_any_term_of_up_to_40_characters_fits(text, split):
    term = Term(text, Mode.DRAW, split if split and split < len(text) else None)
    assert fits_in_body(SecretTermView(term))
    assert fits_in_body(Message(text, "Hit! Orange, White, Pink: one space back"))


def test_accented_greek_and_cyrillic_text_is_rendered():
    for text in ("Crème brûlée", "Łódź", "Ελλάδα", "Ёжик"):
        assert not find_unsupported_characters(text)
        assert image_contains_text(render_picture(SecretTermView(Term(text))).image, text)
    assert render_line(PLAIN_FONT, "è").tobytes() != render_line(PLAIN_FONT, "e").tobytes()


@pytest.mark.parametrize("font", FONTS_LARGEST_FIRST, ids=lambda font: font.height)
def test_characters_of_all_scripts_have_distinct_glyphs(font):
    characters = "?ođỏở灯塔長きりキ등대מגדלسكم🐶🎉❤"
    assert not find_unsupported_characters(characters)
    glyphs = [render_line(font, character) for character in characters]
    assert len({(glyph.width, glyph.tobytes()) for glyph in glyphs}) == len(characters)


def test_right_to_left_text_is_reordered_and_arabic_is_joined():
    assert to_visual_order("דנה wins!") == "הנד wins!"
    assert to_visual_order("שָׁלוֹם!") == "!םולש"
    assert to_visual_order("محمد") == "\ufeaa\ufee4\ufea4\ufee3"
    line = render_line(LARGE_FONT, "محمد")
    left, _, right, _ = line.getbbox()
    assert all(line.getprojection()[0][left:right])


def test_chinese_wraps_without_hyphen_in_largest_font():
    block = fit_text("一只在海边看灯塔的长颈鹿", WIDTH, BODY.height)
    assert (block.font, block.lines) == (HUGE_FONT, ("一只在海边看灯塔", "的长颈鹿"))


def test_unsupported_characters_are_reported():
    assert find_unsupported_characters("नम ไท ❤\ufe0f👍🏽 \U0010fffd") == "नमไท\U0010fffd"


def test_compound_split_is_displayed():
    image = render_picture(SecretTermView(Term.from_marked("Light|house"))).image
    assert image_contains_text(image, "Light-") and image_contains_text(image, "house")


def test_overlong_term_is_truncated_with_ellipsis():
    canvas = render_picture(SecretTermView(Term("word " * 200)))
    assert canvas.truncated_texts and image_contains_text(canvas.image, "…")
