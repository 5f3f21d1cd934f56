#!/bin/sh
# Builds Debian 13 for arm64, with nothing of ours in it: arm64.sh base.sh PACKAGES DIRECTORY
set -eu
packages=$1 base=$2

rm -rf "$base" "$base.new"
# The kernel and the Pi's boot firmware are only downloaded. Installing them would build an
# initramfs under emulation, which is slow, and kernel.sh makes its own.
# shellcheck disable=SC2016 # the hook has its own variables
mmdebstrap --mode=root --architectures=arm64 --variant=apt --skip=check/qemu \
    --components=main,non-free-firmware \
    --include="$(xargs <"$packages")" \
    --dpkgopt=force-unsafe-io \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-include=/usr/share/doc/*/copyright' \
    --dpkgopt='path-exclude=/usr/share/man/*' --dpkgopt='path-exclude=/usr/share/info/*' \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --customize-hook='export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG"
        mkdir "$1/debs" && cd "$1/debs" && apt-get download raspi-firmware \
            $(apt-cache depends linux-image-arm64 | sed -n "s/.*Depends: //p")' \
    trixie "$base.new"
mv "$base.new" "$base"
