"""What makes `kgraph_rocm.yaml` show PyYAML's attributes as its own."""

import importlib
import sys
from operator import attrgetter
from types import ModuleType

import yaml as pyyaml

from .._typing import Any
from ._functions import FAST, ORIGINALS, current
from ._watch import ModuleSubtype

_ADDED = ["update", "update_all"]

#: How the names end that we keep a copy of, since a program may read them in its innermost loop.
_COPIED = ("Event", "Token", "Node")

#: What our module itself holds.
_OWN = vars(sys.modules[__name__.rpartition(".")[0]])


class Module(ModuleSubtype):
    _original = pyyaml

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """A copy with all names. `mock.patch` restores only what it finds here."""
        return vars(pyyaml) | _OWN

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _OWN and not name.endswith(_COPIED):
            super().__setattr__(name, value)
            return
        _before_change(name)
        # The end of a patch puts back what it found here, which may be our function.
        if name in FAST and value is FAST[name]:
            value = ORIGINALS.get(name, value)
        setattr(pyyaml, name, value)

    def __delattr__(self, name: str) -> None:
        if name in _OWN and not name.endswith(_COPIED):
            super().__delattr__(name)
        else:
            _before_change(name)
            delattr(pyyaml, name)

    def __dir__(self) -> list[str]:
        return [*dir(pyyaml), *_ADDED]


def become_pyyaml(module: ModuleType) -> None:
    """Make our module show PyYAML's. If it does already, it is being reloaded."""
    if type(module) is not Module:
        module.__class__ = Module
    elif sys.modules.get("yaml") is pyyaml:
        importlib.reload(pyyaml)


def become_submodule(name: str) -> None:
    """Make the submodule that is being imported be PyYAML's of the same name."""
    sys.modules[name] = getattr(pyyaml, name.rpartition(".")[2])


def attribute(name: str) -> Any:
    """An attribute that the module itself lacks."""
    if name == "__all__":
        return [name for name in dir(pyyaml) if not name.startswith("_")] + _ADDED
    if name == "RepresenterError":
        return pyyaml.representer.RepresenterError
    value = getattr(pyyaml, name)
    if name.endswith(_COPIED):
        _OWN[name] = value
    else:
        # A property is much faster than this function.
        setattr(Module, name, property(attrgetter(f"_original.{name}")))
    return value


def _before_change(name: str) -> None:
    """Drop our copy of a name, and note a function's original."""
    _OWN.pop(name, None)
    if name in FAST and hasattr(pyyaml, name):
        current(name)


def _function(name: str) -> property:
    return property(lambda _: current(name))


for _name in FAST:
    setattr(Module, _name, _function(_name))
