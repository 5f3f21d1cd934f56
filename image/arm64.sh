#!/bin/sh
# Runs a command, as root, where arm64 programs can be run: arm64.sh COMMAND...
# Its mounts are private, and nothing is registered in this machine's kernel.
set -eu

if [ "$(uname -m)" = aarch64 ] || [ -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]; then
    exec unshare --mount "$@"
fi

# Since Linux 6.7 a user namespace can have its own list of interpreters.
# Its ids can be mapped only from outside, so it waits for that.
(
    until [ "$(readlink /proc/$$/ns/user)" != "$(readlink /proc/self/ns/user)" ]; do sleep 0.1; done
    echo '0 0 65536' >/proc/$$/gid_map
    echo '0 0 65536' >/proc/$$/uid_map
) &
# shellcheck disable=SC2016 # for the inner shell
exec unshare --user --mount sh -ec '
    until [ "$(id -u)" = 0 ]; do sleep 0.1; done
    exec "$@"' sh sh -ec '
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec "$@"' sh "$@"
