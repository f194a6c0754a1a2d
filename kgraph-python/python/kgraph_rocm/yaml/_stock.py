"""The fast path for a loader or a dumper, for as long as that behaves as one of PyYAML's own."""

from collections.abc import Callable

from .._typing import Any
from . import _judge


class _Verdict:
    """The fast path of one of PyYAML's classes, if it has one, and what that rests on."""

    def __init__(self, base: type, judge: Callable[[type], Any]) -> None:
        self._base = base
        self._judge = judge
        self.watch = _judge.watch(base)
        self.patch = _judge.first_patch(base)
        self.judge_tables()

    def judge_tables(self) -> None:
        """This part is quick, and some programs register a function before each call."""
        tables = _judge.tables(self._base)
        copies = [_judge.copy(table) for table in tables]
        self.fast = None if self.patch else self._judge(self._base)
        self.tables = tables
        self.copies = copies


class _Verdicts:
    """The fast paths of classes. Each of PyYAML's is judged once, and again when it has changed."""

    def __init__(self, judge: Callable[[type], Any]) -> None:
        self._judge = judge
        self._known: dict[type, _Verdict] = {}

    def fast_path(self, given: Any) -> Any:
        if type(given) is not type:
            return None
        verdict = self._known.get(given)
        if verdict is None:
            base = _judge.stock_base(given)
            if base is not given:
                # No verdict is kept on a program's own class, since some make one for each call.
                is_alike = base is not None and _judge.overrides_nothing(given, base)
                return self.fast_path(base) if is_alike else None
        elif verdict.patch and _judge.is_patched(*verdict.patch):
            # Some programs make their patch again before each call.
            return None
        if verdict is None or not verdict.watch.is_unchanged():
            verdict = self._known[given] = _Verdict(given, self._judge)
        elif verdict.tables != verdict.copies:
            verdict.judge_tables()
        return verdict.fast


fast_loader = _Verdicts(_judge.loader).fast_path
fast_dumper = _Verdicts(_judge.dumper).fast_path
