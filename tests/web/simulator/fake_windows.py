"""Run `partyboard` without the modules and functions that Windows lacks."""

import asyncio
import errno
import os
import signal
import socket
import sys

# These select their Windows implementation by platform name, so import them before patching.
import ifaddr  # noqa: F401
import platformdirs  # noqa: F401
import portalocker  # noqa: F401
import serial  # noqa: F401

POSIX_MODULES = "fcntl grp pty pwd resource syslog termios tty evdev gpiod"
POSIX_ATTRIBUTES = {
    os: "O_DIRECTORY O_NOFOLLOW O_NONBLOCK ST_RDONLY chown fchmod fchown fork geteuid getuid "
    "killpg nice setsid statvfs sync",
    signal: "SIGHUP SIGKILL SIGPIPE pthread_sigmask",
    socket: "AF_NETLINK",
}
posix_open = os.open


def fake_open(path, *arguments, **options):
    is_project_caller = sys._getframe(1).f_globals["__name__"].startswith("firmware_host")
    if is_project_caller and os.path.isdir(path):  # noqa: PTH112
        raise PermissionError(errno.EACCES, "Permission denied", path)
    return posix_open(path, *arguments, **options)


def fake_fsync(descriptor):
    # Windows can flush only a descriptor that is open for writing.
    os.write(descriptor, b"")


def fake_add_signal_handler(*arguments):
    raise NotImplementedError


def main():
    sys.modules.update(dict.fromkeys(POSIX_MODULES.split()))
    for module, names in POSIX_ATTRIBUTES.items():
        for name in names.split():
            vars(module).pop(name, None)
    os.open, os.fsync = fake_open, fake_fsync
    asyncio.SelectorEventLoop.add_signal_handler = fake_add_signal_handler

    from firmware_host import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
