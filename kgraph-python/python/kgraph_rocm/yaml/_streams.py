"""Reading an open file for the fast path, so that PyYAML can still read it afterwards."""

from .._typing import Any


def is_seekable(stream: Any) -> bool:
    try:
        return bool(stream.seekable())
    except (AttributeError, OSError, ValueError):
        return False


def read(stream: Any, libyaml: bool) -> tuple[Any, Any]:
    """The content of a stream, if it can be had, and a stream that is as this one was."""
    if isinstance(stream, (str, bytes)) or not hasattr(stream, "read"):
        return stream, stream
    # In PyYAML's own sizes, a decoding error has the position that it has there.
    size = 16384 if libyaml else 4096
    pieces: list[Any] = []
    try:
        while isinstance(end := stream.read(size), (str, bytes)) and end:
            pieces.append(end)
    except Exception as failure:
        end = failure
    text = pieces[0][:0].join(pieces) if pieces else ""
    return text if isinstance(end, (str, bytes)) else None, _Replay(stream, text, end)


class _Replay:
    """A file that gives again what was read from it, and then ends or fails as it did."""

    def __init__(self, file: Any, text: str | bytes, end: Any) -> None:
        self.__file = file
        self.__text = text
        self.__end = end
        self.__at = 0

    def read(self, size: int) -> Any:
        piece = self.__text[self.__at : self.__at + size]
        self.__at += size
        if not piece and isinstance(self.__end, Exception):
            raise self.__end
        return piece or self.__end

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__file, name)
