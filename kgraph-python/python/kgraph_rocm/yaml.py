"""PyYAML's safe functions: the same values and the same bytes, many times faster.

>>> from kgraph_rocm import yaml
>>> yaml.safe_load("{tile: [64, 32], swap: yes}")
{'tile': [64, 32], 'swap': True}
>>> yaml.safe_dump({"tile": [64, 32]}, default_flow_style=None)
'tile: [64, 32]\\n'
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, AnyStr, Protocol, TypedDict, overload

from . import _native
from ._errors import Mark, MarkedYAMLError, RepresenterError, YAMLError

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "CSafeDumper",
    "CSafeLoader",
    "DumpOptions",
    "Mark",
    "MarkedYAMLError",
    "RepresenterError",
    "SafeDumper",
    "SafeLoader",
    "YAMLError",
    "dump",
    "dump_all",
    "load",
    "load_all",
    "safe_dump",
    "safe_dump_all",
    "safe_load",
    "safe_load_all",
    "update",
    "update_all",
]


class SafeLoader:
    """A name to pass as `Loader`."""


class CSafeLoader:
    """A name to pass as `Loader`. It loads as `SafeLoader` does."""


class SafeDumper:
    """A name to pass as `Dumper`, for the bytes of PyYAML's Python emitter."""


class CSafeDumper:
    """A name to pass as `Dumper`, for the bytes of PyYAML's C emitter."""


class DumpOptions(TypedDict, total=False):
    """The options of the dumping functions, which mean what they do in PyYAML."""

    default_flow_style: bool | None
    sort_keys: bool
    indent: int | None
    width: float | None
    explicit_start: bool | None
    explicit_end: bool | None
    allow_unicode: bool | None


class _Readable(Protocol):
    def read(self) -> str | bytes: ...


class _Writable(Protocol):
    def write(self, text: str, /) -> object: ...


# PyYAML's other options. A caller may pass them, as long as they are off.
_UNSUPPORTED = {"default_style", "canonical", "line_break", "encoding", "version", "tags"}


def safe_load(stream: str | bytes | _Readable) -> Any:
    """Load the only document of a text, of bytes or of an open file.

    Raises:
        MarkedYAMLError: It is not one YAML document, or has a tag that is not YAML's own.
    """
    return _native.load_document(*_read(stream))


def safe_load_all(stream: str | bytes | _Readable) -> Iterator[Any]:
    """Load each document of a stream, when the iterator reaches it."""
    yield from _native.Documents(*_read(stream))


def load(stream: str | bytes | _Readable, Loader: type = SafeLoader) -> Any:
    """Load as `safe_load` does. `Loader` is `SafeLoader` or `CSafeLoader`, ours or PyYAML's."""
    _name_of(Loader, SafeLoader, CSafeLoader)
    return safe_load(stream)


def load_all(stream: str | bytes | _Readable, Loader: type = SafeLoader) -> Iterator[Any]:
    """Load as `safe_load_all` does. `Loader` is as for `load`."""
    _name_of(Loader, SafeLoader, CSafeLoader)
    return safe_load_all(stream)


@overload
def safe_dump(data: Any, stream: None = None, **options: Unpack[DumpOptions]) -> str: ...
@overload
def safe_dump(data: Any, stream: _Writable, **options: Unpack[DumpOptions]) -> None: ...
def safe_dump(
    data: Any, stream: _Writable | None = None, **options: Unpack[DumpOptions]
) -> str | None:
    """Write one document to a text file or, if there is none, return its text.

    Raises:
        RepresenterError: A value is of a type that PyYAML's `safe_dump` refuses too.
        TypeError: An option is not among `DumpOptions`.
    """
    return _dump([data], stream, SafeDumper, options)


@overload
def safe_dump_all(
    documents: Iterable[Any], stream: None = None, **options: Unpack[DumpOptions]
) -> str: ...
@overload
def safe_dump_all(
    documents: Iterable[Any], stream: _Writable, **options: Unpack[DumpOptions]
) -> None: ...
def safe_dump_all(
    documents: Iterable[Any], stream: _Writable | None = None, **options: Unpack[DumpOptions]
) -> str | None:
    """Dump a stream of documents, as `safe_dump` does one."""
    return _dump(documents, stream, SafeDumper, options)


@overload
def dump(
    data: Any, stream: None = None, Dumper: type | None = None, **options: Unpack[DumpOptions]
) -> str: ...
@overload
def dump(
    data: Any, stream: _Writable, Dumper: type | None = None, **options: Unpack[DumpOptions]
) -> None: ...
def dump(
    data: Any,
    stream: _Writable | None = None,
    Dumper: type | None = None,
    **options: Unpack[DumpOptions],
) -> str | None:
    """Dump as `safe_dump` does. `Dumper` is `SafeDumper` or `CSafeDumper`, ours or PyYAML's.

    With no `Dumper`, a tuple gets the tag `!!python/tuple`, as in PyYAML.
    """
    return _dump([data], stream, Dumper, options)


@overload
def dump_all(
    documents: Iterable[Any],
    stream: None = None,
    Dumper: type | None = None,
    **options: Unpack[DumpOptions],
) -> str: ...
@overload
def dump_all(
    documents: Iterable[Any],
    stream: _Writable,
    Dumper: type | None = None,
    **options: Unpack[DumpOptions],
) -> None: ...
def dump_all(
    documents: Iterable[Any],
    stream: _Writable | None = None,
    Dumper: type | None = None,
    **options: Unpack[DumpOptions],
) -> str | None:
    """Dump a stream of documents, as `dump` does one."""
    return _dump(documents, stream, Dumper, options)


def update(text: AnyStr, data: Any) -> AnyStr:
    """Change a text of one document so that it loads as `data`, and keep all else of it.

    >>> update("swap: yes  # for now\\nmask: 0xff\\n", {"swap": False, "mask": 255})
    'swap: no  # for now\\nmask: 0xff\\n'

    Raises:
        MarkedYAMLError: `safe_load` refuses the text.
        RepresenterError: A value cannot be written, or the result would not load as `data`.
    """
    return _update(text, [data], is_stream=False)


def update_all(text: AnyStr, documents: Iterable[Any]) -> AnyStr:
    """Update a stream, as `update` does one document. Documents may come, go and move."""
    return _update(text, list(documents), is_stream=True)


def _update(text: AnyStr, documents: list[Any], is_stream: bool) -> AnyStr:
    if isinstance(text, str):
        return _native.update_documents(text, documents, is_stream)
    if not isinstance(text, bytes):
        raise TypeError(f"expected text or bytes, found `{type(text).__name__}`")
    # These codecs leave the byte order mark in the text, where it stays.
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(text[:2], "utf-8")
    return _native.update_documents(text.decode(encoding), documents, is_stream).encode(encoding)


def _read(stream: str | bytes | _Readable) -> tuple[str | bytes, str]:
    """The content of a stream, and the name by which errors call it."""
    if isinstance(stream, str):
        return stream, "<unicode string>"
    if isinstance(stream, bytes):
        return stream, "<byte string>"
    if not hasattr(stream, "read"):
        raise TypeError(f"expected text, bytes or an open file, found `{type(stream).__name__}`")
    return stream.read(), str(getattr(stream, "name", "<file>"))


def _name_of(given: type, *supported: type) -> str:
    """The name of a loader or a dumper. A subclass is refused: its additions would be ignored."""
    names = [known.__name__ for known in supported]
    name = getattr(given, "__name__", repr(given))
    if name not in names or given.__module__.split(".")[0] not in ("yaml", __package__):
        raise TypeError(f"`{name}` is not supported; pass {' or '.join(names)}")
    return name


def _dump(
    documents: Iterable[Any], stream: _Writable | None, dumper: type | None, options: DumpOptions
) -> str | None:
    for name, value in options.items():
        is_off = name in _UNSUPPORTED and not value
        if name not in DumpOptions.__optional_keys__ and not is_off:
            raise TypeError(f"the option `{name}` is not supported")
    libyaml = dumper is not None and _name_of(dumper, SafeDumper, CSafeDumper) == "CSafeDumper"
    flow = options.get("default_flow_style", False)
    width = options.get("width") or 0
    if width < 0:
        # To libyaml that is no limit, and to PyYAML's own emitter the default.
        width = sys.maxsize if libyaml else 0

    text = _native.dump_documents(
        list(documents),
        {
            "default_flow_style": None if flow is None else bool(flow),
            "sort_keys": bool(options.get("sort_keys", True)),
            "indent": max(options.get("indent") or 0, 0),
            "width": int(min(width, sys.maxsize)),
            "explicit_start": bool(options.get("explicit_start")),
            "explicit_end": bool(options.get("explicit_end")),
            "allow_unicode": bool(options.get("allow_unicode")),
            "libyaml": libyaml,
            "tag_tuples": dumper is None,
        },
    )
    if stream is None:
        return text
    stream.write(text)
    return None
