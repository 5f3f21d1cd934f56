"""The setup row that filters the selected decks by label, and its screens."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from firmware_host.decks.cards import DIFFICULTIES, SPICE_LEVELS
from firmware_host.decks.eligibility import CardFilter
from firmware_host.engine.choices import ListScreen, navigate_to
from firmware_host.engine.context import Context
from firmware_host.engine.decks import (
    CardSettings,
    count_filtered_cards,
    get_card_filter,
    has_adult_deck,
    mix_selected_decks,
)
from firmware_host.engine.screen import BOARD_AND_HOST, Action, Overlay, Screen
from firmware_host.engine.views import Heading
from firmware_host.locales import N_, _, ngettext, pgettext

AGE_LIMITS = (5, 7, 10, 13, 16)  # the values of `min_age` in the shipped family decks
MAX_LISTED_THEMES = 100  # a user's deck may have any number

_PRESETS = {
    "all": (N_("All cards"), CardFilter()),
    "easy": (N_("Easy cards"), CardFilter(difficulties=(1,))),
    "hard": (N_("Harder cards"), CardFilter(difficulties=(2, 3))),
    "children": (N_("For children"), CardFilter(max_age=7)),
    "mild": (N_("Mild cards"), CardFilter(max_spice=1)),
}


def build_card_filter_item(parent_screen: Screen, context: Context) -> Action:
    """Return the setup row. Its label names the preset, and its value counts the cards left."""
    card_filter = get_card_filter(context)
    preset_labels = {preset: label for label, preset in _PRESETS.values()}
    label = _(preset_labels[card_filter]) if card_filter in preset_labels else _("Own filter")
    return Action(
        "card_filter",
        label if card_filter != CardFilter() else _("Filter"),
        navigate_to(CardFilterScreen(parent_screen)),
        _format_card_count(context),
        allowed=BOARD_AND_HOST,
    )


def get_difficulty_name(difficulty: int) -> str:
    names = (
        pgettext("difficulty", "Easy"),
        pgettext("difficulty", "Medium"),
        pgettext("difficulty", "Hard"),
    )
    return names[DIFFICULTIES.index(difficulty)]


@dataclass(frozen=True)
class CardFilterScreen(ListScreen, Overlay):
    """Lists the presets, then one row for each field of `CardFilter`."""

    def get_heading(self, context: Context) -> Heading:
        return Heading(_("Filter"), _format_card_count(context))

    def get_actions(self, context: Context) -> list[Action]:
        card_filter, is_adult = get_card_filter(context), has_adult_deck(context)
        actions = [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST)]
        for name, (label, preset) in _PRESETS.items():
            if is_adult or preset.max_spice is None:
                action = _build_filter_action(self, f"preset:{name}", _(label), preset)
                actions.append(replace(action, is_checked=preset == card_filter))
        for field_name, (title, labels) in _get_field_choices(context).items():
            value = structs.asdict(card_filter)[field_name]
            values = value if isinstance(value, tuple) else (value,) if value else ()
            summary = str(len(values)) if len(values) > 1 else pgettext("filter", "any")
            if len(values) == 1:
                summary = labels.get(values[0], str(values[0]))
            screen = FilterFieldScreen(self, field_name, title, labels)
            actions.append(
                Action(field_name, title, navigate_to(screen), summary, allowed=BOARD_AND_HOST)
            )
        return actions


@dataclass(frozen=True)
class FilterFieldScreen(ListScreen, Overlay):
    """Red toggles a value of the `CardFilter` field `field_name`. With none, all values pass."""

    field_name: str
    title: str
    value_labels: Mapping[Any, str]

    def get_heading(self, context: Context) -> Heading:
        return Heading(self.title, _format_card_count(context))

    def get_actions(self, context: Context) -> list[Action]:
        card_filter = get_card_filter(context)
        current_value = structs.asdict(card_filter)[self.field_name]
        actions = [Action("done", _("Done"), self.on_back_press, allowed=BOARD_AND_HOST)]
        for value, label in self.value_labels.items():
            new_value: object
            if isinstance(current_value, tuple):
                is_checked = value in current_value
                new_value = tuple(sorted({*current_value} ^ {value}))
            else:
                is_checked = value == current_value
                new_value = None if is_checked else value
            new_filter = structs.replace(card_filter, **{self.field_name: new_value})
            action = _build_filter_action(self, f"value:{value}", label, new_filter)
            actions.append(replace(action, is_checked=is_checked))
        return actions


def _build_filter_action(
    screen: Screen, action_id: str, label: str, card_filter: CardFilter
) -> Action:
    return Action(
        action_id,
        label,
        lambda context: screen.with_effects(
            CardSettings.build_change("card_filter", card_filter.to_json())
        ),
        allowed=BOARD_AND_HOST,
    )


def _get_field_choices(context: Context) -> dict[str, tuple[str, dict[object, str]]]:
    """Return the title and the value labels of each field that applies to the selected decks."""
    choices: dict[str, tuple[str, dict[object, str]]] = {
        "difficulties": (
            _("Difficulty"),
            {difficulty: get_difficulty_name(difficulty) for difficulty in DIFFICULTIES},
        ),
        "max_age": (
            _("Age"),
            # Translators: the cards suit a person of this age.
            {age: _("for age {age}").format(age=age) for age in AGE_LIMITS},
        ),
    }
    if themes := mix_selected_decks(context).list_themes()[:MAX_LISTED_THEMES]:
        theme_names = _get_theme_names()
        choices["themes"] = _("Themes"), {theme: theme_names.get(theme, theme) for theme in themes}
    if has_adult_deck(context):
        choices["max_spice"] = (
            # Translators: how explicit the adult cards are.
            _("Spice"),
            {level: _("up to {level}").format(level=level) for level in SPICE_LEVELS[:-1]},
        )
    return choices


def _get_theme_names() -> dict[str, str]:
    """Return the names of the shipped decks' themes. Any other theme is displayed as written."""
    return {
        "animals": pgettext("theme", "Animals"),
        "arts": pgettext("theme", "Arts"),
        "body": pgettext("theme", "Body"),
        "clothes": pgettext("theme", "Clothes"),
        "fantasy": pgettext("theme", "Fantasy"),
        "food": pgettext("theme", "Food"),
        "home": pgettext("theme", "Home"),
        "ideas": pgettext("theme", "Ideas"),
        "leisure": pgettext("theme", "Leisure"),
        "nature": pgettext("theme", "Nature"),
        "nightlife": pgettext("theme", "Nightlife"),
        "people": pgettext("theme", "People"),
        "romance": pgettext("theme", "Romance"),
        "science": pgettext("theme", "Science"),
        "sport": pgettext("theme", "Sport"),
        "travel": pgettext("theme", "Travel"),
        "work": pgettext("theme", "Work"),
    }


def _format_card_count(context: Context) -> str:
    count = count_filtered_cards(context)
    return ngettext("{count} card", "{count} cards", count).format(count=count)
