#!/bin/sh
# Installs partyboard into a copy of the base, and packs the card: arm64.sh card.sh CACHE IMAGE [GAME]...
set -eu
umask 022
cache=$1 image=$2
shift 2
script_dir=$(dirname "$(realpath "$0")")
checkout=$(dirname "$script_dir")
work=$cache/card root=$cache/card/root
rm -rf "$work"
mkdir -p "$work/boot"
cp -a "$cache/base" "$root"
cp -a "$cache/kernel/root/usr" "$root"
cp -r "$cache/kernel/boot/." "$script_dir/boot/." "$work/boot"
cp -r "$script_dir/root/." "$root"
mkdir -p "$root/boot/firmware" "$root/data" "$root/media/card"

# Kept between builds, so that only changed modules are compiled under emulation.
mkdir -p "$cache/program"
"$script_dir/program.sh" "$work/packages" "$@"
rsync -rl --checksum --delete --filter '-p __pycache__' "$work/packages/" "$cache/program"
mount --bind "$cache/program" "$root/mnt"
chroot "$root" python3 -m compileall -q /mnt
umount "$root/mnt"
cp -a "$cache/libraries" "$work/program"
cp -a "$cache/program/." "$work"/program/lib/python3.*/site-packages

"$checkout/systemd/install.sh" --root "$root" --program "$work/program" --hotspot --kiosk >"$work/log"
[ -s "$root/opt/partyboard/current/bridge/bridge.hex" ] || { cat "$work/log" >&2 && exit 1; }

systemctl --quiet --root "$root" enable partyboard-card.service
# Nobody can log in at a console, nothing is updated in place, and nothing else needs the card.
systemctl --quiet --root "$root" mask getty.target sshd-keygen.service systemd-firstboot.service \
    apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer e2scrub_reap.service \
    fstrim.timer NetworkManager-wait-online.service systemd-binfmt.service systemd-remount-fs.service \
    systemd-machine-id-commit.service ldconfig.service
sed -i 's/^use-ipv6=yes/use-ipv6=no/; s/^#\(publish-aaaa-on-ipv4\)=yes/\1=no/' "$root/etc/avahi/avahi-daemon.conf"
"$script_dir/scrub.sh" "$root" "$checkout" "$cache"
touch "$root/etc/.updated" "$root/var/.updated"

# Its size is what it holds and a tenth. The games' partition is grown by partyboard-card.
megabytes=$(($(du -sm "$root" | cut -f1) * 11 / 10))
mke2fs -q -t ext4 -O ^has_journal -m 0 -L partyboard-root -d "$root" "$work/root.ext4" "${megabytes}M"
mke2fs -q -t ext4 -T default -b 4096 -i 262144 -J size=16 -m 0 -L partyboard-data "$work/data.ext4" 64M
genimage --loglevel 0 --config "$script_dir/genimage.cfg" --rootpath "$work/boot" --tmppath "$work/tmp" \
    --inputpath "$work" --outputpath "$work"
mv "$work/card.img" "$image"
rm -r "$work"
