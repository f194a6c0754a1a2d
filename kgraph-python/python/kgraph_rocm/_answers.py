"""The answers of the `kgraph` command, as dicts and lists."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

from . import _native

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Path: TypeAlias = str | PathLike[str]
_Paths: TypeAlias = _Path | Iterable[_Path]
_Names: TypeAlias = str | Iterable[str]
_Field: TypeAlias = str | float | None
_Object: TypeAlias = dict[str, Any]


class Reading(TypedDict, total=False):
    """The keywords that every function takes. Each is the command's flag of the same name."""

    kind: str | None
    repeated_keys: bool
    strict_yaml: bool
    max_depth: int
    max_alias_growth: int
    max_decompressed: int
    max_order_nodes: int


def load(path: _Path, **reading: Unpack[Reading]) -> Any:
    """Load any file that the command opens, as dicts and lists.

    YAML has the meaning that the command gives it, which is that of YAML 1.2. A stream of several
    documents gives a list of them.
    """
    return _native.Reader(**reading).load(path)


def check(
    paths: _Paths,
    *,
    lowered: bool = False,
    allow: _Names = (),
    fix: bool = False,
    **reading: Unpack[Reading],
) -> _Object:
    """Report all that is wrong with files or folders: `errors`, `warnings` and `files`.

    Args:
        lowered: Also warn of what a graph should not have after the last compiler pass.
        allow: The rules whose findings are left out.
        fix: First fix, in place, the findings that have one right remedy.
    """
    return _object(_native.Reader(**reading).check(_paths(paths), lowered, _names(allow), fix))


def info(paths: _Paths, **reading: Unpack[Reading]) -> Any:
    """Summarize one file as a dict, or a folder or several files as a list of dicts."""
    return json.loads(_native.Reader(**reading).info(_paths(paths)))


def diff(old: _Path, new: _Path, **reading: Unpack[Reading]) -> _Object:
    """Say what differs in meaning between two files or two folders, and if they are `equal`."""
    return _object(_native.Reader(**reading).diff(old, new))


def merge(
    base: _Path,
    increment: _Path,
    output: _Path | None = None,
    *,
    faster: bool = False,
    no_trim: bool = False,
    dry_run: bool = False,
    **reading: Unpack[Reading],
) -> _Object:
    """Fold a retune into a logic file or a folder of them, and say what was done to the `files`.

    If any pair of files is refused, that is an `Error`, and nothing is written.

    Args:
        output: The file or folder to write, which may be `base`. Only a dry run needs none.
        faster: Replace a size of the base only where the increment is faster.
        no_trim: Keep the leading dimensions of long sizes.
        dry_run: Write nothing.
    """
    if output is None and not dry_run:
        raise ValueError("expected an `output`, or `dry_run=True`")
    target = None if dry_run else output
    return _object(_native.Reader(**reading).merge(base, increment, target, faster, not no_trim))


def walk(
    path: _Path,
    *,
    start: int | str | None = None,
    depth: int | None = None,
    only: _Names = (),
    **reading: Unpack[Reading],
) -> list[_Object]:
    """List the operations of a control graph, in program order.

    Args:
        start: List only this operation and what it contains, as `--from` does.
        depth: Go at most this many scopes deep.
        only: List only operations of these kinds, and the scopes around them.
    """
    return _array(_native.Reader(**reading).walk(path, _id(start), depth, _names(only)))


def uses(
    path: _Path, coordinate: int | str | None = None, **reading: Unpack[Reading]
) -> list[_Object]:
    """List who reads and writes a coordinate (`14` or `"c14"`), or each, in program order.

    If the list may be incomplete, a warning says why. If it would be empty too, that is an `Error`.
    """
    return _analysis(*_native.Reader(**reading).uses(path, _id(coordinate)))


def races(path: _Path, **reading: Unpack[Reading]) -> list[_Object]:
    """List the pairs of accesses to LDS that no barrier separates.

    If the list may be incomplete, a warning says why. If it would be empty too, that is an `Error`.
    """
    return _analysis(*_native.Reader(**reading).races(path))


def kernels(
    paths: _Paths,
    *,
    gpu: _Names = (),
    type: _Names = (),
    where: _Names = (),
    sort: _Names = (),
    columns: _Names = (),
    **reading: Unpack[Reading],
) -> list[_Object]:
    """List the kernels of logic files and solution libraries, or of folders of them.

    Args:
        gpu: List only the kernels for these architectures, such as `"gfx942"`.
        type: List only the kernels whose A or B has one of these data types, such as `"Half"`.
        where: Conditions that must all hold, such as `"DepthU>=64"`.
        sort: The names to sort by. A `-` before one puts the greatest first.
        columns: The keys of each dict, in place of the usual ones. Any parameter can be one.
    """
    options = {
        "gpus": _names(gpu),
        "types": _names(type),
        "conditions": _names(where),
        "order": _names(sort),
        "columns": _names(columns),
    }
    return _array(_native.Reader(**reading).kernels(_paths(paths), options))


class Library:
    """A Tensile solution library, or a folder of them, loaded once for any number of queries."""

    def __init__(self, path: _Path, **reading: Unpack[Reading]) -> None:
        self._reader = _native.Reader(**reading)
        self._native = _native.Library(path, self._reader)

    def select(self, *, against: Library | _Path | None = None, **query: _Field) -> _Object:
        """Say which solution AMD's library picks for a GEMM, and why.

        The keywords are the flags of `kgraph select`, with `_` for `-`, or those of the bench
        programs. `gpu`, `m`, `n` and `k` are needed. In the answer, `solution` and `kernel` are
        `None` if no solution fits.

        Args:
            against: An earlier library. The answer then has that library's as `before`, whether
                the kernel has `changed`, and the `parameters` that differ.

        Raises:
            ValueError: A field is unknown, missing or faulty.
        """
        return _object(self._native.select(_fields(query), self._earlier(against)))

    def select_all(
        self,
        queries: _Path | Iterable[Mapping[str, _Field]],
        *,
        against: Library | _Path | None = None,
        **defaults: _Field,
    ) -> list[_Object]:
        """Give what `select` would for each query of a workload, with its `line` and `count`.

        A faulty query has an `error`, and does not stop the others. What is skipped is warned of.

        Args:
            queries: Any file that `kgraph select --queries` takes, or mappings of fields.
            defaults: The fields that a query leaves out, such as `gpu`.

        Raises:
            ValueError: A default is faulty, or the file is none of queries.
        """
        if isinstance(queries, str | PathLike):
            with open(queries, "rb") as opened:
                file = opened.read()
        else:
            objects = [json.dumps(dict(_fields(query))) for query in queries]
            file = ("[" + ",\n".join(objects) + "]").encode()
        answers, skipped = self._native.select_all(file, _fields(defaults), self._earlier(against))
        for warning in skipped:
            warnings.warn(warning, stacklevel=2)
        return [_object(answer) for answer in answers]

    def _earlier(self, against: Library | _Path | None) -> _native.Library | None:
        if against is None:
            return None
        if isinstance(against, Library):
            return against._native
        return _native.Library(against, self._reader)


def _fields(query: Mapping[str, _Field]) -> list[tuple[str, str]]:
    return [(name, "" if value is None else str(value)) for name, value in query.items()]


def _paths(paths: _Paths) -> list[_Path]:
    listed = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if not listed:
        raise ValueError("expected at least one file or folder")
    return listed


def _names(names: _Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _id(given: int | str | None) -> str | None:
    return None if given is None else str(given)


def _object(text: str) -> _Object:
    data: _Object = json.loads(text)
    return data


def _array(text: str) -> list[_Object]:
    data: list[_Object] = json.loads(text)
    return data


def _analysis(text: str, gaps: str) -> list[_Object]:
    for line in gaps.splitlines():
        warnings.warn(line, stacklevel=3)
    return _array(text)
