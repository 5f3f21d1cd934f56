"""Crawl all screens in English by applying every gesture, and collect the distinct states."""

import random
from collections import deque

from firmware_host import locales
from firmware_host.board.gestures import Button, DialTurn, Press, Release
from firmware_host.board.track import DEFAULT_TRACK
from firmware_host.board.usb_keys import KeyEvent, UsbKey
from firmware_host.daemon.usb_buttons import UsbButtons
from firmware_host.engine import faults
from firmware_host.engine.approval_admission import submit_request
from firmware_host.engine.approval_request import ApprovalQuestion, ApprovalScope
from firmware_host.engine.approvals import ApprovalScreen
from firmware_host.engine.board_status import Invitation, PhoneServerState
from firmware_host.engine.boot import boot_engine
from firmware_host.engine.commands.approvals import RequestHostRole
from firmware_host.engine.commands.base import execute_command
from firmware_host.engine.journal_entries import SavedGame
from firmware_host.engine.party.participants import (
    Participant,
    Participants,
    assign_seats,
    with_participants,
)
from firmware_host.engine.party.people import People, Person
from firmware_host.engine.party.state import PartyState
from firmware_host.engine.party.tally import GameWon
from firmware_host.engine.screens.adult_lock import PinEntryScreen
from firmware_host.engine.screens.flashing import request_flash_on_board, start_flashing
from firmware_host.engine.screens.menu import MenuScreen
from firmware_host.engine.screens.phones import InvitationScreen
from firmware_host.engine.screens.selftest import ButtonTestScreen, TurnKeysTestScreen
from firmware_host.engine.screens.welcome import WelcomeScreen
from firmware_host.engine.sender import Sender
from firmware_host.engine.system_state import Network, SettingsFileIssue, SystemState
from firmware_host.engine.views import ListView
from firmware_host.games.activity.flow import FLOW
from firmware_host.games.activity.settings import LESSON_SHOWN_KEY, THREE_PLAYERS
from firmware_host.locales import TranslatedText, _, translate_to
from firmware_host.render.oled import render_oled
from firmware_host.rules.activity import BONUSES
from firmware_host.rules.polka import Phase
from tests.board import BoardHarness, build_activity_header, create_context
from tests.games.fishbowl import helpers as fishbowl_helpers
from tests.games.polka import helpers as polka_helpers
from tests.games.statues import helpers as statues_helpers
from tests.games.tickle import helpers as tickle_helpers

RED, DIAL, BACK = Button.RED, Button.DIAL, Button.BACK
MAX_LENGTH_NAME = "Maximilianus"  # has the maximum allowed length
# A tally entry from earlier in the session.
EARLIER_WIN = GameWon(1, False, [0, 1, 2], 0, ["0"], ["0"], False)


def press_button(engine, button, hold_seconds=0.05):
    now = engine.context.now + 0.5
    return engine.handle_gesture(Press(button, now)).handle_gesture(
        Release(button, now + hold_seconds)
    )


def enter_pin(engine):
    return press_button(press_button(press_button(press_button(engine, RED), RED), RED), RED)


GESTURES = (
    lambda engine: press_button(engine, RED),
    lambda engine: press_button(engine, BACK),
    lambda engine: press_button(engine, BACK, hold_seconds=1),
    lambda engine: press_button(engine, DIAL),
    lambda engine: press_button(engine, Button.TEAM_2),
    lambda engine: press_button(engine, Button.TEAM_4),
    lambda engine: engine.handle_gesture(Press(DIAL, engine.context.now + 0.5)),
    lambda engine: engine.handle_gesture(DialTurn(1, engine.context.now + 0.5)),
    lambda engine: engine.handle_gesture(DialTurn(10, engine.context.now + 0.5)),
    lambda engine: engine.advance_time(engine.context.now + 61),
    enter_pin,
)
RANDOM_GESTURES = (
    *[GESTURES[0]] * 6,
    *[GESTURES[7]] * 4,
    lambda engine: engine.advance_time(engine.context.now + 3),
)
DIAL_GESTURES = (GESTURES[7],)
GAMEPLAY_GESTURES = (
    *RANDOM_GESTURES,
    *[GESTURES[3]] * 4,
    *[GESTURES[4]] * 2,
    GESTURES[6],
    lambda engine: engine.advance_time(engine.context.now + 35),
)


def iter_turn_states(engine):
    """Yield each state of one turn, since the crawl does not continue past a visited screen."""
    for button in (RED, DIAL, DIAL, RED, DIAL, RED, Button.TEAM_1, RED):
        yield engine.handle_gesture(Press(button, engine.context.now + 0.5))
        yield (engine := press_button(engine, button))


def iter_common_and_activity_states(context):
    home = boot_engine(context, None)
    header = build_activity_header(context)
    yield home
    yield boot_engine(context, None, ask_language=True)
    yield home.advance_time(400)
    yield request_host_role(home)
    yield boot_engine(context.with_access(unlocked=True), None)
    inviting_phones = PhoneServerState(True, invitation=Invitation("pi:80", "ABCD", (b"\1",)))
    twelve_people = People(
        tuple(Person(f"{number}", MAX_LENGTH_NAME, 0, f"{number}") for number in range(12))
    )
    for phones, people in (
        (inviting_phones, People()),
        (inviting_phones, twelve_people),
        (PhoneServerState(), People()),
    ):
        yield (
            home.with_status(phones=phones)
            .with_context(party=PartyState(people=people))
            .apply_transition(InvitationScreen(home.screen))
        )
    yield boot_engine(context, SavedGame({**header, "seed": 1}))
    yield boot_engine(context, SavedGame({**header, "teams": 99}))
    party = PartyState(people=People((Person("child/1", "Child 1", 0, child=True),)))
    yield boot_engine(context, None, party)
    yield boot_engine(context, SavedGame({**header, "seed": 1}), party)
    yield boot_engine(context.with_status(faults=frozenset({RED})), None)
    usb_key = UsbKey("0079:0006", "usb-1", "key288")
    yield UsbButtons().handle_key_event(KeyEvent(usb_key, True, 0.5), home)
    yield home.apply_transition(
        ButtonTestScreen(home.screen, 0, control_index=1, learned_keys=(usb_key,))
    )
    yield home.apply_transition(TurnKeysTestScreen(home.screen, 0, control_index=1))
    yield home.apply_transition(FLOW.start_match({**header, "printed": True}, context))
    three_player_context = context.with_stored(settings={"teams": THREE_PLAYERS, "lexicon": False})
    yield from iter_turn_states(
        home.apply_transition(
            FLOW.start_match(build_activity_header(three_player_context), context)
        )
    )
    for position in range(33):
        close_race = {
            "teams": 3,
            "players": [2] * 3,
            "positions": [position, min(position + 2, 32), 0],
        }
        started = home.apply_transition(FLOW.start_match({**header, **close_race}, context))
        # Selects the grey stack on the start space.
        yield from iter_turn_states(started.handle_gesture(DialTurn(1, 0.5)))


def iter_fault_states(context):
    home = boot_engine(context, None)
    four_team_header = {
        **build_activity_header(context),
        "teams": 4,
        "players": [2] * 4,
        "positions": [28] * 4,
    }
    for engine in (home, home.apply_transition(FLOW.start_match(four_team_header, context))):
        for fault in (faults.STRIP, faults.RECOVERED, "full", "read-only", "newer", *Button):
            yield engine.with_fault(fault, True).advance_time(faults.WARNING_ROTATION_SECONDS)


def request_host_role(engine, *, by_code=False):
    people = People().with_person(Person("1", MAX_LENGTH_NAME, None, "phone"))
    engine = engine.with_context(
        party=engine.context.with_party(people=people, browsers=("phone",)).party
    )
    return execute_command(RequestHostRole(by_code), Sender("phone"), engine).engine


def iter_prompt_states(context):
    home = boot_engine(context, None)
    prompts = [_("May I play as {name}?").format(name=MAX_LENGTH_NAME), _("May I present instead?")]
    for question in prompts:
        asked = ApprovalQuestion(question, ApprovalScope.PARTY, requester_name=MAX_LENGTH_NAME)
        waiting = submit_request(asked, None, Sender("phone"), home)
        yield from (waiting.advance_time(seconds) for seconds in (0, 3, 6, 9, 12))
        (request,) = waiting.context.access.approvals.pending
        yield waiting.apply_transition(ApprovalScreen(MenuScreen(home.screen), request))
    flashing = home.apply_transition(start_flashing(home.screen))
    yield flashing
    for error_message in ("", _("The upload broke off. Replug the Nano, and try again.")):
        yield flashing.with_status(system=SystemState(flash_error=error_message))
    code_prompt = request_host_role(home, by_code=True)
    for prompt_state in (
        code_prompt,
        home.apply_transition(PinEntryScreen(home.screen, _("New PIN"), None)),
    ):
        yield from (prompt_state, prompt_state.with_status(absent_parts=frozenset({faults.OLED})))
    for error_message in ("wrong_password", "not_found", "failed", "no_radio"):
        network = Network(
            "hotspot", "partyboard-1A2B", "password", MAX_LENGTH_NAME, trouble=error_message
        )
        system = SystemState(
            network=network,
            settings_errors=(SettingsFileIssue("partyboard.txt", 12, "?"),),
            wifi_qr_code=(bytes([1]),),
        )
        welcome = home.with_status(system=system, phones=PhoneServerState(enabled=True))
        yield from iter_random_states(
            welcome.apply_transition(WelcomeScreen(home.screen)), 0, 5, DIAL_GESTURES
        )
    flashable = home.with_status(system=SystemState(can_flash=True))
    yield flashable.apply_transition(request_flash_on_board(home.screen, flashable.context))


def iter_random_states(engine, seed, step_count, gestures=RANDOM_GESTURES):
    """Yield the state after each random gesture; red and the dial reach deep into any game."""
    rng = random.Random(seed)
    for gesture in rng.choices(gestures, k=step_count):
        yield (engine := gesture(engine).drain_effects()[0])


def iter_other_game_states(state_dir):
    with BoardHarness(state_dir / "statues", bouncing=False) as board:
        participants = Participants(
            Participant(f"{seat}", MAX_LENGTH_NAME, seat) for seat in range(6)
        )
        board.power_on()
        board.daemon.engine = board.daemon.engine.with_current(participants=participants)
        for _screen in statues_helpers.visit_all_screens(board):
            yield board.daemon.engine
    with BoardHarness(state_dir / "fishbowl", bouncing=False) as board:
        for _screen in fishbowl_helpers.visit_all_screens(board.power_on(), MAX_LENGTH_NAME):
            yield board.daemon.engine
    with BoardHarness(state_dir / "polka", bouncing=False) as board:
        board.power_on()
        polka_helpers.write_labels(board, "[players")
        polka_helpers.open_setup(board)
        yield board.daemon.engine
        board.select_rows("Labels")
        yield board.daemon.engine
        for phase in Phase:
            polka_helpers.start_game(
                board, polka_helpers.make_phase_predicate(phase), players=8, seed=2
            )
            yield from iter_random_states(board.daemon.engine, 0, 40)
        polka_helpers.start_game(
            board, lambda game: game.turns_played == 20, players=8, ladder=["AB", "CD"]
        )
        yield from iter_random_states(board.daemon.engine, 0, 300)
        board.select_from_menu("Leave the game")
        board.turn_dial(-1)
        for _press in range(2):
            board.press_button(RED)
            yield board.daemon.engine
        polka_helpers.start_game(board, lambda game: bool(game.set_in_play), ladder=["AB"])
        while board.screen_name != "PolkaGameOverScreen":
            polka_helpers.advance_game(board)
            yield board.daemon.engine
    with BoardHarness(state_dir / "tickle", bouncing=False) as board:
        tickle_helpers.start_game_at_encounter(board.power_on())
        yield from iter_random_states(board.daemon.engine, 0, 500)
        for settings in ({"tickle.robot": True}, {"tickle.own_dice": True}):
            board.daemon.engine = board.daemon.engine.with_stored(settings=settings)
            tickle_helpers.start_game(board)
            yield from iter_random_states(board.daemon.engine, 0, 400)


def iter_setup_states(context):
    home = boot_engine(context.with_access(unlocked=True), None)
    ann = Person("ann", MAX_LENGTH_NAME, 0, "phone")
    for engine in (
        home,
        home.with_context(party=PartyState(people=People((ann,)))).with_status(
            phones=PhoneServerState(enabled=True)
        ),
    ):
        for item in engine.screen.get_rows(engine.context):
            opened = engine.apply_transition(item.callback(engine.context))
            yield opened
            yield from iter_random_states(opened, 1, 25)


def iter_activity_variant_states(context):
    """Yield the states of full games with other settings and a name on every seat."""
    participants = assign_seats(
        (Person(f"{index}", MAX_LENGTH_NAME), index % 3) for index in range(6)
    )
    default_header = build_activity_header(context)
    crowd_header = with_participants(
        {**default_header, "teams": 3, "players": [2] * 3, "positions": [24] * 3}, participants
    )
    three_player_header = build_activity_header(
        context.with_stored(settings={"teams": THREE_PLAYERS})
    )
    for header in (
        crowd_header,
        {**crowd_header, "printed": True},
        {**crowd_header, "bonus": BONUSES[-1]},
        three_player_header,
    ):
        engine = boot_engine(context, None).apply_transition(FLOW.start_match(header, context))
        yield from iter_random_states(
            engine.with_context(party=engine.context.with_party(tally=(EARLIER_WIN,) * 2).party),
            2,
            250,
            GAMEPLAY_GESTURES,
        )
        first_game_context = context.with_stored(defaults={}).with_status(
            phones=PhoneServerState(enabled=header is crowd_header)
        )
        yield from iter_random_states(
            boot_engine(first_game_context, None).apply_transition(
                FLOW.start_match(header, first_game_context)
            ),
            0,
            9,
            DIAL_GESTURES,
        )


def iter_space_hint_states(context):
    """Yield the states of a first game, which explains each space type."""
    for printed in (False, True):
        for space in dict.fromkeys(DEFAULT_TRACK):
            positions = [DEFAULT_TRACK.index(space) + 1, 0]
            header = {
                **build_activity_header(context),
                "positions": positions,
                "printed": printed,
            }
            first_game_context = context.with_stored(defaults={})
            engine = press_button(
                boot_engine(first_game_context, None).apply_transition(
                    FLOW.start_match(header, first_game_context)
                ),
                RED,
            )
            yield from (engine, *iter_turn_states(engine))


def crawl_screens(state_dir):
    """Return one engine per distinct signature: a screen type with a set of texts."""
    context = create_context(state_dir).with_stored(defaults={LESSON_SHOWN_KEY: True})
    generators = (
        iter_common_and_activity_states,
        iter_activity_variant_states,
        iter_space_hint_states,
        iter_setup_states,
    )
    queue = deque(engine for generate in generators for engine in generate(context))
    queue += iter_other_game_states(state_dir)
    engines_by_signature = {
        get_signature(engine): engine
        for engine in (*iter_fault_states(context), *iter_prompt_states(context))
    }
    visited = set()
    while queue:
        engine = queue.popleft()
        screen_type, row, texts = signature = get_signature(engine)
        engines_by_signature.setdefault(signature, engine)
        features = {(screen_type, text) for text in (row, *texts)}
        if not features <= visited:  # expand only states that show something new
            visited |= features
            queue.extend(gesture(engine).drain_effects()[0] for gesture in GESTURES)
    return list(engines_by_signature.values())


def get_signature(engine):
    view = engine.get_view()
    picture = view.oled_view.picture
    label = picture.rows[picture.selected_index][0] if isinstance(picture, ListView) else None
    title = get_source_messages(getattr(engine.screen, "title", None))
    selection = getattr(picture, "selected_indices", getattr(picture, "selected_index", 0))
    row = *title, *(get_source_messages(label) or [selection])
    screen_type = (
        type(engine.screen).__name__,
        type(engine.screen.base_screen).__module__.partition(".screens")[0],
    )
    return screen_type, row, frozenset(get_source_messages((view.oled_view, view.notice)))


def iter_texts(value):
    if isinstance(value, TranslatedText):
        yield value
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from iter_texts(item)


def get_source_messages(value):
    """Return the English source of every text in `value`, including placeholder arguments."""
    sources = []
    for text in iter_texts(value):
        factory, arguments = text.source
        if factory in (
            locales._translate_singular,
            locales._translate_plural,
            locales._translate_in_context,
        ):
            sources.append(arguments[factory is locales._translate_in_context])
        sources += get_source_messages(arguments)
    return sources


def get_translated_view(language, engine):
    engine = engine.with_stored(settings={**engine.context.stored.settings, "language": language})
    view = engine.get_view()
    return view._replace(oled_view=translate_to(language, view.oled_view))


def find_truncated_lines(language, engines):
    """Map each line that the OLED truncates to its English source texts."""
    truncated = {}
    for view in (get_translated_view(language, engine) for engine in engines):
        for variant in (view, view._replace(notice="")) if view.notice else (view,):
            for line in render_oled(variant).truncated_texts:
                prefix = line.rstrip("…")[:12]
                texts = list(iter_texts((variant.oled_view, variant.notice)))
                matches = [text for text in texts if text == line]
                matches = matches or [
                    text for text in texts if prefix in text or (text and text in line)
                ]
                truncated[f"{line}"] = get_source_messages(matches)
    return truncated
