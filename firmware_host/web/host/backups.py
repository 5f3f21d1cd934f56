"""Backup download and restore. Each request carries the age check's answer and the PIN."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web

from firmware_host.config.passwords import restore_password
from firmware_host.engine.commands.backup import AuthorizeBackup, PinRequiredError
from firmware_host.engine.screen import ActionRejectedError
from firmware_host.engine.sender import Sender
from firmware_host.locales import _, get_language, retranslate
from firmware_host.util import files
from firmware_host.util.errors import InputError
from firmware_host.web.host.request_body import iter_body_chunks
from firmware_host.web.host.system import run_worker_task
from firmware_host.web.installation import Installation
from firmware_host.web.party.party import Party

AUTHORIZATION_HEADER = "X-Backup-Authorization"  # an `AuthorizeBackup` as JSON
MAX_UPLOAD_BYTES = 256 * 2**20
RESTART_DELAY_SECONDS = 1.0  # lets the response be sent first
CHUNK_BYTES = 2**16


class BackupApi:
    def __init__(self, party: Party, installation: Installation) -> None:
        self._party, self._installation = party, installation
        self._state_dir = party.state_dir
        self._backup_lock = asyncio.Lock()

    async def download_backup(self, request: web.Request) -> web.StreamResponse:
        """Create a backup in a temporary directory and stream it to the client.

        The state directory is not used, so that a full or read-only SD card can be backed up.
        """
        if "check" in request.query:
            return await self._check_authorization(request)
        async with self._acquire_backup_lock(request):
            with tempfile.TemporaryDirectory(prefix="partyboard-") as directory:
                backup_path = Path(directory, "backup.zip")
                config, unsaved_state = self._installation.config, self._party.link.unsaved_state
                result = await run_worker_task(
                    "back-up", get_language(), self._state_dir, backup_path, config, unsaved_state
                )
                await self._authorize_request(request)  # the PIN or the host may have changed
                return await _send_backup(request, backup_path, result["warnings"])

    async def restore_backup(self, request: web.Request) -> web.Response:
        if (restart := self._installation.restart) is None:
            raise ActionRejectedError("Stop this board, and use `partyboard restore`.")
        if self._party.link.engine.context.status.system.flashing:
            raise ActionRejectedError(_("The Nano is being flashed. Wait until that is done."))
        async with self._acquire_backup_lock(request):
            result = await self._stage_upload(request)
            if (config := result.pop("config")) and request.query.get("config") != "no":
                result["warnings"] += await self._restore_config(config)
        asyncio.get_running_loop().call_later(RESTART_DELAY_SECONDS, restart)
        return web.json_response(result)

    async def _stage_upload(self, request: web.Request) -> dict[str, Any]:
        try:
            # In the state directory, because the image's /tmp is in memory.
            with files.create_temp_file(self._state_dir) as upload_path:
                with files.open_temp_file(upload_path) as file:
                    async for chunk in iter_body_chunks(request, MAX_UPLOAD_BYTES):
                        await asyncio.to_thread(file.write, chunk)
                await self._authorize_request(request)  # the PIN or the host may have changed
                return await run_worker_task(
                    "restore", get_language(), self._state_dir, upload_path
                )
        except OSError as error:
            raise ActionRejectedError(
                _("The board cannot store the file: {cause}.").format(cause=error.strerror)
            ) from None

    async def _restore_config(self, config: str) -> list[str]:
        """Install `config` through the system service, and return any warnings."""
        if (system := self._installation.system) is None:
            return [_("its config was left out, as only an installed board can take one")]
        try:
            completed = await asyncio.to_thread(restore_password, config, self._installation.config)
            await asyncio.to_thread(system.set_config, completed or config)
        except InputError as error:
            return [_("its config was left out: {cause}").format(cause=error)]
        if completed is None:
            return [_("its config has no MQTT password; enter it again under [mqtt]")]
        return []

    @asynccontextmanager
    async def _acquire_backup_lock(self, request: web.Request) -> AsyncIterator[None]:
        await self._authorize_request(request)
        if self._backup_lock.locked():
            raise web.HTTPTooManyRequests(text=_("The board is still busy with another backup."))
        async with self._backup_lock:
            yield

    async def _authorize_request(self, request: web.Request) -> None:
        """Raise `ActionRejectedError` unless `request` passes the age check and has the PIN."""
        header = request.headers.get(AUTHORIZATION_HEADER, "{}").encode(errors="replace")
        try:
            command = msgspec.json.decode(header, type=AuthorizeBackup)
        except (msgspec.DecodeError, RecursionError) as error:
            raise web.HTTPBadRequest(text=f"{AUTHORIZATION_HEADER}: {error}") from None
        guest = self._party.guest_list.find_guest(request)
        await self._party.link.send_command(command, guest.sender if guest else Sender())

    async def _check_authorization(self, request: web.Request) -> web.Response:
        """Return the verdict alone, so that the page can ask again before it transfers a file."""
        result = {"needs_pin": False, "error_message": ""}
        try:
            await self._authorize_request(request)
        except PinRequiredError:
            result["needs_pin"] = True
        except ActionRejectedError as error:
            result["error_message"] = retranslate(str(error))
        return web.json_response(result)


async def _send_backup(
    request: web.Request, backup_path: Path, warnings: list[str]
) -> web.StreamResponse:
    response = web.StreamResponse(
        headers={
            "Cache-Control": "no-store",
            "Content-Type": "application/zip",
            "Content-Disposition": 'attachment; filename="partyboard-backup.zip"',
            "X-Warnings": json.dumps([warning[:200] for warning in warnings[:5]]),
        }
    )
    with backup_path.open("rb") as file, suppress(ConnectionError):
        response.content_length = backup_path.stat().st_size
        await response.prepare(request)
        while chunk := file.read(CHUNK_BYTES):
            await response.write(chunk)
    return response
