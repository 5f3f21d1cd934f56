"""The content and timing of the daemon's notifications to systemd."""

import os

import pytest

from firmware_host.daemon.watchdog import SystemdNotifier
from tests.appliance.notify_socket import open_notify_socket, read_pending_messages
from tests.board import RED


@pytest.fixture
def attach_notifier(board):
    with open_notify_socket() as (listener, address):

        def attach_notifier(**environment):
            board.daemon.observers.append(
                SystemdNotifier({"NOTIFY_SOCKET": address, **environment})
            )
            board.advance_clock(0)
            assert read_pending_messages(listener) == ["READY=1"]
            return listener

        yield attach_notifier


def test_watchdog_is_pinged_three_times_per_timeout_regardless_of_input(board, attach_notifier):
    listener = attach_notifier(WATCHDOG_USEC="30000000", WATCHDOG_PID=str(os.getpid()))
    for _ in range(3):
        board.press_button(RED)
    board.advance_clock(30)
    assert read_pending_messages(listener) == ["WATCHDOG=1"] * 3


def test_sleeping_board_pings_watchdog(board, attach_notifier):
    board.advance_clock(21 * 60)
    listener = attach_notifier(WATCHDOG_USEC="30000000")
    board.advance_clock(61)
    assert read_pending_messages(listener) == ["WATCHDOG=1"] * 6


def test_watchdog_pings_stop_when_input_fails(board, attach_notifier, caplog):
    listener = attach_notifier(WATCHDOG_USEC="3000000")
    board.hardware.pin_factory.alive = False
    board.advance_clock(5)
    assert read_pending_messages(listener) == []
    assert caplog.text.count("buttons can no longer be read") == 1


@pytest.mark.parametrize(
    "environment", [{}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_USEC": "900", "WATCHDOG_PID": "0"}]
)
def test_no_wakeup_without_watchdog_for_this_process(board, attach_notifier, environment):
    listener = attach_notifier(**environment)
    assert board.daemon.observers[-1](board.daemon, board.now + 60) is None
    assert read_pending_messages(listener) == []


def test_ready_notification_is_retried_until_delivered(board, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Unix socket paths have a length limit
    board.daemon.observers.append(SystemdNotifier({"NOTIFY_SOCKET": "notify"}))
    board.press_button(RED)
    with open_notify_socket("notify") as (listener, _):
        board.press_button(RED)
        assert read_pending_messages(listener) == ["READY=1"]
