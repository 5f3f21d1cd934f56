"""Shows the TV's page on the Pi's own HDMI port, in the cog browser."""

import os
import socket
import time
from pathlib import Path

# Higher resolutions need more memory than a Zero has, and the TV upscales this one.
MAX_RESOLUTION = "1280x720"
# web/party/static/kiosk.js needs a microphone to start audio. The mock hides any real one.
MOCK_MICROPHONE_FLAGS = (
    "--enable-mock-capture-devices=true",
    "--enable-media-stream=true",
    "--set-permissions=all",
)


def find_hdmi_sound_card(sys_class: Path = Path("/sys/class")) -> str | None:
    """Return ALSA's name for the HDMI port with a connected display. A Pi 4 has two ports."""
    cards = {card.read_text().strip() for card in sys_class.glob("sound/card*/id")}
    for status_path in sorted(sys_class.glob("drm/card*-HDMI-A-*/status")):
        if status_path.read_text().strip() == "connected":
            numbered_name = f"vc4hdmi{int(status_path.parent.name[-1]) - 1}"
            return next((name for name in (numbered_name, "vc4hdmi") if name in cards), None)
    return None


def launch_browser(port: int) -> None:
    """Wait until the web server, which may be off, listens on `port`, then exec the browser."""
    while not _is_listening(port):
        time.sleep(2)
    os.environ.setdefault("COG_PLATFORM_DRM_MODE_MAX", MAX_RESOLUTION)
    if card := find_hdmi_sound_card():
        os.environ.setdefault("ALSA_CARD", card)
    url = f"http://127.0.0.1:{port}/tv?kiosk"
    os.execvp("cog", ["cog", *MOCK_MICROPHONE_FLAGS, "--webprocess-failure=exit", url])


def _is_listening(port: int) -> bool:
    with socket.socket() as connection:
        return connection.connect_ex(("127.0.0.1", port)) == 0
