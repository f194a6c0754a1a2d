"""What the tests share."""

import datetime
import json
import random
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = ROOT.parent / "shared" / "corpus"
GRAPH = ROOT / "examples" / "tiled_gemm.yaml"
LOGIC = ROOT / "examples" / "tensile" / "after" / "HHS.yaml"


def exactly(value, seen=None):
    """A form that is equal only for equal types, values, order of keys and sharing of objects."""
    seen = {} if seen is None else seen
    kind = type(value)
    if kind in (list, dict, set, datetime.date, datetime.datetime):
        if id(value) in seen:
            return ("again", seen[id(value)])
        seen[id(value)] = len(seen)
    if kind is dict:
        return (kind, [(exactly(key, seen), exactly(item, seen)) for key, item in value.items()])
    if kind in (list, tuple):
        return (kind, [exactly(item, seen) for item in value])
    if kind is set:
        return (kind, sorted(map(repr, value)))
    return repr(value)


def outcome(call, *arguments, **options):
    """What a call returns, exactly, or the class and the words of what it raises."""
    try:
        return exactly(call(*arguments, **options))
    except Exception as error:
        return type(error), str(error)


@contextmanager
def without_pyyaml():
    """Within this, each thread's first call that leaves the fast path fails."""

    def refuse(frame, *_):
        is_stock = frame.f_globals.get("__name__") in ("yaml.loader", "yaml.dumper", "yaml.cyaml")
        assert not is_stock, "this was left to PyYAML"

    sys.settrace(refuse)
    threading.settrace(refuse)
    try:
        yield
    finally:
        sys.settrace(None)
        threading.settrace(None)


def command(*arguments, **options):
    line = [Path(sys.executable).with_name("kgraph"), *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=False, **options)


def command_json(*arguments):
    return json.loads(command(*arguments, "--json").stdout)


NUMERALS = [
    *"0 1 7 9 59 60 _ . : - + e e+1 E-3 0x 0b 0o f .inf .NaN no Yes ON y ~ = << null".split(),
    *"2001-12-14 2001-1-2 T t 1:02:03 .5 Z -5 +01:30 99999999999999999999".split(),
    " ",
]
PROSE = [
    *"a word it's : # - ? , [ } ' \" \\ ` % & * ! | é ... --- 😀 / _ $".split(),
    *[" ", " ", " ", "  ", "\n", "\t", "\r", "\0", "\x7f", "\x85", "\xa0", "\u2028", "\ufeff"],
]
SYNTAX = [
    *"a b 1 é - ? : , [ ] { } ' \" \\ # | > |- >+ |2 &x &y *x *y << ! !!str !!set".split(),
    *["%", "---", "...", ".", "/", "_", "$", "(", "=", "~"],
    *["a: ", "b: ", "- ", "? ", ": ", ", ", " #", "&x ", "<<: ", "!!map ", "%YAML 1.1\n", "\\n"],
    *[" ", " ", "\t", "\n", "\n", "\n", "\n ", "\n  ", "\n   ", "\r\n", "\r", "\n---\n"],
]
SAMPLES = [
    "a: &x\n  b: [1, {c: d}, 'e\n    f']\n  g: |\n    h\n\n     i\nj:\n- *x\n- k: l\n  <<: *x\n",
    '--- # a\n- "b\\\n  c": >-\n    d\n    e\n- ? f\n  : - g\n    - h\n     i\n...\n--- j\n',
    "{a: [b, c: d], ? e : f,\n 'g':h, i: !!str j, k}",
    '- - a\n  - &y b # c\n- !!set\n  ? d\n-\n  e: "f\tg"\n  h: |+\n   i\tj\n\n- *y',
]


class Values:
    """Random values of every type that PyYAML dumps, with shared and cyclic parts."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.shareable = []

    def text(self, pieces, most):
        return "".join(self.random.choices(pieces, k=self.random.randrange(most)))

    def string(self):
        some = self.random.sample(PROSE, 3) + ["word", " "]
        return self.random.choice(
            [
                self.text(NUMERALS, 5),
                self.text(PROSE, 4),
                self.text(some, 60),
                "k" * self.random.randrange(118, 132),
            ]
        )

    def syntax(self):
        """Pieces of YAML's syntax, alone or put into a sample."""
        if self.random.random() < 0.4:
            return self.text(self.random.sample(SYNTAX, 12), 12)
        text = self.random.choice(SAMPLES)
        for _ in range(self.random.randrange(1, 4)):
            at = self.random.randrange(len(text) + 1)
            text = text[:at] + self.text(SYNTAX, 3) + text[at + self.random.choice([0, 0, 1, 3]) :]
        return text

    def time(self):
        zone = datetime.timezone(datetime.timedelta(minutes=self.random.randrange(-3, 3) * 90))
        time = datetime.datetime(2001, 12, 14, 1, 2, 3, self.random.choice([0, 10, 500000]))
        self.shareable.append(self.random.choice([time, time.date(), time.replace(tzinfo=zone)]))
        return self.shareable[-1]

    def scalar(self):
        pick = self.random
        makers = [
            lambda: pick.choice([None, True, False, float("inf"), -float("inf"), -0.0]),
            lambda: pick.randrange(-1000, 1000),
            lambda: pick.getrandbits(pick.choice([63, 64, 409, 425])) * pick.choice([1, -1]),
            lambda: pick.randrange(-999, 999) * 10.0 ** pick.randrange(-20, 20),
            lambda: pick.randbytes(pick.choice([0, 1, 5, 57, 120])),
            self.time,
        ]
        return pick.choice(makers + [self.string] * 5)()

    def key(self):
        dates = [value for value in self.shareable if isinstance(value, datetime.date)]
        if dates and self.random.random() < 0.05:
            return self.random.choice(dates)
        return self.random.choice([self.string, self.string, self.string, self.scalar])()

    def value(self, depth=3):
        roll = self.random.random()
        count = range(self.random.randrange(6))
        if depth == 0 or roll < 0.3:
            return self.scalar()
        if roll < 0.38 and self.shareable:
            return self.random.choice(self.shareable)
        if roll < 0.42:
            return {self.key() for _ in count}
        if roll < 0.48:
            return tuple(self.value(depth - 1) for _ in count)
        collection = [] if roll < 0.74 else {}
        self.shareable.append(collection)
        for _ in count:
            if isinstance(collection, list):
                collection.append(self.value(depth - 1))
            else:
                collection[self.key()] = self.value(depth - 1)
        return collection

    def options(self):
        choices = {
            "default_flow_style": [None, True, False],
            "sort_keys": [True, False],
            "indent": [None, 1, 3, 4, 9, 10],
            "width": [None, -1, 4, 10, 30, 200],
            "explicit_start": [None, True],
            "explicit_end": [None, True],
            "allow_unicode": [None, True],
        }
        return {name: self.random.choice(among) for name, among in choices.items()}
