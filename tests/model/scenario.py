"""Chooses the next step of a `PartyRun`: at random, but biased so that games reach their end."""

from firmware_host.engine.screen import Overlay
from firmware_host.engine.screens.home import is_game_over
from firmware_host.games import registry
from tests.board import BACK, DIAL, RED
from tests.model import secrecy
from tests.model.party_run import NAMES
from tests.model.secrecy import format_canary, list_action_ids

MAX_MATCH_STEPS = 160  # then the host ends the game
LAST_ROUND_STEPS = 45  # then the host calls Activity's last round
REMATCH_STEPS = 8
FAST_PLAY_STEPS = 80  # then a game without secret terms is played on the board, with fewer checks
PRESSES_PER_FAST_STEP = 8
# The clicks of the dial that make a game short, by the id of a set-up row.
SHORTENING_CLICKS = {
    "feathers": -9,
    "rungs": -9,
    "tickle.robot": 1,
    "fishbowl.rounds": -1,
    "fishbowl.terms": 1,
}
VARIED_ROWS = ("timer", "bonus", "minutes", "teams", "statues.bots", "fishbowl.timer")


class Scenario:
    def __init__(self, run):
        self.run, self.board, self.rng = run, run.board, run.rng

    def play_party(self, language):
        run = self.run
        assert self.board.screen_name == "LanguageScreen"
        run.select_actions(f"language:{language}")
        run.open_pages()
        self.play_game(registry.get_listing("activity"))
        run.add_decks()
        run.toggle_pin()
        games = [(game, None) for game in registry.GAMES if game.name != "activity"]
        games += [
            (registry.get_listing("activity"), deck_name)
            for deck_name in (secrecy.FAMILY_DECK, secrecy.ADULT_DECK)
        ]
        for game, deck_name in self.rng.sample(games, len(games)):
            self.play_game(game, deck_name)

    def play_game(self, game, deck_name=None):
        """Spend time in the lobby, play `game` to its end, and begin a rematch."""
        run = self.run
        for _ in range(5):
            self.disturb_party()
            run.restart_at_random()
        self.start_game(game, deck_name)
        self.play_match(MAX_MATCH_STEPS)
        if is_game_over(self.board.screen):
            self.visit_gallery()
        if self.board.match and is_game_over(self.board.screen):
            self.start_rematch()
            self.play_match(REMATCH_STEPS)
        run.export_history()
        run.create_backup()
        self.return_to_lobby()

    # Set-up

    def start_game(self, game, deck_name):
        run = self.run
        while not self.board.setup_game:
            if game.adult or deck_name == secrecy.ADULT_DECK:
                run.unlock_board()
            run.select_actions(f"game:{game.name}")
            run.restart_at_random()
        if deck_name:
            self.select_deck(deck_name)
        for row_id in self.board.get_rows():
            if row_id in SHORTENING_CLICKS or (row_id in VARIED_ROWS and self.rng.random() < 0.3):
                run.select_actions(row_id)
                self.board.turn_dial(SHORTENING_CLICKS.get(row_id, self.rng.choice([-1, 1])))
                run.press_button(RED)
        self.confirm_setup()

    def select_deck(self, deck_name):
        run = self.run
        run.plan.has_selected_decks = True
        run.select_actions("cards", f"deck:{deck_name}")
        for row_id, action in self.board.get_rows().items():
            if row_id.startswith("deck:") and action.is_checked and row_id != f"deck:{deck_name}":
                run.select_actions(row_id)
        run.press_button(BACK)

    def confirm_setup(self):
        run = self.run
        for phone in self.rng.sample(self.list_named_phones(), 2):
            self.opt_in(phone)
        run.read_setup()
        if self.rng.random() < 0.5 or "start" not in list_action_ids(run.host.state["panel"]):
            run.select_actions("start")
        else:
            run.tap_action(run.host, "start")
        for _ in range(20):  # a lesson or a question may precede the start
            if not self.board.match:
                run.press_button(RED)
        assert self.board.match

    # The match

    def play_match(self, max_step_count):
        run = self.run
        step_weights = {
            self.tap_phone_action: 50,
            self.use_board_controls: 22,
            self.tap_host_action: 6,
            self.wait_some_seconds: 5,
            self.disturb_party: 14,
            self.draw_stroke: 3,
        }
        for step_index in range(max_step_count):
            if not self.board.match or is_game_over(self.board.screen):
                return
            can_call = "menu:call_last_round" in list_action_ids(run.host.state["panel"])
            if step_index >= LAST_ROUND_STEPS and can_call:
                run.tap_action(run.host, "menu:call_last_round")
                if "yes" in list_action_ids(run.host.state["panel"]):
                    run.tap_action(run.host, "yes")
            if (
                step_index >= FAST_PLAY_STEPS
                and self.board.match.header["game"] not in secrecy.WORD_GAMES
            ):
                self.play_fast()
            else:
                self.select_weighted(step_weights)()
            run.restart_at_random()

    def play_fast(self):
        """Leave a game that offers it. Otherwise make several moves before the next check."""
        for phone in self.list_connected_phones():
            for action_id in list_action_ids(phone.state["page"]):
                if action_id.startswith("leave"):
                    return self.run.tap_action(phone, action_id)
        for _ in range(PRESSES_PER_FAST_STEP):
            if not is_game_over(self.board.screen):
                self.board.advance_clock(2)
            if not is_game_over(self.board.screen):
                self.board.turn_dial(self.rng.randrange(3))
                self.board.press_button(RED)
        return self.run.finish_step("press red repeatedly")

    def tap_phone_action(self):
        """Tap an offered action, or sometimes one that the phone was not offered."""
        phones = self.list_connected_phones()
        if self.rng.random() < 0.05:
            action_id = self.rng.choice(["peek", "present", "buzz", "yes", "start"])
            return self.run.tap_action(self.rng.choice(phones), action_id)
        weights = {
            (phone, action["id"]): get_action_weight(action)
            for phone in phones
            for action in (phone.state["page"] or {}).get("actions", ())
        }
        has_move = any(weight >= 1 for weight in weights.values())
        if not has_move or isinstance(self.board.screen, Overlay):
            return self.use_board_controls()
        return self.run.tap_action(*self.select_weighted(weights))

    def tap_host_action(self):
        actions = self.run.host.state["panel"]["actions"]
        if action_ids := [action["id"] for action in actions if action["group"] != "menu"]:
            self.run.tap_action(self.run.host, self.rng.choice(action_ids))

    def use_board_controls(self):
        button = self.select_weighted({RED: 12, DIAL: 4, BACK: 0.5, 0: 1, 1: 1})
        if self.rng.random() < 0.3:
            self.board.turn_dial(self.rng.choice([-1, 1, 2]))
        self.run.press_button(button)

    def wait_some_seconds(self):
        seconds = self.select_weighted({1.5: 6, 8: 3, 70: 0.5})
        self.board.advance_clock(seconds)
        self.run.finish_step(f"wait {seconds} s")

    def draw_stroke(self):
        phones = self.list_connected_phones()
        artists = [phone for phone in phones if (phone.state["page"] or {}).get("pen")]
        # A stroke's first point has its colour and width.
        ink = [[self.rng.randrange(100), 0, 0, 0, 0], [0, self.rng.randrange(100), 1]]
        self.run.send_message(self.rng.choice(artists or phones), type="draw", ink=ink)
        if artists:
            self.run.coverage.add("drawing")

    # After the match

    def visit_gallery(self):
        run = self.run
        for phone in self.list_connected_phones():
            action_ids = list_action_ids(phone.state["page"])
            if vote_ids := [action_id for action_id in action_ids if action_id.startswith("vote")]:
                run.tap_action(phone, self.rng.choice(vote_ids))
        run.download_documents(self.rng.choice(run.phones))
        run.export_history()
        self.change_settings()
        for _ in range(4):
            self.disturb_party()
            run.restart_at_random()

    def start_rematch(self):
        run = self.run
        run.close_overlays()
        for phone in self.list_connected_phones() if self.rng.random() < 0.5 else ():
            if "request_rematch" in list_action_ids(phone.state["page"]):
                run.tap_action(phone, "request_rematch")
        if is_game_over(self.board.screen):
            self.board.advance_clock(1.0)
            run.press_button(RED)
            run.select_actions("rematch")
        if game := self.board.setup_game:
            run.coverage.add(f"rematch_setup:{game.name}")
            self.confirm_setup()

    def return_to_lobby(self):
        run = self.run
        if self.board.match:
            run.select_from_menu("end_game")
            run.press_button(RED)
        assert self.board.screen_name == "HomeScreen"
        run.download_documents(self.rng.choice(run.phones))
        if run.secrecy.is_unlocked and self.rng.random() < 0.5:
            run.select_from_menu("lock")

    # At any time

    def disturb_party(self):
        phone = self.rng.choice(self.run.phones)
        if not phone.is_connected:
            phone.connect_socket()
            return self.run.finish_step(f"{phone} reconnects")
        if self.run.list_requesters() and self.rng.random() < 0.7:
            return self.answer_request()
        if not phone.name:
            return self.request_identity(phone)
        step_weights = {
            self.take_seat: 5,
            self.add_term: 3,
            self.opt_in: 3,
            self.opt_out: 0.3,
            self.disconnect_phone: 1,
            self.replace_phone: 0.7,
            self.edit_roster: 1.5,
        }
        return self.select_weighted(step_weights)(phone)

    def take_seat(self, phone):
        self.run.send_message(
            phone,
            type="take_seat",
            name=phone.name,
            seat=self.select_weighted({0: 4, 1: 4, 2: 1, None: 0.5}),
            expected_seating=phone.state["lobby"]["seating_id"],
        )

    def add_term(self, phone):
        self.run.guest_term_count += 1
        text = format_canary(secrecy.GUEST_PREFIX, self.run.guest_term_count)
        self.run.send_message(phone, type="add_term", text=text)

    def opt_in(self, phone):
        if offer := phone.state["lobby"].get("opt_in"):
            self.run.send_message(phone, type="opt_in", game=offer["game"])

    def opt_out(self, phone):
        self.run.send_message(phone, type="opt_out")

    def disconnect_phone(self, phone):
        if len(self.list_named_phones()) > 3:
            phone.disconnect_socket()
            self.run.finish_step(f"{phone} disconnects")

    def replace_phone(self, phone):
        if phone is not self.run.host.owner and len(self.list_named_phones()) > 3:
            self.run.replace_phone(phone)

    def request_identity(self, phone):
        used_names = {other.name for other in self.run.phones}
        name = next(name for name in NAMES if name not in used_names)
        self.run.send_message(phone, type="assume_identity", name=name)

    def answer_request(self):
        """The requester may not answer. Its owner or the host does."""
        run, requester = self.run, self.rng.choice(self.run.list_requesters())
        request_id = requester.state["approvals"]["outgoing"]["id"]
        run.requester_names[request_id] = requester.name
        answer = {"type": "answer_request", "request_id": request_id}
        if requester is not run.host.owner:
            assert not run.send_message(requester, **answer, approved=True)
        approvers = [
            page
            for page in (run.host, *self.list_connected_phones())
            if any(request["id"] == request_id for request in page.state["approvals"]["incoming"])
        ]
        if approvers:
            run.send_message(self.rng.choice(approvers), **answer, approved=self.rng.random() < 0.7)

    def edit_roster(self, _phone):
        run, rng = self.run, self.rng
        guests = run.host.state["host"]["roster"]["guests"]
        guest_id = rng.choice([guest["id"] for guest in guests if guest["kind"] != "screen"])
        messages = [
            {"type": "add_person", "name": rng.choice(NAMES[-2:]), "team": rng.randrange(2)},
            {"type": "move_person", "id": guest_id, "team": rng.randrange(2)},
            {"type": "shuffle_teams", "team_count": rng.choice([2, 3]), "seed": rng.randrange(99)},
            {"type": "change_settings", "team_names": [rng.choice(["Otters", "Foxes", ""])]},
        ]
        if typed_ids := [guest["id"] for guest in guests if guest["kind"] == "typed"]:
            messages.append({"type": "remove_guest", "id": typed_ids[0]})
            if not run.secrecy.is_unlocked:
                messages.append({"type": "set_card_type", "id": typed_ids[0], "card_type": "child"})
        run.send_message(run.host, **rng.choice(messages))

    def change_settings(self):
        track = self.run.host.state["host"]["settings"]["game_settings"]["track"]
        settings = {
            "timer": self.rng.randrange(40, 80),
            "minutes": self.rng.choice([0, 200]),
            "track": self.rng.sample(track, len(track)),
        }
        assert self.run.send_message(self.run.host, type="change_settings", game_settings=settings)

    def list_connected_phones(self):
        return [phone for phone in self.run.phones if phone.is_connected]

    def list_named_phones(self):
        return [phone for phone in self.list_connected_phones() if phone.name]

    def select_weighted(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]


def get_action_weight(action):
    """Prefer the actions that advance a game to those that repeat, undo or leave it."""
    if action["id"].startswith("leave"):
        return 0.01
    if action["is_urgent"] or action["style"] == "quiet":
        return 0.3
    return 4 if action["style"] in ("go", "buzzer") else 1
