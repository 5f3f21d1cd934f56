#!/bin/busybox sh
# shellcheck shell=dash
# The initramfs. The root on the card is never written: changes to it stay in memory.
set -e
/bin/busybox --install -s /bin
mkdir -p /dev /card /memory /new
mount -t devtmpfs dev /dev
while read -r module; do insmod "/$module"; done </modules

# The card's number depends on the model.
until [ -b "$(echo /dev/mmcblk?p2)" ]; do sleep 0.1; done
mount -t ext4 -o ro /dev/mmcblk?p2 /card
mount -t tmpfs -o mode=755,size=25% memory /memory
mkdir /memory/changes /memory/work
mount -t overlay -o lowerdir=/card,upperdir=/memory/changes,workdir=/memory/work root /new
mount --move /card /new/media/card
mount --move /dev /new/dev
exec switch_root /new /sbin/init
