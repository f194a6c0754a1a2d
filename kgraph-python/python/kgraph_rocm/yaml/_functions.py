"""PyYAML's functions that load and dump. Each tries the fast path, and else uses PyYAML's class.

They call one another by the names in PyYAML's module, as its own do, so a patch has its effect.
"""

from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import chain

import yaml as pyyaml
from yaml.dumper import Dumper

from .._typing import Any
from . import _stock, _streams

#: The functions that PyYAML's module defines, as far as they have been seen.
ORIGINALS: dict[str, Any] = {}


def current(name: str) -> Any:
    """What PyYAML's module has under this name, or our function in place of its own."""
    function = getattr(pyyaml, name)
    if function is not ORIGINALS.get(name, NotImplemented):
        if getattr(function, "__globals__", None) is not vars(pyyaml) or function.__name__ != name:
            return function
        ORIGINALS[name] = function
    return FAST[name]


def load(stream: Any, Loader: Any) -> Any:
    """Load the only document of a text, of bytes or of an open file."""
    fast = _stock.fast_loader(Loader)
    if fast is not None:
        text = stream
        if type(stream) is not str:
            text, stream = _streams.read(stream, fast.libyaml)
        data = fast.load(text)
        if data is not NotImplemented:
            return data
    loader = Loader(stream)
    try:
        return loader.get_single_data()
    finally:
        loader.dispose()


def load_all(stream: Any, Loader: Any) -> Iterator[Any]:
    """Load each document of a stream, when the iterator reaches it."""
    given = 0
    fast = _stock.fast_loader(Loader)
    # A pipe or a socket may have its next document much later, or never end.
    if fast is not None and (isinstance(stream, (str, bytes)) or _streams.is_seekable(stream)):
        text, stream = _streams.read(stream, fast.libyaml)
        for data in fast.load_all(text):
            if data is NotImplemented or given and _stock.fast_loader(Loader) is None:
                break
            yield data
            given += 1
        else:
            return
    loader = Loader(stream)
    try:
        for _ in range(given):
            loader.check_node()
            loader.get_node()
        while loader.check_data():
            yield loader.get_data()
    finally:
        loader.dispose()


def safe_load(stream: Any) -> Any:
    """Load the only document, with YAML's own tags alone."""
    return current("load")(stream, pyyaml.SafeLoader)


def safe_load_all(stream: Any) -> Any:
    """Load each document, with YAML's own tags alone."""
    return current("load_all")(stream, pyyaml.SafeLoader)


def full_load(stream: Any) -> Any:
    """Load the only document, with the Python tags that run no code."""
    return current("load")(stream, pyyaml.FullLoader)


def full_load_all(stream: Any) -> Any:
    """Load each document, with the Python tags that run no code."""
    return current("load_all")(stream, pyyaml.FullLoader)


def unsafe_load(stream: Any) -> Any:
    """Load the only document, with all Python tags. The text can run any code."""
    return current("load")(stream, pyyaml.UnsafeLoader)


def unsafe_load_all(stream: Any) -> Any:
    """Load each document, with all Python tags. The text can run any code."""
    return current("load_all")(stream, pyyaml.UnsafeLoader)


def dump_all(
    documents: Iterable[Any],
    stream: Any = None,
    Dumper: Any = Dumper,
    default_style: Any = None,
    default_flow_style: Any = False,
    canonical: Any = None,
    indent: Any = None,
    width: Any = None,
    allow_unicode: Any = None,
    line_break: Any = None,
    encoding: Any = None,
    explicit_start: Any = None,
    explicit_end: Any = None,
    version: Any = None,
    tags: Any = None,
    sort_keys: Any = True,
) -> Any:
    """Write documents to an open file or, if there is none, return their text."""
    options = {
        "default_style": default_style,
        "default_flow_style": default_flow_style,
        "canonical": canonical,
        "indent": indent,
        "width": width,
        "allow_unicode": allow_unicode,
        "line_break": line_break,
        "encoding": encoding,
        "explicit_start": explicit_start,
        "explicit_end": explicit_end,
        "version": version,
        "tags": tags,
        "sort_keys": sort_keys,
    }
    out = stream
    if stream is None:
        out = StringIO() if encoding is None else BytesIO()
    # Otherwise the program's code runs between two documents, and may customize the dumper.
    is_undisturbed = stream is None and type(documents) in (list, tuple)
    rest = _dump_fast(iter(documents), out, Dumper, options, is_undisturbed)
    if rest is not None:
        dumper = Dumper(out, **options)
        try:
            dumper.open()
            for data in rest:
                dumper.represent(data)
            dumper.close()
        finally:
            dumper.dispose()
    return out.getvalue() if stream is None else None


#: A program may put others in their place.
_DEFAULTS = dump_all.__defaults__


def _dump_fast(
    documents: Iterator[Any], out: Any, Dumper: Any, options: dict[str, Any], is_undisturbed: bool
) -> Iterable[Any] | None:
    """Write documents until one is declined. Give the rest, and leave the options for those."""
    fast = None
    for data in documents:
        if fast is None or not is_undisturbed:
            fast = _stock.fast_dumper(Dumper)
        text = NotImplemented if fast is None else fast.dump(data, options)
        if text is NotImplemented:
            return chain([data], documents)
        if type(text) is bytes and hasattr(out, "encoding"):
            text = text.decode()
        # Only at the end of the stream does `...` follow a plain scalar.
        end = text[:0]
        if (
            text[-5:] == ("\n...\n" if type(text) is str else b"\n...\n")
            and not options["explicit_end"]
        ):
            text, end = text[:-4], text[-4:]
        _write(out, text, fast.libyaml)
        options["explicit_start"] = True
    if fast is None:
        return []
    _write(out, end, fast.libyaml)
    return None


def _write(out: Any, text: str | bytes, libyaml: bool) -> None:
    if text:
        out.write(text)
    if not libyaml and hasattr(out, "flush"):
        out.flush()


def _dump(function: Any, data: Any, stream: Any, Dumper: Any, options: dict[str, Any]) -> Any:
    """Dump one document with `function`, which is the current `dump_all`."""
    is_ours = function is dump_all and function.__defaults__ is _DEFAULTS
    if is_ours and stream is None and (fast := _stock.fast_dumper(Dumper)) is not None:
        text = fast.dump(data, options)
        if text is not NotImplemented:
            return text
    return function([data], stream, Dumper=Dumper, **options)


def dump(data: Any, stream: Any = None, Dumper: Any = Dumper, **kwds: Any) -> Any:
    """Write one document, as `dump_all` does several."""
    return _dump(current("dump_all"), data, stream, Dumper, kwds)


def safe_dump_all(documents: Iterable[Any], stream: Any = None, **kwds: Any) -> Any:
    """Write documents, with YAML's own tags alone."""
    return current("dump_all")(documents, stream, Dumper=pyyaml.SafeDumper, **kwds)


def safe_dump(data: Any, stream: Any = None, **kwds: Any) -> Any:
    """Write one document, with YAML's own tags alone."""
    return _dump(current("dump_all"), data, stream, pyyaml.SafeDumper, kwds)


FAST: dict[str, Any] = {
    "load": load,
    "load_all": load_all,
    "safe_load": safe_load,
    "safe_load_all": safe_load_all,
    "full_load": full_load,
    "full_load_all": full_load_all,
    "unsafe_load": unsafe_load,
    "unsafe_load_all": unsafe_load_all,
    "dump": dump,
    "dump_all": dump_all,
    "safe_dump": safe_dump,
    "safe_dump_all": safe_dump_all,
}
