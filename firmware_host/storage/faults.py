"""Non-fatal storage faults, during which play continues."""

from enum import StrEnum


class StorageFault(StrEnum):
    FULL = "full"
    READ_ONLY = "read-only"  # also any other write failure
    NEWER = "newer"  # a later version of partyboard wrote the database
    RECOVERING = "recovering"  # entries are queued while a corrupt database is rebuilt
    RECOVERED = "recovered"  # a corrupt database was quarantined; writes succeed
