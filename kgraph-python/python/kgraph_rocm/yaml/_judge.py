"""Whether a class loads or dumps plain data as one of PyYAML's own does.

A program may have changed PyYAML before we first see it, so there is no earlier state to compare
with. A method is known by where it was defined, and a table by its checksum.

Constructors for other tags and representers for other types may be added freely: the fast path
declines a document that needs one. Another thread may be adding them, so loops go over copies.
"""

import datetime
import sys
from binascii import crc32
from types import FunctionType, ModuleType

from .._native import FastDumper, FastLoader
from .._typing import Any
from ._watch import Watch, WatchedModule

_TAG = "tag:yaml.org,2002:"
_TYPES = ["null", "bool", "int", "float", "binary", "timestamp", "set", "str", "seq", "map"]

#: Where the loaders and dumpers are defined.
_STOCK_MODULES = {"yaml.loader", "yaml.dumper", "yaml.cyaml"}

#: How the names end of the classes whose objects PyYAML makes as it works.
_DATA_CLASSES = ("Token", "Event", "Node", "Mark", "SimpleKey", "ScalarAnalysis")

#: What `add_constructor` and its like fill.
_REGISTRIES = {
    "yaml_constructors",
    "yaml_multi_constructors",
    "yaml_representers",
    "yaml_multi_representers",
    "yaml_implicit_resolvers",
    "yaml_path_resolvers",
}

#: The other dicts in classes that bear on the fast path.
_TABLES = {
    "bool_values",
    "ESCAPE_CODES",
    "ESCAPE_REPLACEMENTS",
    "DEFAULT_TAGS",
    "DEFAULT_TAG_PREFIXES",
}

#: What Python itself puts in a class.
_INERT = {
    "__annotations__",
    "__annotations_cache__",
    "__annotate_func__",
    "__dict__",
    "__doc__",
    "__firstlineno__",
    "__module__",
    "__slotnames__",
    "__slots__",
    "__static_attributes__",
    "__weakref__",
}

#: The checksums of the data that PyYAML 6 has in its classes.
_CHECKSUMS = {
    "BaseResolver.DEFAULT_MAPPING_TAG": 0x77560746,
    "BaseResolver.DEFAULT_SCALAR_TAG": 0xEF4B24F3,
    "BaseResolver.DEFAULT_SEQUENCE_TAG": 0xD982BE77,
    "Emitter.DEFAULT_TAG_PREFIXES": 0x8D0A7E2F,
    "Emitter.ESCAPE_REPLACEMENTS": 0xFC7BD87A,
    "MappingNode._flattened": 0xEA0C4734,
    "Parser.DEFAULT_TAGS": 0x9C682445,
    "Reader.NON_PRINTABLE": 0x41CD2A1D,
    "SafeConstructor._max_base60_places": 0xB427A317,
    "SafeConstructor.bool_values": 0x21B17B78,
    "SafeConstructor.inf_value": 0xE7E8ABF9,
    "SafeConstructor.nan_value": 0x6BE42981,
    "SafeConstructor.timestamp_regexp": 0x2AE5AD0C,
    "SafeRepresenter.inf_value": 0xE7E8ABF9,
    "Scanner.ESCAPE_CODES": 0x7625A99B,
    "Scanner.ESCAPE_REPLACEMENTS": 0x0C9D5BB9,
    "Serializer.ANCHOR_TEMPLATE": 0x6066E888,
    "yaml_implicit_resolvers": 0x45E3F393,
}

#: A copy of PyYAML's own implicit resolvers, once they have been seen.
_resolvers: dict[str, list[Any]] = {}


def stock_base(given: type) -> type | None:
    """The one of PyYAML's loaders or dumpers that a class is, or derives from."""
    for each in given.__mro__:
        if each.__module__ in _STOCK_MODULES:
            is_original = getattr(sys.modules.get(each.__module__), each.__name__, None) is each
            return each if is_original else None
    return None


def overrides_nothing(given: type, base: type) -> bool:
    """Whether a program's class treats plain data as its base does."""
    inherited = base.__mro__
    for added in given.__mro__:
        if added in inherited:
            continue
        for name, value in vars(added).copy().items():
            if name in _INERT:
                continue
            if name in _REGISTRIES:
                if not _only_adds(given, base, name):
                    return False
            elif hasattr(base, name) or name.startswith("__") or hasattr(value, "__set__"):
                return False
    return True


def _only_adds(given: Any, base: Any, name: str) -> bool:
    """Whether a subclass's registry differs from its base's only in what the fast path declines."""
    own = getattr(given, name)
    inherited = getattr(base, name, {})
    if type(own) is not dict:
        return False
    # A base loader has no constructors, so any that is added may be for a built-in type.
    if name.endswith("_resolvers") or base.__name__.endswith("BaseLoader"):
        return bool(own == inherited)
    for key, function in inherited.copy().items():
        if own.get(key) is not function and _is_built_in(key):
            return False
    return True


def _is_built_in(key: Any) -> bool:
    """Whether the fast path may handle this tag or type itself."""
    if isinstance(key, str):
        return key.removeprefix(_TAG) in [*_TYPES, "python/tuple"]
    return getattr(key, "__module__", None) in ("builtins", "datetime")


def loader(given: Any) -> FastLoader | None:
    """The fast path of an unpatched class, unless its tables differ for a built-in type."""
    if not given.__name__.endswith("Loader") or given.yaml_path_resolvers:
        return None
    constructors = given.yaml_constructors
    only_strings = given.__name__.endswith("BaseLoader")
    if only_strings:
        is_stock = not constructors and not given.yaml_multi_constructors
    else:
        is_stock = all(
            _is_method(constructors.get(_TAG + name), f"SafeConstructor.construct_yaml_{name}")
            for name in _TYPES
        ) and _is_method(given.construct_mapping, "SafeConstructor.construct_mapping")
    if not is_stock or not _has_stock_tables(given):
        return None
    for_tuples = constructors.get(_TAG + "python/tuple")
    libyaml = given.__module__ == "yaml.cyaml"
    extension = sys.modules.get("yaml._yaml") if libyaml else None
    return FastLoader(
        only_strings=only_strings,
        tuples=_is_method(for_tuples, "FullConstructor.construct_python_tuple"),
        libyaml=libyaml,
        nan=getattr(given, "nan_value", None),
        nesting_limit=getattr(extension, "_get_max_nest_level", None),
    )


def dumper(given: Any) -> FastDumper | None:
    """The same for a dumper."""
    if not given.__name__.endswith("Dumper") or given.yaml_path_resolvers:
        return None
    representers = given.yaml_representers
    # A test tool may have put subclasses in their place.
    dates = [*datetime.date.__mro__, *datetime.datetime.__mro__]
    kinds = [str, bool, int, float, list, dict, set]
    kinds += [kind for kind in dates if kind.__module__ == "datetime"]
    names: dict[type, str] = {kind: kind.__name__ for kind in kinds}
    names |= {type(None): "none", bytes: "binary"}
    tag_tuples = _is_method(representers.get(tuple), "Representer.represent_tuple")
    if not tag_tuples:
        names[tuple] = "list"
    is_stock = (
        all(
            _is_method(representers.get(kind), f"SafeRepresenter.represent_{name}")
            for kind, name in names.items()
        )
        and _is_method(given.ignore_aliases, "SafeRepresenter.ignore_aliases")
        and _has_stock_tables(given)
    )
    libyaml = given.__module__ == "yaml.cyaml"
    return FastDumper(tag_tuples=tag_tuples, libyaml=libyaml) if is_stock else None


def watch(base: type) -> Watch:
    """A watch on all that `first_patch` looks at."""
    return Watch(_classes(base), _modules(base))


def tables(base: type) -> list[dict[Any, Any]]:
    """The dicts that `loader` and `dumper` look at."""
    found = [getattr(base, name, None) for name in _REGISTRIES | _TABLES]
    return [table for table in found if type(table) is dict]


def copy(table: dict[Any, Any]) -> dict[Any, Any]:
    """A copy of a table, and of the lists in it."""
    return {key: value[:] if type(value) is list else value for key, value in table.copy().items()}


def _modules(base: type) -> list[ModuleType]:
    """The modules that define a class and its bases."""
    names = {each.__module__ for each in base.__mro__ if not _is_immutable(each)}
    return [sys.modules[name] for name in names & sys.modules.keys() if name.startswith("yaml.")]


def _classes(base: type) -> set[type]:
    """A class and its bases, with the tokens, events and nodes that these pass to one another."""
    found = set(base.__mro__)
    for module in _modules(base):
        for name, value in vars(module).copy().items():
            if name.endswith(_DATA_CLASSES) and _is_global(value, name):
                found.update(value.__mro__)
    return {each for each in found if not _is_immutable(each)}


def _has_stock_tables(given: Any) -> bool:
    return _has_stock_resolvers(given) and not any(
        is_patched(each, name) for each in given.__mro__ for name in vars(each).keys() & _TABLES
    )


def _has_stock_resolvers(given: Any) -> bool:
    resolvers = given.yaml_implicit_resolvers
    if given.__name__.endswith("BaseLoader"):
        return not resolvers
    # Comparing with a copy is far quicker than the checksum.
    if not _resolvers:
        shared = sys.modules["yaml.resolver"].Resolver.yaml_implicit_resolvers
        if _checksum(shared) == _CHECKSUMS["yaml_implicit_resolvers"]:
            _resolvers.update(copy(shared))
    return bool(_resolvers) and bool(resolvers == _resolvers)


def first_patch(base: type) -> tuple[Any, str] | None:
    """A class or a module that one of PyYAML's classes uses, and a name in it that is patched."""
    for owner in [*_classes(base), *_modules(base)]:
        for name in vars(owner).keys() - _TABLES:
            if is_patched(owner, name):
                return owner, name
    return None


def is_patched(owner: Any, name: str) -> bool:
    """Whether a class or a module has something else under this name than PyYAML put there."""
    if name not in vars(owner):
        return False
    value = vars(owner)[name]
    if isinstance(owner, ModuleType):
        is_stock = name.startswith("__") or _is_global(value, name)
        return not is_stock or type(owner) is not WatchedModule
    if name in _REGISTRIES:
        return type(value) is not dict
    # These methods only fill the registries, and an `id` names a token or a node in errors.
    if name in _INERT or name.startswith("add_") or name == "id":
        return False
    full_name = f"{owner.__name__}.{name}"
    if full_name in _CHECKSUMS:
        return _checksum(value) != _CHECKSUMS[full_name]
    return not _is_method(value, full_name)


def _is_method(value: Any, name: str) -> bool:
    # A wrapper may copy the name, but has other globals.
    return (
        type(value) is FunctionType
        and value.__qualname__ == name
        and value.__globals__.get("__package__") == "yaml"
    )


def _is_global(value: Any, name: str) -> bool:
    """Whether this is a module or one of PyYAML's classes, under its own name."""
    if type(value) is ModuleType:
        return value.__name__ == name
    return type(value) is type and value.__name__ == name and value.__module__[:5] == "yaml."


def _is_immutable(given: type) -> bool:
    return bool(given.__flags__ & 1 << 8)


def _checksum(data: Any) -> int:
    return crc32(ascii(_comparable(data)).encode())


def _comparable(data: Any) -> Any:
    """Data with its patterns in full, where their `repr` is cut short."""
    if type(data) is dict:
        return [(key, _comparable(value)) for key, value in data.copy().items()]
    if type(data) in (list, tuple):
        return [_comparable(item) for item in data]
    return (data.pattern, data.flags) if type(data).__name__ == "Pattern" else data
