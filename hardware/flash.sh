#!/bin/sh
# Uploads the firmware to a Nano, whichever bootloader it has. Called by `make flash`.
# Usage: flash.sh HEX [PORT] [new|old]
set -eu
hex=$1 port=${2:-} bootloader=${3:-}

exit_with_error() {
    echo "$*" >&2
    exit 2
}

case $bootloader in
    new) speeds=115200 ;;
    old) speeds=57600 ;;
    "") speeds="115200 57600" ;;
    *) exit_with_error "BOOTLOADER is new or old, not '$bootloader'." ;;
esac

if [ -z "$port" ]; then
    set --
    for candidate in /dev/ttyUSB* /dev/ttyACM* /dev/cu.usbserial* /dev/cu.wchusbserial*; do
        [ ! -e "$candidate" ] || set -- "$@" "$candidate"
    done
    [ $# -gt 0 ] || exit_with_error "No Nano found. Plug it in, with a cable that carries data."
    [ $# -eq 1 ] || exit_with_error "Several serial ports found: $*. Name one: make flash PORT=$1"
    port=$1
fi
[ -e "$port" ] || exit_with_error "$port does not exist."
[ -w "$port" ] || exit_with_error "You may not write to $port. Join the group dialout and log in again."

for speed in $speeds; do
    echo "Trying the bootloader on $port at $speed baud ..."
    if avrdude -p atmega328p -c arduino -x attempts=3 -P "$port" -b "$speed" -D \
        -U "flash:w:$hex:i"; then
        exit 0
    fi
done
echo "The upload failed. If the daemon has the port: sudo systemctl stop partyboard" >&2
exit 1
