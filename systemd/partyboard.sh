#!/bin/sh
# The installed `partyboard` command. It works on the service's games and config, and asks sudo
# for what reads or changes them.
set -eu
self=$(realpath "$0")
root=${self%/usr/local/bin/*}
program=$root/opt/partyboard/current/bin/partyboard
config=$root/etc/partyboard/config.toml

# `sim` and an explicit --state-dir do not use the service's state directory.
[ "${1:-}" != sim ] || exec "$program" "$@"
for argument in "$@"; do
    case $argument in -h | --help | --state-dir | --state-dir=*) exec "$program" "$@" ;; esac
done

case "${1:-} ${2:-}" in
    "deck check") ;;
    "deck "* | "history "* | "pin "* | "restore "* | "doctor "*)
        [ "$(id -u)" = 0 ] || exec sudo -- "$self" "$@"
        umask 022 # the service has to read a restored config
        ;;
    "run "*)
        [ "$(id -un)" = partyboard ] || exec sudo -u partyboard -- "$self" "$@"
        ;;
    "backup "*)
        [ "$(id -u)" = 0 ] || exec sudo -- "$self" "$@"
        shift
        [ ! -e "$config" ] || set -- --config "$config" "$@"
        set -- backup "$@"
        ;;
esac
STATE_DIRECTORY=$root/var/lib/partyboard XDG_CONFIG_HOME=$root/etc exec "$program" "$@"
