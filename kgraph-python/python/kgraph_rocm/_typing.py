"""What `yaml` needs of `typing`, which would add an eighth to the time of importing it."""

__all__ = ["TYPE_CHECKING", "Any", "AnyStr"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, AnyStr
else:
    Any = AnyStr = object
