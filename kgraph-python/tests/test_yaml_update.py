"""Editing a text."""

import datetime

import pytest
import yaml as pyyaml
from kgraph_rocm import yaml
from support import Values

TEXT = """\
# head
on: yes  # a key and a value of YAML 1.1
mode: 010
day: 2001-12-14
size: '1e3'
base: &base {depth: 16}
fast:
    <<: *base
    tile: [64, 32]
same: *base
kinds: !!set {a, b}
"""


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda data: None, "", ""),
        (lambda data: data.update({True: False}), "on: yes", "on: no"),
        (lambda data: data.update(mode="010"), "010", "'010'"),
        (lambda data: data.update(mode=2**70), "010", str(2**70)),
        (lambda data: data.update(mode=1e-5), "010", "1.0e-05"),
        (lambda data: data.update(mode=b"hi"), "010", "!!binary aGk="),
        (lambda data: data.update(day=datetime.date(2002, 1, 2)), "2001-12-14", "2002-01-02"),
        (lambda data: data["fast"].update(tile=(64, 16, 1)), "32]", "16, 1]"),
        (lambda data: data["fast"].update(depth=8), "    tile", "    depth: 8\n    tile"),
        (lambda data: data.update(same={"depth": 4}), "same: *base", "same: {depth: 4}"),
        (lambda data: data["kinds"].remove("b"), "{a, b}", "{a}"),
        (lambda data: data.pop("mode"), "mode: 010\n", ""),
    ],
)
def test_only_what_differs_is_written(edit, old, new):
    data = yaml.safe_load(TEXT)
    edit(data)
    assert yaml.update(TEXT, data) == TEXT.replace(old, new)


def test_a_shared_object_is_edited_at_its_anchor():
    text = "a: &x [1]  # both\nb: *x\nloop: &loop [*loop]\n"
    data = yaml.safe_load(text)
    data["a"].append(2)
    data["loop"].append(3)
    assert yaml.update(text, data) == "a: &x [1, 2]  # both\nb: *x\nloop: &loop [*loop, 3]\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_bytes_keep_their_encoding_and_line_ends(encoding):
    text = "\ufeffa: 1\r\n".encode(encoding)
    assert yaml.update(text, {"a": 1, "é": 2}) == "\ufeffa: 1\r\né: 2\r\n".encode(encoding)


def test_streams_and_empty_texts_are_updated():
    assert yaml.update_all("1 # one\n--- 2\n", iter([1, 3, 4])) == "1 # one\n--- 3\n---\n4\n"
    assert yaml.update("# none\n", {"a": 1}) == "# none\na: 1\n"


def test_faults_are_errors():
    with pytest.raises(yaml.MarkedYAMLError, match="single document"):
        yaml.update("1\n--- 2", 1)
    with pytest.raises(yaml.RepresenterError, match="complex"):
        yaml.update("a: 1", {"a": 1j})
    loop = []
    loop.append(loop)
    with pytest.raises(yaml.RepresenterError, match="contains itself"):
        yaml.update("a: 1", {"a": loop})


def canonical(value):
    """A value in a form that has no order of keys, and in which NaN equals itself."""
    if isinstance(value, dict):
        return sorted((repr(key), repr(canonical(member))) for key, member in value.items())
    if isinstance(value, set):
        return sorted(map(repr, value))
    return [canonical(item) for item in value] if isinstance(value, list) else repr(value)


def test_pyyaml_reads_random_updates_as_their_values():
    compared = 0
    for seed in range(300):
        values = Values(seed)
        text = pyyaml.safe_dump({"a": values.value(), "b": [values.value()]})
        data = yaml.safe_load(text)
        assert yaml.update(text, data) == text, seed
        data["b"].append(values.value())
        data["a"] = values.value()
        try:
            expected = canonical(pyyaml.safe_load(pyyaml.safe_dump(data)))
        except RecursionError:
            continue  # It contains itself.
        assert canonical(pyyaml.safe_load(yaml.update(text, data))) == expected, seed
        compared += 1
    assert compared > 100
