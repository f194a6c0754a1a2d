"""Noticing, in little time, that a program has changed a class or a module."""

from collections.abc import Iterable
from gc import get_referents
from importlib import import_module
from operator import is_
from types import ModuleType

from .._typing import Any


class _Globals:
    """Stands for the global names of all watched modules: it changes whenever one of them does."""

    changes = 0


class ModuleSubtype(ModuleType):
    def __reduce__(self) -> Any:
        # Picklers that take modules, such as cloudpickle, know only the plain type.
        return import_module, (self.__name__,)


class WatchedModule(ModuleSubtype):
    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        _Globals.changes += 1

    def __delattr__(self, name: str) -> None:
        super().__delattr__(name)
        _Globals.changes += 1


class Watch:
    """Tells whether some classes and modules are still as they were.

    Python reports no change to a class, and comparing all attributes takes longer than loading a
    small text. But it caches the attributes that it looks up, and forgets those of a class when
    that or one of its bases changes. So the *probe* derives from all watched classes, and has an
    attribute that is true only in that cache.
    """

    def __init__(self, classes: Iterable[type], modules: Iterable[ModuleType]) -> None:
        for module in modules:
            if type(module) is ModuleType:
                module.__class__ = WatchedModule
        watched = {*classes, _Globals}
        leaves = watched - {base for each in watched for base in each.__bases__}
        self._probe: Any = type("Probe", tuple(leaves), {"is_cached": False})
        self._ancestry = self._probe.__mro__
        # `vars` gives only a view of a class's dict.
        self._own, *self._dicts = get_referents(*map(vars, self._ancestry[:-1]))
        self._attributes = get_referents(*self._dicts)
        self._was_unchanged = False

    def is_unchanged(self) -> bool:
        if self._probe.is_cached and self._was_unchanged:
            return True
        # Another attribute may just have taken its place in the cache. Until that is clear, other
        # threads must not trust the probe.
        self._was_unchanged = False
        self._probe.is_cached = True
        # It takes Python 3.13 two lookups to cache it. The cache does not see a write to the dict.
        if self._probe.is_cached and self._probe.is_cached:
            self._own["is_cached"] = False
        attributes = get_referents(*self._dicts)
        self._was_unchanged = (
            self._probe.__mro__ == self._ancestry
            and len(attributes) == len(self._attributes)
            and all(map(is_, attributes, self._attributes))
        )
        return self._was_unchanged
