"""Simulated Wi-Fi radios for the board, a phone and a router, in separate network namespaces."""

import shlex

from tests.system.machine import wait_until

_DHCP_LEASE_SCRIPT = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address add "$ip/$mask" dev "$interface"
ip route add default via "$router"
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
"""


def create_radios(pi):
    pi.run_shell("modprobe mac80211_hwsim radios=3 && touch /etc/resolv.conf")
    return Phone(pi, "phone", 1), Router(pi, "router", 2)


class _Radio:
    def __init__(self, pi, name, number):
        self._pi, self._name, self._device = pi, name, f"wlan{number}"
        pi.run_shell(f"ip netns add {name} && iw phy phy{number} set netns name {name}")
        pi.run_shell(f"mkdir -p /etc/netns/{name}; : >/etc/netns/{name}/resolv.conf")

    def run_shell(self, command, expected_status=0):
        return self._pi.run_shell(
            f"ip netns exec {self._name} sh -c {shlex.quote(command)}", expected_status
        )

    def run_client_job(self, job, *arguments):
        """Run `job` of guests.py in this radio's network namespace."""
        return self._pi.run_client_job(job, *arguments, prefix=f"ip netns exec {self._name}")

    def _start_supplicant(self, name, password, extra_config=""):
        config_path, pid_path = f"/run/{self._name}.conf", f"/run/{self._name}.pid"
        self.run_shell(
            f"[ ! -e {pid_path} ] || kill $(cat {pid_path}); "
            f"while [ -e {pid_path} ]; do sleep 0.2; done"
        )
        self.run_shell(f"ip address flush dev {self._device}")
        self._pi.write_file(
            config_path,
            f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{extra_config}\n}}\n',
        )
        self.run_shell(
            f"wpa_supplicant -B -i {self._device} -c {config_path} -P {pid_path} >/dev/null 2>&1"
        )


class Phone(_Radio):
    def join_network(self, name, password):
        self._start_supplicant(name, password)
        link_command = f"sleep 2; iw dev {self._device} link"
        wait_until("the phone to join", lambda: "Connected" in self.run_shell(link_command))
        self._pi.write_file("/run/on-lease", _DHCP_LEASE_SCRIPT)
        self.run_shell("install /run/on-lease /etc/on-lease")
        self.run_shell(f"busybox udhcpc -i {self._device} -n -q -t 20 -s /etc/on-lease")


class Router(_Radio):
    def start_access_point(self, name, password):
        self._start_supplicant(name, password, "mode=2\nfrequency=2437\nproto=RSN\npairwise=CCMP")
        self.run_shell(f"ip address add 192.168.77.1/24 dev {self._device}")
        self.run_shell(f"ip route add default dev {self._device}")
        dhcp_options = "--leasefile-ro --dhcp-range=192.168.77.50,192.168.77.60"
        self.run_shell(f"dnsmasq --port=0 --pid-file= {dhcp_options} >/dev/null 2>&1")
