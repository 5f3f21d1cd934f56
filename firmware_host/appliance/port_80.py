"""Redirects port 80 to the web server, and phones' connectivity checks to their responder."""

import subprocess

# systemd/dnsmasq.conf resolves the connectivity-check names to this address. Android rejects a
# private address there, so it is from a range reserved for documentation.
PROBE_ADDRESS = "198.51.100.1"
PROBE_PORT = 8079  # systemd/partyboard-probe.socket

_RULES = """
table ip partyboard
flush table ip partyboard
table ip partyboard {{
    chain prerouting {{
        type nat hook prerouting priority dstnat
        ip daddr {probe_address} tcp dport 80 redirect to :{probe_port}
        fib daddr type local tcp dport 80 redirect to :{web_port}
    }}
}}
"""


def redirect_port_80(web_port: int) -> None:
    """Redirect port 80 to `web_port`, because the daemon may not bind port 80."""
    rules = _RULES.format(probe_address=PROBE_ADDRESS, probe_port=PROBE_PORT, web_port=web_port)
    subprocess.run(["nft", "-f", "-"], input=rules, text=True, check=True)
