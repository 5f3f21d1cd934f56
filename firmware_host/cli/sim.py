"""`partyboard sim`: the daemon on a virtual board, played in the browser."""

import argparse
import asyncio
import errno
import logging
import os
import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack
from dataclasses import replace

from aiohttp import web

from firmware_host.cli.options import add_config_option, add_state_dir_option, get_state_dir
from firmware_host.config import Config, PinsConfig, load_config
from firmware_host.config.strip_target import suggest_ddp_url, validate_strip_target
from firmware_host.config.validation import InvalidValueError
from firmware_host.daemon.loop import Daemon
from firmware_host.devices import health
from firmware_host.devices.strip_factory import open_standalone_strip
from firmware_host.engine.board_status import PhoneServerState
from firmware_host.util.errors import InputError
from firmware_host.virtual.board import VirtualBoard
from firmware_host.web import ALL_INTERFACES
from firmware_host.web.app import create_party_app
from firmware_host.web.installation import Installation
from firmware_host.web.party.party import Party
from firmware_host.web.simulator.cables import Cables
from firmware_host.web.simulator.routes import add_simulator_routes
lazy from firmware_host.daemon.mqtt_publisher import MqttPublisher

LOOPBACK = "127.0.0.1"
LINKS = {"TV": "/tv", "Phone": "/join", "Host": "/host"}


def configure_parser(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_parse_port_argument,
        metavar="N",
        help="default: the config's [web] port; 0: any free one",
    )
    parser.add_argument(
        "--lan", action="store_true", help="let phones and a TV on the local network join"
    )
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")
    parser.add_argument(
        "--strip",
        type=_parse_strip_argument,
        metavar="TARGET",
        help="light a real strip too: a serial port, or ddp://HOST for WLED",
    )
    add_config_option(parser)
    add_state_dir_option(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="deal the same cards every time")


def run(arguments: argparse.Namespace) -> int:
    logging.basicConfig(format="partyboard: %(message)s")
    config = _add_simulated_console(load_config(arguments.config), real_strip=bool(arguments.strip))
    port = config.web.port if arguments.port is None else arguments.port
    interface = ALL_INTERFACES if arguments.lan else LOOPBACK
    with (
        _open_listener(interface, port) as listener,
        VirtualBoard(config) as board,
        ExitStack() as exit_stack,
    ):
        if arguments.strip:
            # To log reconnections.
            logging.getLogger(health.__name__).setLevel(logging.INFO)
            board.mirror_pixels = exit_stack.enter_context(
                open_standalone_strip(replace(config.strip, port=arguments.strip))
            )
        asyncio.run(_serve_simulator(arguments, listener, board))
    return 0


def _add_simulated_console(config: Config, *, real_strip: bool) -> Config:
    """Return `config` with default pins if it lacks a console (USB buttons); the page has one."""
    pins = config.pins
    if None in (pins.red, pins.back, pins.dial_a, pins.dial_push):
        config = replace(config, pins=PinsConfig())
    return replace(config, strip=replace(config.strip, fitted=True)) if real_strip else config


async def _serve_simulator(
    arguments: argparse.Namespace, listener: socket.socket, board: VirtualBoard
) -> None:
    state_directory = get_state_dir(arguments)
    party = Party(listener.getsockname(), state_directory)

    def create_daemon() -> Daemon:
        daemon = Daemon(
            board.config, state_directory, pin_factory=board.pin_factory, seed=arguments.seed
        )
        daemon.engine = daemon.engine.with_status(
            phones=PhoneServerState(enabled=True, always_on=True)
        )
        daemon.observers.append(party.link)
        party.attach_daemon(daemon)
        if board.config.mqtt.url:
            MqttPublisher(board.config.mqtt).attach_to_daemon(daemon)
        return daemon

    cables = Cables(board, create_daemon)
    app = create_party_app(party, Installation(restart=cables.restart_daemon), lan=arguments.lan)
    add_simulator_routes(app, board, cables, LINKS)

    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(signal_number, stopped.set)
        except NotImplementedError:  # Windows
            signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stopped.set))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await cables.power_on()
        await web.SockSite(runner, listener).start()
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The board is at {address} (Ctrl+C stops it)", flush=True)
        if not board.config.oled.fitted:
            print(f"It has no OLED, so its screen is on the TV: {address}tv", flush=True)
        if arguments.lan:
            print(_format_join_instructions(party), flush=True)
        if not arguments.no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await stopped.wait()
    finally:
        await runner.cleanup()
        await cables.power_off(save=True)


def _format_join_instructions(party: Party) -> str:
    if party.invitation is None:
        return "This computer is on no network yet, so no phone can join"
    address, code, _ = party.invitation
    return f"Phones join at http://{address}/ and a TV at http://{address}/tv, with code {code}"


def _open_listener(interface: str, port: int) -> socket.socket:
    try:
        return socket.create_server((interface, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            reason = "it is in use, perhaps by another partyboard"
        cause = (
            f"cannot listen on port {port}: {reason}. Choose another with --port N (0 finds one)"
        )
        raise InputError(cause) from None


def _parse_strip_argument(text: str) -> str:
    if suggested_url := suggest_ddp_url(text):
        raise argparse.ArgumentTypeError(f"for WLED, write {suggested_url}")
    try:
        return validate_strip_target(text)
    except InvalidValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _parse_port_argument(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
