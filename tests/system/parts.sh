#!/bin/sh
# Runs early in each boot of the guest, and emulates a Pi's GPIO chips, I2C bus and revision.
set -eu
modprobe -a gpio-sim panel_bus
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config

chip() {
    mkdir -p "/sys/kernel/config/gpio-sim/$1/bank"
    echo "$2" >"/sys/kernel/config/gpio-sim/$1/bank/num_lines"
    printf %s "$1" >"/sys/kernel/config/gpio-sim/$1/bank/label"
    echo 1 >"/sys/kernel/config/gpio-sim/$1/live"
}
chip raspberrypi-exp-gpio 8 # first, so that the header is not chip 0
chip pinctrl-bcm2835 54

printf 'Revision\t: a02082\n' >/run/cpuinfo
mount --bind /run/cpuinfo /proc/cpuinfo
