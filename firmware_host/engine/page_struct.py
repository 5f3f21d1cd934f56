"""The base class of all data that is sent to a page."""

from msgspec import UNSET, Struct, structs


class PageStruct(Struct, frozen=True):
    """Each field becomes a JSON key, unless its value is `msgspec.UNSET`."""

    def get_fields(self) -> dict[str, object]:
        """Return the values that are set, by JSON key."""
        fields = zip(self.__struct_encode_fields__, structs.astuple(self), strict=True)
        return {key: value for key, value in fields if value is not UNSET}
