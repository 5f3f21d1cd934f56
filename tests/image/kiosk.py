"""The TV page in the image's kiosk browser.

QEMU's Pi has no display that Linux can drive, so the image boots on QEMU's generic ARM machine. It
uses a virgl GPU, because cog 0.18 crashes without a GPU.
"""

import lzma
import subprocess

import zxingcpp
from PIL import ImageGrab

from tests.image.pi import MEMORY, Pi
from tests.image.radios import create_radios
from tests.system.game_driver import GameDriver
from tests.system.machine import TIMEOUT_SECONDS, manage_machine, report_pass, wait_until
from tests.xvfb import start_virtual_display

SD_CONTROLLER_MODULES = ("cqhci", "sdhci-pci")
WAV_HEADER_BYTES = 44
WIDTH, HEIGHT = 1280, 720
# The udev rule and the unit expect an HDMI connector, and this machine's has another name.
PLUG_HDMI_COMMAND = """
cp -a /sys/class/drm /run/drm && mkdir /run/drm/card0-HDMI-A-1 &&
echo connected >/run/drm/card0-HDMI-A-1/status && mount --bind /run/drm /sys/class/drm &&
udevadm trigger --settle /dev/dri/card0"""
UNPLUG_HDMI_COMMAND = (
    "echo disconnected >/run/drm/card0-HDMI-A-1/status && udevadm trigger /dev/dri/card0"
)


def power_on(card, display):
    options = card.load_kernel(console="ttyAMA0", agent_port="/dev/virtio-ports/agent")
    _add_modules(card.directory, SD_CONTROLLER_MODULES)
    return card.start_qemu(
        options,
        *("-M", "virt", "-cpu", "cortex-a53", "-m", MEMORY, "-serial", "file:console.log"),
        *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=agent"),
        *("-drive", "file=card.img,format=raw,if=none,id=card"),
        *("-device", "sdhci-pci", "-device", "sd-card,drive=card"),
        *("-device", f"virtio-gpu-gl-pci,xres={WIDTH},yres={HEIGHT}", "-device", "qemu-xhci"),
        *("-display", "sdl,gl=on"),
        *("-audiodev", "wav,id=speaker,path=audio.wav", "-device", "usb-audio,audiodev=speaker"),
        DISPLAY=display,
    )


def _add_modules(directory, names):
    """Append the modules `names` from the build cache to the initramfs, and update its list."""
    module_list = subprocess.check_output(
        ["cpio", "--quiet", "-i", "--to-stdout", "-F", "initrd", "modules"],
        cwd=directory,
        text=True,
    )
    files = [f"{name}.ko" for name in names]
    for name in files:
        (compressed_path,) = directory.parent.glob(f"kernel/root/usr/lib/modules/**/{name}.xz")
        (directory / name).write_bytes(lzma.decompress(compressed_path.read_bytes()))
    (directory / "modules").write_text("\n".join([*module_list.split(), *files, ""]))
    append_command = ["cpio", "--quiet", "-o", "-H", "newc", "--append", "-F", "initrd"]
    subprocess.run(
        append_command, input="\n".join([*files, "modules"]), cwd=directory, text=True, check=True
    )


def check_kiosk(card):
    card.write_notepad_config()
    # QEMU's window grows from the centre.
    with start_virtual_display(2 * WIDTH, 2 * HEIGHT) as display:
        qemu = power_on(card, display)
        with manage_machine(qemu, lambda: Pi(card.directory, qemu)) as pi:
            _check_display(pi, display)


def _check_display(pi, display):
    """Check the kiosk's picture and sound, and save lobby.png and game.png for inspection."""
    available_mib = []

    def scan_qr_prefixes(name):
        available_mib.append(
            int(pi.run_shell("sleep 1; grep MemAvailable /proc/meminfo").split()[1]) / 1024
        )
        screen = ImageGrab.grab(xdisplay=display)
        screen = screen.crop(screen.getbbox())
        screen.save(pi.directory / name)
        return {code.text[:5] for code in zxingcpp.read_barcodes(screen)}

    def has_audio():
        return any((pi.directory / "audio.wav").read_bytes()[WAV_HEADER_BYTES:])

    create_radios(pi)
    pi.wait_for_network("hotspot")
    assert not has_audio()
    pi.run_shell(PLUG_HDMI_COMMAND)
    wait_until(
        "both QR codes",
        lambda: scan_qr_prefixes("lobby.png") == {"WIFI:", "HTTP:"},
        3 * TIMEOUT_SECONDS,
    )
    report_pass("on a screen, cog shows both QR codes")

    pi.press_button("back")
    GameDriver(pi).play_turn()
    wait_until("the game", lambda: "WIFI:" not in scan_qr_prefixes("game.png") and has_audio())
    assert (
        pi.get_unit_property("NRestarts", "partyboard-kiosk")
        == pi.get_unit_property("NRestarts")
        == "0"
    )
    report_pass(
        f"cog shows a turn, with sound and no crash; {min(available_mib):.0f} MiB available"
    )

    pi.run_shell(UNPLUG_HDMI_COMMAND)
    wait_until(
        "the browser to exit",
        lambda: not pi.run_shell("pgrep -u partyboard-kiosk", expected_status=None),
    )
    report_pass("the browser exits when HDMI is unplugged")
