#!/bin/sh
# Turns a Raspberry Pi into the board. See docs/install.md.
set -eu
umask 022

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [OPTION]...

Installs partyboard from this checkout as a service, or upgrades it. Config and games are kept,
and so are the first two options. It also installs the packages in /etc/partyboard/games.txt.

  --hotspot      be a Wi-Fi hotspot where no known network is, and answer on port 80
  --kiosk        show the TV's page on a screen at the HDMI port
  --dry-run      show each step and change nothing; needs no sudo
  --uninstall    remove the service and the program
  --wheels DIR   take every Python package from DIR, without the network
  --program DIR  take the program ready built, as `make image` does for another processor
  --root DIR     work in DIR instead of /, and start or stop nothing
END
}

exit_with_error() {
    echo "install.sh: $*" >&2
    exit 2
}

action=install_or_upgrade dry_run='' root='' wheels='' program='' hotspot='' kiosk=''
while [ $# -gt 0 ]; do
    case $1 in
        --dry-run) dry_run=yes ;;
        --uninstall) action=uninstall ;;
        --hotspot) hotspot=yes ;;
        --kiosk) kiosk=yes ;;
        --wheels | --program | --root)
            [ -d "${2:-}" ] || exit_with_error "$1 needs a directory that exists"
            case $1 in
                --wheels) wheels=$(realpath "$2") ;;
                --program) program=$(realpath "$2") ;;
                --root) root=$(realpath "$2") ;;
            esac
            shift
            ;;
        -h | --help) usage && exit ;;
        *) exit_with_error "unknown option $1; see --help" ;;
    esac
    shift
done

root=${root%/}
script_dir=$(dirname "$(realpath "$0")")
checkout=$(dirname "$script_dir")
unit_dir=$root/etc/systemd/system
install_dir=$root/opt/partyboard
config=$root/etc/partyboard/config.toml
games_file=$root/etc/partyboard/games.txt
state_dir=$root/var/lib/partyboard
boot_config=$root/boot/firmware/config.txt
[ -e "$boot_config" ] || boot_config=$root/boot/config.txt
begin_marker='# partyboard: I2C for the OLED'
end_marker='# partyboard: end'
[ ! -e "$unit_dir/partyboard-network.service" ] || hotspot=yes
[ ! -e "$unit_dir/partyboard-kiosk.service" ] || kiosk=yes
services="partyboard.service${hotspot:+ partyboard-network.service}${kiosk:+ partyboard-kiosk.service}"

# Call the function $1 with each file's mode, source and destination.
for_each_file() {
    "$1" 644 partyboard.service "$unit_dir/partyboard.service"
    "$1" 644 partyboard-root.socket "$unit_dir/partyboard-root.socket"
    "$1" 644 partyboard-root@.service "$unit_dir/partyboard-root@.service"
    "$1" 644 70-partyboard.rules "$root/etc/udev/rules.d/70-partyboard.rules"
    "$1" 644 sysusers.conf "$root/etc/sysusers.d/partyboard.conf"
    "$1" 644 modules.conf "$root/etc/modules-load.d/partyboard.conf"
    "$1" 755 partyboard.sh "$root/usr/local/bin/partyboard"
    if [ "$hotspot" ]; then
        "$1" 644 partyboard-network.service "$unit_dir/partyboard-network.service"
        "$1" 644 partyboard-probe.socket "$unit_dir/partyboard-probe.socket"
        "$1" 644 partyboard-probe@.service "$unit_dir/partyboard-probe@.service"
        "$1" 755 answer-probe.sh "$root/usr/local/lib/partyboard-answer-probe"
        "$1" 644 dnsmasq.conf "$root/etc/NetworkManager/dnsmasq-shared.d/partyboard.conf"
    fi
    if [ "$kiosk" ]; then
        "$1" 644 partyboard-kiosk.service "$unit_dir/partyboard-kiosk.service"
        "$1" 644 71-partyboard-kiosk.rules "$root/etc/udev/rules.d/71-partyboard-kiosk.rules"
        "$1" 644 sysusers-kiosk.conf "$root/etc/sysusers.d/partyboard-kiosk.conf"
    fi
}
install_file() { run install -D -m "$1" "$script_dir/$2" "$3"; }
remove_file() { run rm -f "$3"; }

print_step() { echo "==> $*"; }
run() { if [ "$dry_run" ]; then echo "    $*"; else "$@"; fi; }
run_on_live_system() { [ "$root" ] || run "$@"; }

for_each_service() { for service in $services; do "$@" "$service" || return; done; }

apt_install() {
    # shellcheck disable=SC2016 # dpkg-query's own variable
    [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" != $# ] || return 0
    run_on_live_system apt-get update -qq &&
        run_on_live_system apt-get install -y -qq --no-install-recommends "$@"
}

# image/packages has these too.
add_packages() {
    [ -z "$hotspot" ] || apt_install avahi-daemon dnsmasq-base iw network-manager nftables wpasupplicant
    [ -z "$kiosk" ] || apt_install cog fonts-dejavu-core fonts-noto-color-emoji \
        libegl1 libgl1-mesa-dri libgles2 gstreamer1.0-alsa gstreamer1.0-plugins-base gstreamer1.0-plugins-good
}

pip_install() {
    run "$new_slot/bin/python" -m pip install --quiet --disable-pip-version-check --no-cache-dir \
        --prefer-binary ${wheels:+--no-index --find-links "$wheels"} "$@"
}

check_system() {
    [ "$dry_run$root" ] || [ "$(id -u)" = 0 ] || exit_with_error "this needs root: sudo $0"
    [ "$dry_run$root" ] || [ -d /run/systemd/system ] || exit_with_error "this system does not run systemd"
}

check_python() {
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 15))' ||
        exit_with_error "python3 must be Python 3.15 or newer; found: $(python3 --version 2>&1)"
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    [ "$(getconf LONG_BIT)" = 64 ] ||
        echo "This is a 32-bit system. Some packages must come from piwheels; see docs/install.md."
}

# Build in the inactive slot (a or b), so that a failed upgrade leaves the active one intact.
build_program() {
    if [ "$(readlink "$install_dir/current")" = a ]; then new_slot=$install_dir/b; else new_slot=$install_dir/a; fi
    print_step "Installing the program into $new_slot, which takes a few minutes on a Pi"
    run rm -rf "$new_slot"
    if [ "$program" ]; then
        run mkdir -p "$install_dir"
        run cp -a "$program" "$new_slot"
    elif ! { run python3 -m venv "$new_slot" && pip_install "$checkout" && add_games && add_backend &&
        run "$new_slot/bin/partyboard" --version; }; then
        rm -rf "$new_slot"
        echo "install.sh: that failed, as said above. The board is as it was." >&2
        exit 1
    fi
}

# The firmware is optional, so a failure is only reported.
build_firmware() {
    print_step "Building the bridge's firmware, for the board to put on a Nano"
    build_dir=$(mktemp -d)
    if { [ "$wheels" ] || apt_install avr-libc avrdude gcc-avr make; } &&
        run make --silent -C "$checkout" firmware BUILD="$build_dir" >/dev/null; then
        run install -D -m 644 "$build_dir/bridge.hex" "$new_slot/bridge/bridge.hex"
        run install -m 755 "$checkout/hardware/flash.sh" "$new_slot/bridge/flash.sh"
    else
        echo "That failed, so this board cannot flash a Nano. See docs/bridge.md."
    fi
    rm -r "$build_dir"
}

add_games() {
    [ -e "$games_file" ] || return 0
    print_step "Adding the games in $games_file"
    # The checkout is named again, so that no game can replace it with another release.
    pip_install --requirement "$games_file" "$checkout"
}

add_backend() {
    backend=$(sed -n "s/^[^#]*backend *= *[\"']\([a-zA-Z]*\).*/\L\1/p" "$config" 2>/dev/null || :)
    case $backend in lgpio | rpigpio) ;; *) return 0 ;; esac
    print_step "Adding $backend, which the config asks for"
    # The RPi.GPIO that works on a current kernel is rpi-lgpio's, on top of lgpio.
    [ "$backend" = lgpio ] || pip_install --no-deps 'rpi-lgpio>=0.6' || return
    pip_install --only-binary :all: 'lgpio>=0.2.2' 2>/dev/null && return
    echo "There is no wheel for this Python, so it comes from the system's python3-lgpio."
    apt_install python3-lgpio &&
        run sed -i '/^include-system-site-packages/s/false/true/' "$new_slot/pyvenv.cfg"
}

# python-evdev has no wheels, so link the system's package. Wired buttons do not need it.
add_usb_buttons() {
    print_step "Adding python3-evdev, for USB buttons"
    [ "$wheels" ] || apt_install python3-evdev || echo "That failed, so USB buttons will not play."
    for packages in "$new_slot"/lib/python3*/site-packages; do
        [ ! -d "$packages" ] || run ln -sfnT /usr/lib/python3/dist-packages/evdev "$packages/evdev"
    done
}

add_service() {
    print_step "Adding the service, its user, the udev rule and the partyboard command"
    for_each_file install_file
    [ -e "$config" ] || install_file 644 config.toml "$config"
    run systemd-sysusers ${root:+--root "$root"} "$root/etc/sysusers.d/partyboard.conf" \
        ${kiosk:+"$root/etc/sysusers.d/partyboard-kiosk.conf"}
    run mkdir -p "$state_dir"
    run chmod 700 "$state_dir"
    run_on_live_system chown partyboard: "$state_dir"
    for_each_service run systemctl --quiet ${root:+--root "$root"} enable
    run_on_live_system udevadm control --reload
    run_on_live_system udevadm trigger --settle -s gpio -s i2c-dev -s tty
}

print_i2c_block() {
    printf '%s\n' "$begin_marker" '[all]' 'dtparam=i2c_arm=on'
    # Keep a baud rate that the owner has set.
    grep -Eq '^[^#]*i2c(_arm|1)?_baudrate' "$boot_config" || echo 'dtparam=i2c_arm_baudrate=400000'
    echo "$end_marker"
}

# Write atomically, because a Pi does not boot with a truncated config.txt.
write_boot_config() {
    printf '%s\n' "$1" >"$boot_config.new"
    sync "$boot_config.new"
    mv "$boot_config.new" "$boot_config"
}

enable_i2c() {
    if [ ! -e "$boot_config" ]; then
        print_step "No config.txt, so this is no Raspberry Pi OS: switch I2C on yourself"
    elif ! grep -qF "$begin_marker" "$boot_config"; then
        print_step "Switching I2C on, with these lines in $boot_config"
        print_i2c_block | sed 's/^/    /'
        [ "$dry_run" ] || write_boot_config "$(cat "$boot_config")
$(print_i2c_block)"
        final_message="Reboot once, for I2C: sudo reboot. Then check the board: partyboard doctor"
    fi
}

activate_program() {
    print_step "Starting the board"
    run_on_live_system systemctl daemon-reload
    run_on_live_system systemctl stop partyboard.service
    run ln -sfnT "${new_slot##*/}" "$install_dir/current"
    for slot in "$install_dir/a" "$install_dir/b"; do [ "$slot" = "$new_slot" ] || run rm -rf "$slot"; done
    run_on_live_system sync
    run_on_live_system systemctl start partyboard.service || {
        echo "install.sh: installed, but the board does not start. Run: partyboard doctor" >&2
        exit 1
    }
    [ -z "$hotspot" ] || run_on_live_system systemctl restart partyboard-network.service
    [ -z "$kiosk" ] || run_on_live_system systemctl restart partyboard-kiosk.service
}

install_or_upgrade() {
    final_message="Check the board: partyboard doctor"
    [ "$program" ] || check_python
    add_packages
    build_program
    add_usb_buttons
    build_firmware
    add_service
    enable_i2c
    activate_program
    final_message="Installed. $final_message"
}

uninstall() {
    print_step "Removing the service and the program"
    if [ -e "$unit_dir/partyboard.service" ]; then
        for_each_service run_on_live_system systemctl stop
        run_on_live_system systemctl stop partyboard-root.socket || :
        for_each_service run systemctl --quiet ${root:+--root "$root"} disable
    fi
    if [ "$hotspot" ]; then
        run_on_live_system systemctl stop partyboard-probe.socket || :
        run_on_live_system nmcli connection delete partyboard || :
        run_on_live_system nft delete table ip partyboard || :
        run rm -rf "$root/var/lib/partyboard-network"
    fi
    for_each_file remove_file
    run rm -rf "$install_dir"
    run_on_live_system systemctl daemon-reload
    run_on_live_system udevadm control --reload
    if grep -qsF "$begin_marker" "$boot_config" && grep -qF "$end_marker" "$boot_config"; then
        print_step "Taking our lines out of $boot_config"
        [ "$dry_run" ] || write_boot_config "$(sed "/^$begin_marker/,/^$end_marker/d" "$boot_config")"
    fi
    final_message="Removed. Your config and games are kept. To delete those too:
    sudo rm -r ${config%/*} $state_dir && sudo userdel partyboard"
}

check_system
$action
if [ "$dry_run" ]; then echo "That was a dry run: nothing has changed."; else echo "$final_message"; fi
