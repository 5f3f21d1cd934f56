"""The wording of notifications on the TV and phones."""

import re

from firmware_host.locales import _


def prefix_actor_name(notification: str, name: str) -> str:
    """Prefix `notification` with `name` unless it already contains it.

    The OLED's heading identifies the actor; on a page the notification itself must.
    """
    has_name = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", notification)
    return (
        notification
        if has_name or not name
        else _("{name}: {news}").format(name=name, news=notification)
    )
