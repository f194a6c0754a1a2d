"""Loading, beside PyYAML."""

import gc
import io
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
import yaml as pyyaml
from kgraph_rocm import yaml
from support import NUMERALS, Values, outcome, without_pyyaml

LOADERS = [pyyaml.SafeLoader, pyyaml.CSafeLoader, pyyaml.FullLoader, pyyaml.CBaseLoader]

FAST = [
    "[yes, No, on, y, 010, 0o7, 08, 1_000, 1e3, 1.0e3, 1.0e+3, 1:30, -0x1F, .5, -.5, .nan, -.inf]",
    "{yes: 1, no: 2, 010: 3, ~: 4, 1.5: 5, 2001-12-14: 7, .nan: 8, .NaN: 9}",
    "[2001-12-14t21:59:43.1234567-05:00, 2001-12-14 21:59:43Z, 2001-1-2]",
    "[!!str 1, !!int '0x10', !!float 1, !!float '1e3', !!bool 'Yes', !!null '', &a !!str x]",
    "!!binary |\n  aGVs\n  bG8=",
    "[&s !!set {a, b}, *s, !!seq [], !!map {}]",
    "{a: 1, b: 2, a: 3, 1: x, true: y, 1.0: z}",
    "- &a {x: [1], y: 2}\n- &b {y: 3, z: 4}\n- {w: 0, <<: [*a, *b], z: 5}\n- {'<<': *a}",
    "- &a {x: 1}\n- &b {<<: *a, y: 2}\n- {<<: [*b, {z: 3}]}\n- {<<: []}",
    "&a [1, *a, &b {self: *b}]",
    "\ufeffa: 1\r\nb:\r\n- 2\r\n".encode(),
    "é: 1".encode("utf-16"),
    "#\tone\na: 'x\ty' # and\ttwo\nb: |\n  make:\n  \tcc\nc: \"\t\"",
    '{"a":[1,\n2], "b":"\\u00e9"}',
    "a: [\n1,\n]\n? b\n: c",
    "",
    "# nothing",
    "a: |\n  x\n   ",
    "%YAML 1.1\n---\n---\n1\n...\n--- a",
    str(list(range(1000))),
]

DECLINED = [
    "[!!omap [a: 1], !!pairs [a: 1, a: 2], 1:30.5, ! '1', !!timestamp 2001-1-2, {=: 6}]",
    "- &a {x: 1}\n- &b {<<: *a, x: 2}\n- {<<: [*a, *b]}\n- {<<: *b, <<: {y: 1}}",
    "a: |\n  x\u2029b: 'y\u2028\n  z'\x85c: 2",
    "a: 1\n: 2",
    "a:\t1",
    "a: |\n  \tx",
    "\ufeffa: 1\nb: 2",
    "k: &a:b c\nl: [?x]",
    "[a?b]",
    "{a:}",
    "{a\n: 1}",
    "k" * 1025 + ": 1",
    "&é a",
    '"\\ud83d\\ude00"',
    "a\n...\nb",
    "...\na",
    "%YAML 1.3\n--- a",
    "a: 1\nb: [1, 2}",
    "a: !!python/object/apply:os.getcwd []",
    "a: !!python/tuple [1, [2]]",
    "&a !!python/tuple [*a]",
    "a: *nowhere",
    "[&a 1, &a 2]",
    "[1]: 2",
    "2001-13-01",
    "0x_",
    "a: =",
    "<<: 1",
    "&a {l: &l [*a], b: {<<: *l}, c: 1}",
    b"a: \xff",
    "a: \ud800",
    "# \x7f",
    None,
    bytearray(b"a"),
]


def documents(module, text, loader):
    """Each document, and then how the stream ends."""
    given = []
    end = outcome(lambda: given.extend(module.load_all(text, loader)))
    return outcome(lambda: given), end


def assert_same(text, loader):
    assert documents(yaml, text, loader) == documents(pyyaml, text, loader), text
    assert outcome(yaml.load, text, loader) == outcome(pyyaml.load, text, loader), text


@pytest.mark.parametrize("loader", LOADERS)
@pytest.mark.parametrize("text", FAST + DECLINED, ids=lambda text: ascii(text)[:30])
def test_values_and_errors_are_pyyamls(text, loader):
    assert_same(text, loader)
    assert gc.isenabled()


@pytest.mark.parametrize("text", FAST, ids=lambda text: ascii(text)[:30])
def test_common_yaml_takes_the_fast_path(text):
    with without_pyyaml():
        list(yaml.safe_load_all(text))


@pytest.mark.parametrize("prefix", ["", "C"])
@pytest.mark.parametrize(
    "name", ["BaseLoader", "SafeLoader", "FullLoader", "UnsafeLoader", "Loader"]
)
def test_each_stock_loader_takes_the_fast_path(prefix, name):
    with without_pyyaml():
        data = yaml.load("a: [1]", getattr(yaml, prefix + name))
    assert data == {"a": ["1" if name == "BaseLoader" else 1]}


def test_a_full_loader_makes_tuples_on_the_fast_path():
    with without_pyyaml():
        assert yaml.full_load("- &a !!python/tuple [1]\n- *a") == [(1,), (1,)]


def test_nan_is_pyyamls_one_object():
    assert yaml.safe_load("[.nan]") == pyyaml.safe_load("[.nan]")


def test_random_scalars_are_pyyamls():
    values = Values(1)
    for _ in range(4000):
        text = "- " + values.text(NUMERALS, 6)
        assert outcome(yaml.safe_load, text) == outcome(pyyaml.safe_load, text), text


def test_random_documents_are_pyyamls():
    for seed in range(300):
        values = Values(seed)
        text = pyyaml.safe_dump_all([values.value(), values.value()], **values.options())
        assert_same(text, values.random.choice(LOADERS))


def test_random_syntax_is_pyyamls():
    for seed in range(int(os.environ.get("KGRAPH_RANDOM_TEXTS", 5000))):
        values = Values(seed)
        assert_same(values.syntax(), values.random.choice(LOADERS))


@pytest.mark.parametrize("loader", LOADERS[:2])
@pytest.mark.parametrize("mode", ["r", "rb"])
@pytest.mark.parametrize("end", [b"b: 2", b"b: [", b"b: \xff", b"--- !!omap []"])
def test_a_file_gives_what_pyyaml_gives(tmp_path, loader, mode, end):
    path = tmp_path / "a.yaml"
    path.write_bytes("é: 1\n".encode() + b"# more\n" * 3000 + end)

    def load(module):
        with path.open(mode, encoding=None if "b" in mode else "utf-8") as file:
            only = outcome(module.load, file, loader)
            file.seek(0)
            return only, documents(module, file, loader)

    assert load(yaml) == load(pyyaml)


def test_anything_with_read_is_a_file():
    with without_pyyaml():
        assert yaml.safe_load(mock.mock_open(read_data="a: 1")()) == {"a": 1}
        assert yaml.safe_load(io.BytesIO()) is None
    assert yaml.safe_load(mock.mock_open(read_data="!!omap [a: 1]")()) == [("a", 1)]


def test_a_pipe_is_read_no_further_than_needed():
    source, sink = os.pipe()
    with open(source, "rb", buffering=0) as pipe, open(sink, "wb", buffering=0) as writer:
        writer.write(b"a: 1\n---\nb: 2\n---\n" + b"#" * 5000)
        assert next(yaml.safe_load_all(pipe)) == {"a": 1}


@pytest.mark.parametrize("opener", ["[", "{a: ", "- ", "? ", "!!seq [", "{<<: "])
def test_deep_nesting_is_left_to_pyyaml(opener):
    with pytest.raises(RecursionError):
        yaml.safe_load(opener * 600)


@pytest.mark.parametrize("opener", ["[", "{a: ", "!!seq [", "{<<: ", "{? "])
def test_a_small_stack_does_not_overflow(opener):
    def in_new_thread(*call):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(*call)

    deep = yaml.safe_load("[{a: " * 240 + "}]" * 240)
    usual = threading.stack_size(256 << 10)
    try:
        with without_pyyaml():
            assert in_new_thread(yaml.safe_load, "[[1]]").result() == [[1]]
            assert "PyYAML" in str(in_new_thread(yaml.safe_load, opener * 490).exception())
            assert "PyYAML" in str(in_new_thread(yaml.safe_dump, deep).exception())
    finally:
        threading.stack_size(usual)
