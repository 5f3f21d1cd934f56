"""Fast checks of the image recipe. `make test-image` builds and boots the image."""

import re
import subprocess
from pathlib import Path

import pytest

RECIPE_DIR = Path(__file__).parents[2] / "image"
BUILD_PATH = "/home/maker/partyboard"
BOOTSTRAPPED_FILES = {
    "etc/shadow": "root:*:1::::::\npartyboard:!*:1::::::\n",
    "etc/hostname": "makers-laptop\n",
    "etc/resolv.conf": "search makers-laptop\n",
    "etc/machine-id": "0123\n",
    "etc/ssh/ssh_host_ed25519_key": "-----BEGIN OPENSSH PRIVATE KEY-----\n",
    "etc/ssh/ssh_host_ed25519_key.pub": "root@makers-laptop\n",
    "var/log/dpkg.log": f"{BUILD_PATH}/build\n",
    "opt/program": "",
    "root/.profile": "",
    "usr/local/bin/partyboard": "",
}


def run_scrub(root, files):
    for name, text in (BOOTSTRAPPED_FILES | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run(
        [RECIPE_DIR / "scrub.sh", root, BUILD_PATH], capture_output=True, text=True
    )


def test_scrub_removes_build_machine_data(tmp_path):
    assert run_scrub(tmp_path, {}).returncode == 0
    remaining_text = "".join(path.read_text() for path in tmp_path.rglob("*") if path.is_file())
    assert not re.search("maker|PRIVATE|0123", remaining_text)


@pytest.mark.parametrize(
    ("name", "text", "expected_name"),
    [
        ("etc/shadow", "pi:$y$hash:1::::::\n", "pi"),
        ("etc/shadow", "root::1::::::\n", "root"),
        ("etc/ssl/snakeoil.key", "-----BEGIN PRIVATE KEY-----\n", "snakeoil.key"),
        ("opt/script", f"#!{BUILD_PATH}/.venv/bin/python\n", "opt/script"),
    ],
)
def test_scrub_fails_on_password_private_key_or_build_path(tmp_path, name, text, expected_name):
    result = run_scrub(tmp_path, {name: text})
    assert result.returncode == 1 and expected_name in result.stderr


def test_boot_config_references_only_files_in_recipe():
    config = (RECIPE_DIR / "boot/config.txt").read_text()
    referenced_names = re.findall(
        r"(?m)^(?:kernel=|initramfs |cmdline=|device_tree=bcm)([\w-]+)", config
    )
    recipe_text = (RECIPE_DIR / "kernel.sh").read_text() + " ".join(
        map(str, RECIPE_DIR.glob("boot/*"))
    )
    assert (
        len(referenced_names) == 4
        and [name for name in referenced_names if name not in recipe_text] == []
    )
