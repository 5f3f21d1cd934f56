"""Access control for joining, and the limits on joined guests."""

import aiohttp
import pytest
from aiohttp import WSCloseCode, web

from firmware_host.engine.commands.host import RemoveGuest, ResetParty
from firmware_host.engine.party.state import PartyState
from firmware_host.web.party import limits
from firmware_host.web.party.guests import GuestList

WRONG_CODE = "AAAAAA"


@pytest.mark.parametrize("kind", ["phone", "tv"])
def test_socket_requires_join_code(party, kind):
    anonymous_client = party.create_anonymous_client()
    assert anonymous_client.fetch_path("POST", f"/join?{kind}") == (200, "code")
    assert anonymous_client.fetch_path("POST", f"/join?{kind}", data=WRONG_CODE)[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        anonymous_client.connect_socket(kind)
    assert party.code not in anonymous_client.received


def test_join_code_ignores_case_and_whitespace(party):
    entered_code = f" {party.code[:3].lower()} {party.code[3:]}\n"
    assert party.create_anonymous_client().fetch_path("POST", "/join", data=entered_code)[0] == 204


@pytest.mark.parametrize("address_count", [1, 30])
def test_wrong_codes_are_rate_limited(address_count):
    now = 0.0
    guest_list = GuestList(lambda: now)
    max_attempts = (
        limits.WRONG_CODES_PER_MINUTE if address_count == 1 else limits.TOTAL_WRONG_CODES_PER_MINUTE
    )
    for guess in range(max_attempts):
        with pytest.raises(web.HTTPForbidden):
            guest_list.verify_code(WRONG_CODE, "BCDFGH", f"phone {guess % address_count}")
    with pytest.raises(web.HTTPTooManyRequests):
        guest_list.verify_code("BCDFGH", "BCDFGH", "phone 0")
    now += 60
    guest_list.verify_code("BCDFGH", "BCDFGH", "phone 0")


def test_cross_site_request_is_rejected_despite_guest_cookie(party):
    ann = party.create_guest("Ann", 0)
    assert ann.fetch_path("GET", "/tv", headers={"Host": "elsewhere.invalid"})[0] == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        ann.connect_socket(origin="http://elsewhere.invalid")
    assert "default-src 'none'" in ann.received


def test_removed_guest_cannot_rejoin_with_old_code(board, party):
    ann, bob, old_code = party.create_guest("Ann", 0), party.create_guest("Bob", 0), party.code
    party.run_command(RemoveGuest(board.daemon.engine.context.party.people.members[0].id))
    ann.wait_for_close()
    assert ann.fetch_path("POST", "/join", data=old_code)[0] == 403
    assert party.code not in ann.received
    assert bob.wait_for_sync()["party"]["seats"][0]["member_names"] == ["Bob"]

    party.run_command(ResetParty())
    bob.wait_for_close()
    assert board.daemon.engine.context.party.browsers == ()


@pytest.mark.parametrize("name", ["", "  ", "\u202e\x00", "Wolfeschlegelsteinhausen"])
def test_invalid_name_is_rejected(party, name):
    assert (
        party.create_anonymous_client().join_party().connect_socket().take_seat(name, 0)
        == "A name has 1 to 20 letters."
    )


def test_name_stays_reserved_while_phone_is_disconnected(party):
    ann = party.create_guest("Ann", 1)
    other = party.create_anonymous_client().join_party().connect_socket()
    ann.disconnect_socket()
    reply = other.send_request({"type": "take_seat", "name": "ann", "seat": 1})
    assert reply["error_message"] == "Ann is here already. Pick another name."
    assert reply["details"] == {"taken_name": "Ann"}
    assert other.take_seat("Bob", 4) == "There is no such seat."
    assert ann.connect_socket().state["identity"] == {"name": "Ann", "seat": 1}


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        '{"body": {"type": "action", "action_id": {"do": ' + "[" * 4000,
        '{"body": {"type": "action", "action_id": 1}}',
        '{"body": {"type": "take_seat", "seat": "0", "name": "A"}}',
        '{"body": {"type": "opt_out", "phone": "another"}}',
        '{"body": {"type": "RefreshDecks"}}',
        '{"body": {"type": "draw", "ink": [["words", 0, 0]]}}',
        '{"body": {"type": "draw", "ink": [[1001, 0, 0]]}}',
        '{"body": {"type": "' + "ä" * 200 + '"}}',
    ],
    ids=lambda message: message[:60],
)
def test_malformed_message_closes_socket_with_reason(party, message):
    ann = party.create_guest("Ann", 0)
    ann.send_text(message)
    code, reason = ann.wait_for_close()
    assert code == WSCloseCode.POLICY_VIOLATION
    assert reason.startswith("invalid message: ")


def test_message_size_is_limited(party):
    ann = party.create_guest("Ann", 0)
    message = '{"id": 0, "body": {"type": "ping"}}'
    ann.send_text(message.ljust(limits.MAX_MESSAGE_BYTES))
    assert ann.wait_for_reply(0)["status"] == "ok"
    ann.send_text(message.ljust(limits.MAX_MESSAGE_BYTES + 2))
    assert ann.wait_for_close()[0] == WSCloseCode.MESSAGE_TOO_BIG


def test_message_rate_is_limited(party, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST_SIZE", 3)
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0.001)
    ann = party.create_anonymous_client().join_party().connect_socket()
    for _ in range(3):
        ann.send_message({"type": "release_card"})
    assert ann.wait_for_close() == (WSCloseCode.POLICY_VIOLATION, "at most 0.001 messages a second")


def test_guest_and_page_counts_are_limited(party, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 2)
    party.create_anonymous_client().join_party()
    ann, bob = party.create_guest("Ann", 0), party.create_guest("Bob", 1)
    extra_client = party.create_anonymous_client()
    assert extra_client.fetch_path("POST", "/join", data=party.code) == (
        503,
        "The party is full: 2 guests.",
    )
    bob.disconnect_socket()
    party.create_guest("Cy", 1)
    assert ann.wait_for_sync()["party"]["seats"][1]["member_names"] == ["Cy"]
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    assert extra_client.fetch_path("POST", "/join") == (503, "Too many pages are open: 2.")


def test_dead_sockets_do_not_block_reconnecting_phones(party):
    tv = party.create_tv_client()
    phones = [party.create_anonymous_client().join_party().connect_socket() for _ in range(98)]
    dead_sockets = [phone.socket for phone in phones]  # left open, as after a Wi-Fi drop
    for phone in phones:
        assert phone.fetch_path("POST", "/join") == (204, "")
        phone.connect_socket()
    latecomer = party.create_anonymous_client().join_party().connect_socket()
    for client in (tv, latecomer, *phones):
        assert client.wait_for_sync()
    assert len(party.server_lifecycle.server_thread.party.clients) == limits.MAX_PAGES
    del dead_sockets


def test_full_guest_list_evicts_from_address_with_most_guests(monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 4)
    guest_list = GuestList()
    guest_list.sync_with_party(PartyState(browsers=tuple("abcd")))
    for browser, address in zip("abcd", ("single", "shared", "shared", "shared"), strict=True):
        guest_list.record_join(browser, address)
    for guest in guest_list.guests[1:]:
        guest.name = "Named"
    assert guest_list.select_guest_to_evict([]).address == "shared"


def test_tv_client_cannot_take_seat(party):
    tv = party.create_tv_client()
    tv.send_message({"type": "take_seat", "seat": 0, "name": "TV"})
    assert tv.wait_for_close()[0] == WSCloseCode.POLICY_VIOLATION
