"""The slow system requests of the host's page: the doctor, and changing the Wi-Fi."""

import asyncio
import logging
from typing import Any

import msgspec
from aiohttp import web

from firmware_host.appliance.wifi import validate_wifi
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.locales import ENGLISH, _, use_language
from firmware_host.util.errors import InputError
from firmware_host.util.worker_process import run_in_worker_async
from firmware_host.web.host.request_body import read_json_body
from firmware_host.web.installation import Installation
from firmware_host.web.party.party import Party

log = logging.getLogger(__name__)

WORKER_TARGET = "firmware_host.cli.worker_tasks:run_job"
WORKER_TIMEOUT_SECONDS = 600  # a Pi Zero is slow


class _WifiRequest(msgspec.Struct, frozen=True):
    name: str  # empty for the board's own hotspot
    password: str = ""
    country: str = ""


class SystemApi:
    def __init__(self, party: Party, installation: Installation) -> None:
        self._party, self._installation = party, installation
        self._doctor_lock = asyncio.Lock()

    async def run_doctor(self, request: web.Request) -> web.Response:
        if not self._installation.has_real_hardware:
            raise ActionRejectedError(_("The simulator has no parts to check."))
        if self._doctor_lock.locked():
            raise web.HTTPTooManyRequests(text=_("The board is being checked already."))
        async with self._doctor_lock:
            state_dir, config = self._party.state_dir, self._installation.config
            return web.json_response(await run_worker_task("doctor", ENGLISH, state_dir, config))

    async def set_wifi(self, request: web.Request) -> web.Response:
        system, wifi = self._installation.system, await read_json_body(request, _WifiRequest)
        if system is None or self._party.link.engine.context.status.system.network is None:
            raise ActionRejectedError(_("This board does not manage its own Wi-Fi."))
        # The root helper validates again, but its errors are in English only.
        validate_wifi(wifi.name, wifi.password, wifi.country)
        await asyncio.to_thread(system.set_wifi, wifi.name, wifi.password, wifi.country)
        return web.json_response({})


async def run_worker_task(name: str, language: str, *arguments: object) -> dict[str, Any]:
    """Run the task `name` in a child process, and return its JSON result.

    Raise `ActionRejectedError` if the task fails, times out or rejects its input.
    """
    try:
        with use_language(language):
            result: dict[str, Any] = await run_in_worker_async(
                WORKER_TARGET, name, *arguments, timeout=WORKER_TIMEOUT_SECONDS
            )
    except InputError as error:
        raise ActionRejectedError(str(error)) from None
    except Exception:
        log.exception("the worker job %r failed", name)
        raise ActionRejectedError(_("The board could not finish that. Its log says why.")) from None
    return result
