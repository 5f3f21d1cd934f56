#!/bin/sh
# Packs DIR/disk.img: the bootstrapped root, an owner with sudo, this checkout, and wheels.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
checkout=$here/../..
cd "$1"
rm -rf staged disk.img
cp -a root staged
cp -a kernel/modules staged/usr/lib
depmod -b staged "$(ls kernel/modules)"

mkdir -p staged/srv/partyboard staged/boot/firmware
cp -a wheels "$here/agent.py" "$here/parts.sh" "$here/encoder.py" staged/srv
(cd "$checkout" && tar -c --exclude __pycache__ firmware_host systemd pyproject.toml README.md LICENSE) |
    tar -x -C staged/srv/partyboard
printf 'dtparam=audio=on\n[pi4]\narm_boost=1\n' >staged/boot/firmware/config.txt
echo guest >staged/etc/hostname
echo '127.0.0.1 localhost guest' >staged/etc/hosts
chroot staged useradd --create-home --key HOME_MODE=0700 owner
echo 'owner ALL=(ALL) NOPASSWD: ALL' >staged/etc/sudoers.d/owner

cat >staged/etc/systemd/system/agent.service <<'END'
[Unit]
Before=partyboard.service
[Service]
ExecStartPre=/srv/parts.sh
ExecStart=/usr/bin/python3 /srv/agent.py /dev/virtio-ports/agent
TimeoutStartSec=infinity
[Install]
WantedBy=multi-user.target
END
# The service mounts a private /proc, which lacks the cpuinfo bind mount from parts.sh.
mkdir staged/etc/systemd/system/partyboard.service.d
cat >staged/etc/systemd/system/partyboard.service.d/model.conf <<'END'
[Service]
BindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo
# rpi-lgpio reads the revision from the device tree, and this machine has none.
Environment=RPI_LGPIO_REVISION=a02082
END
systemctl --quiet --root staged enable agent.service
systemctl --quiet --root staged mask getty.target systemd-binfmt.service e2scrub_reap.service \
    apt-daily.timer apt-daily-upgrade.timer

mke2fs -q -t ext4 -d staged disk.img 2G
rm -rf staged
