import msgspec

from firmware_host.web.host.messages import HOST_ONLY_HANDLERS
from firmware_host.web.host.request_body import MAX_JSON_BYTES
from tests.board import BACK
from tests.web.host.helpers import HostClient

HOST_ONLY_MESSAGE = "Only the host may do this."
VALID_VALUES = {
    "age": 7,
    "team": 0,
    "team_count": 2,
    "card_type": "words",
    "language": "de",
    "languages": ["de"],
}


def test_guest_is_forbidden_on_all_host_routes(party, host):
    guest = party.create_guest("Ann", seat=0)
    routes = [
        (route.method, route.resource.canonical.format(id=1))
        for route in party.server_lifecycle.server_thread.app.router.routes()
        if route.resource.canonical.startswith("/host/api/")
    ]
    assert len(routes) == 13
    for method, path in routes:
        assert guest.fetch_path(method, path, json={}) == (403, HOST_ONLY_MESSAGE)


def test_guest_on_host_page_gets_no_state_and_sends_no_command(party, host):
    guest = HostClient(party)
    state = guest.sync_socket().state
    assert (state.keys(), state["host"], state["panel"]) == (
        {"approvals", "host", "panel"},
        None,
        None,
    )
    for message_type in HOST_ONLY_HANDLERS:
        fields = {
            field.name: VALID_VALUES.get(field.name, "x")
            for field in msgspec.structs.fields(message_type)
            if field.required
        }
        tag = message_type.__struct_config__.tag
        assert guest.send_command(tag, **fields) == HOST_ONLY_MESSAGE


def test_host_socket_requires_joining(party):
    assert party.create_anonymous_client().fetch_path("GET", "/host/socket")[0] == 403


def test_phone_page_of_host_gets_no_host_state_and_sends_no_host_command(host):
    assert not {"host", "panel"} & host.phone.connect_socket().state.keys()
    host.phone.send_message({"type": "reset_party"})
    assert "invalid message" in host.phone.wait_for_close()[1]


def test_connection_changes_are_pushed_to_host(party, host):
    ann = party.create_guest("Ann", seat=0)
    assert [guest["is_online"] for guest in host.guests] == [True]
    socket = host.sync_socket()
    ann.disconnect_socket()
    while socket.state["host"]["roster"]["guests"][0]["is_online"]:
        assert socket.receive_message()


def test_back_button_denies_host_request(party):
    requester = HostClient(party)
    assert not requester.request_host_role(BACK)
    assert requester.change_settings(timer=90) == "Only the host may do this."


def test_new_host_replaces_previous_host(party, host):
    assert HostClient(party).request_host_role()
    assert (host.state, host.panel) == (None, None)


def test_body_must_be_json_object_within_size_limit(host):
    for body in (b"", b"[]", b"{", b"\xff", b"[" * 9000, b'{"timer": NaN}', b"9" * 9000):
        assert host.post_command("wifi", data=body).startswith("Invalid request body")
    assert "16,000 bytes" in host.post_command("wifi", data=b" " * (MAX_JSON_BYTES + 1))


def test_chunked_body_is_rejected_at_size_limit(host):
    async def iter_chunks():
        for _ in range(20):
            yield b" " * 1000

    assert "16,000 bytes" in host.post_command("wifi", data=iter_chunks())


def test_removing_guest_disconnects_only_that_guest(party, host):
    ann, bob = party.create_guest("Ann", seat=0), party.create_guest("Bob", seat=1)
    (row,) = [guest for guest in host.guests if guest["name"] == "Ann"]
    assert host.send_command("remove_guest", id=row["id"]) == ""
    assert ann.wait_for_close()
    assert bob.wait_for_sync()
    assert "Ann" not in [guest["name"] for guest in host.guests]
    assert host.send_command("remove_guest", id=row["id"]) == "That guest has left already."
    for invalid_id in (None, [], {}):
        assert "$.body.id" in host.send_command("remove_guest", id=invalid_id)


def test_removing_all_guests_keeps_host_and_rotates_join_code(party, host):
    party.create_guest("Ann", seat=0)
    code = party.code
    assert host.send_command("reset_party") == ""
    assert host.guests == []
    party.wait_until(lambda: party.code != code)
