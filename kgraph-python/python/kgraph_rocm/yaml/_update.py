"""Changing a text so that it loads as other data."""

from collections.abc import Callable, Iterable

from .._native import update_documents
from .._typing import Any, AnyStr
from ._functions import safe_load, safe_load_all


def update(text: AnyStr, data: Any) -> AnyStr:
    """Change a text of one document so that it loads as `data`, and keep all else of it.

    >>> update("swap: yes  # for now\\nmask: 0xff\\n", {"swap": False, "mask": 255})
    'swap: no  # for now\\nmask: 0xff\\n'

    Raises:
        MarkedYAMLError: `safe_load` refuses the text.
        RepresenterError: A value cannot be written, or the result would not load as `data`.
    """
    return _update(text, [data], lambda text: [safe_load(text)])


def update_all(text: AnyStr, documents: Iterable[Any]) -> AnyStr:
    """Update a stream, as `update` does one document. Documents may come, go and move."""
    return _update(text, list(documents), lambda text: list(safe_load_all(text)))


def _update(text: AnyStr, documents: list[Any], load: Callable[[str], list[Any]]) -> AnyStr:
    if isinstance(text, str):
        return update_documents(text, documents, load)
    if not isinstance(text, bytes):
        raise TypeError(f"expected text or bytes, found `{type(text).__name__}`")
    # These codecs leave the byte order mark in the text, where it stays.
    encoding = {b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}.get(text[:2], "utf-8")
    return update_documents(text.decode(encoding), documents, load).encode(encoding)
