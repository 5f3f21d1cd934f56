#!/bin/sh
# Bootstraps the guest's Debian into DIR/root. It has no network, so evdev is preinstalled; the
# installer must install everything else.
set -eu
cd "$1"
rm -rf root root.partial
debootstrap --variant=minbase --include=systemd,systemd-sysv,udev,kmod,dbus,sudo,python3,python3-venv,python3-evdev \
    bookworm root.partial ${MIRROR:+"$MIRROR"} >debootstrap.log
rm -rf root.partial/var/cache/apt/archives/*.deb root.partial/usr/share/doc root.partial/usr/share/locale
mv root.partial root
