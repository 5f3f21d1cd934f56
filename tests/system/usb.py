"""A board with nothing on its GPIO: an arcade encoder through uinput, and QEMU's USB keyboard."""

from firmware_host.board.gestures import Button
from tests.system.game_driver import GameDriver
from tests.system.machine import report_pass, wait_until

FIFO = "/run/encoder"
EV_KEY, EV_ABS, BTN_TRIGGER, ABS_X = 1, 3, 288, 0
MAX_TURNS = 70
NO_GPIO_CONFIG = r'[pins]\nfitted = false\n[game]\nlanguage = "en"\n'


class Encoder:
    def __init__(self, guest):
        self._guest = guest

    def plug_encoder(self, usb_port):
        script = f"/usr/bin/python3 /srv/encoder.py {FIFO} {usb_port}/input0"
        run_and_wait_for_log(
            self._guest, "encoder is plugged in", f"systemd-run -u encoder {script}"
        )
        wait_until("the encoder's FIFO", lambda: self._guest.run_shell(f"find /run -path {FIFO}"))

    def unplug_encoder(self):
        run_and_wait_for_log(
            self._guest, "encoder is unplugged", f"systemctl stop encoder; rm {FIFO}"
        )

    def build_key_command(self, line, is_pressed):
        return f"echo {EV_KEY} {BTN_TRIGGER + list(Button).index(line)} {int(is_pressed)} >{FIFO}"

    def press_button(self, line, hold_seconds=0.15):
        down, up = self.build_key_command(line, True), self.build_key_command(line, False)
        self._guest.run_shell(f"{down}; sleep {hold_seconds}; {up}; sleep 0.6")

    def turn_dial(self, clicks):
        for _ in range(abs(clicks)):
            axis_values = (255 if clicks > 0 else 0, 127)
            self._guest.run_shell(
                "; ".join(
                    f"echo {EV_ABS} {ABS_X} {value} >{FIFO}; sleep 0.2" for value in axis_values
                )
            )


def run_and_wait_for_log(guest, message, command):
    """Run `command`, and wait until the service logs `message` once more."""
    count_command = f"journalctl -u partyboard | grep -c '{message}'"
    before = guest.run_shell(count_command, expected_status=None)
    command() if callable(command) else guest.run_shell(command)
    wait_until(
        f'"{message}" in the log',
        lambda: guest.run_shell(count_command, expected_status=None) != before,
    )


def check_without_gpio(guest, config):
    """Start with an empty state directory, and leave a finished game in the journal."""
    guest.run_shell("systemctl stop partyboard; rm -r /var/lib/partyboard/*; modprobe uinput")
    guest.run_shell(f"printf '{NO_GPIO_CONFIG}' >{config}; systemctl start partyboard")
    assert "gpiochip" not in guest.run_shell(f"ls -l /proc/{guest.get_unit_property('MainPID')}/fd")
    encoder = Encoder(guest)
    game = GameDriver(guest, encoder)
    check_key_learning(guest, game, encoder)
    check_full_game(game)
    check_event_timestamps(guest, game, encoder)
    check_keyboard(guest, game)
    assert guest.get_unit_property("NRestarts") == "0"


def check_key_learning(guest, game, encoder):
    encoder.plug_encoder("usb-1")
    encoder.press_button("team4", hold_seconds=3)
    wait_until("the key learning screen", lambda: game.is_text_displayed("Press it now"))
    for button in Button:
        encoder.press_button(button)
    encoder.turn_dial(1)
    encoder.turn_dial(-1)
    wait_until("the screen's test", lambda: game.is_text_displayed("Red: keep this one"))
    encoder.press_button("back")
    wait_until("the games", lambda: game.is_text_displayed("Pick a game"))
    report_pass("an unknown encoder, plugged in after start-up, is mapped by key learning")

    encoder.unplug_encoder()
    guest.run_shell("systemctl restart partyboard")
    encoder.plug_encoder("usb-2")
    game.select_from_menu("Close the menu")
    wait_until("the games", lambda: game.is_text_displayed("Pick a game"))
    report_pass("its buttons and stick still work after a restart, in another USB port")


def check_full_game(game):
    for turn_count in range(1, MAX_TURNS):
        game.play_turn()
        if game.get_score()["winner"] is not None:
            return report_pass(f"a whole game on USB buttons alone, won in {turn_count} turns")
    raise AssertionError(f"no winner within {MAX_TURNS} turns: {game.get_score()}")


def check_event_timestamps(guest, game, encoder):
    """Read late, a long press and its release arrive together; only timestamps separate them."""
    daemon_pid = guest.get_unit_property("MainPID")
    down, up = encoder.build_key_command("back", True), encoder.build_key_command("back", False)
    guest.run_shell(
        f"date -s '+3 hours'; kill -STOP {daemon_pid}; "
        f"{down}; sleep 1.5; {up}; sleep 0.2; kill -CONT {daemon_pid}"
    )
    wait_until("the menu", lambda: game.is_highlighted("Close the menu"))
    encoder.unplug_encoder()
    report_pass("a long press during SIGSTOP is recognized, despite a wall clock jump")


def check_keyboard(guest, game):
    def plug_keyboard():
        guest.send_qmp("device_add", driver="usb-kbd", id="keyboard")

    def send_key(name):
        guest.send_qmp("send-key", keys=[{"type": "qcode", "data": name}])
        guest.run_shell("sleep 0.6")

    run_and_wait_for_log(guest, "Keyboard is plugged in", plug_keyboard)
    send_key("up")
    wait_until("the last row", lambda: game.is_highlighted("Power off"))
    send_key("spc")
    wait_until("the question", lambda: game.is_text_displayed("Power off?"))
    send_key("esc")
    wait_until("the menu", lambda: game.is_highlighted("Power off"))
    report_pass("a USB keyboard works without key learning")
