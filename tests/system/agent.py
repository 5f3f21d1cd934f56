"""Runs in the guest: execute the shell commands received on the port given as argument."""

import json
import subprocess
import sys
import time
import tty
from pathlib import Path

PORT = Path(sys.argv[1])

while not PORT.exists():
    time.sleep(0.2)
with PORT.open("r+b", buffering=0) as port:
    if port.isatty():
        tty.setraw(port)
    print("agent is listening.", flush=True)
    while True:
        if not (line := port.readline()):  # the host is not connected
            time.sleep(0.2)
            continue
        result = subprocess.run(
            json.loads(line), shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        response = (
            f"{json.dumps([result.returncode, result.stdout.decode(errors='replace')])}\n".encode()
        )
        while response:
            response = response[port.write(response) :]
