#!/bin/sh
# Removes secrets and build host data from a root file system: scrub.sh ROOT [PATH]...
# It fails if a password, a private key or one of the paths is still there.
set -eu
cd "$1"
shift

rm -rf debs etc/ssh/ssh_host_* etc/apt/apt.conf.d/*mmdebstrap etc/dpkg/dpkg.cfg.d/*mmdebstrap \
    etc/resolv.conf var/lib/dbus/machine-id var/lib/systemd/random-seed var/lib/systemd/credential.secret \
    var/lib/NetworkManager/secret_key var/cache/ldconfig var/cache/debconf/*-old var/log/*
: >etc/machine-id
echo partyboard >etc/hostname
printf '127.0.0.1 localhost\n127.0.1.1 partyboard\n::1 localhost\n' >etc/hosts

reject_image() {
    echo "The image must not hold $*" >&2
    exit 1
}
matches=$(grep -v '^[^:]*:[*!]' etc/shadow | cut -d: -f1)
[ -z "$matches" ] || reject_image "an account that can log in: $matches"
if matches=$(grep -rl -e '^-----BEGIN .*PRIVATE KEY' etc root var); then reject_image "a private key: $matches"; fi
for path in "$@"; do
    if matches=$(grep -rlF "$path/" etc opt root var usr/local); then reject_image "the path $path: $matches"; fi
done
