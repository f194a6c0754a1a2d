"""The answers about files, beside the command that the package installs."""

import gzip
import math
import os
import pickle
import shutil
import threading

import kgraph_rocm
import pytest
from support import GRAPH, LOGIC, command, command_json


@pytest.mark.parametrize("name", ["check", "info", "walk", "uses", "races"])
def test_an_answer_is_the_commands_json(name):
    function = getattr(kgraph_rocm, name)
    assert function(GRAPH) == function(str(GRAPH)) == command_json(name, GRAPH)


def test_options_are_the_commands():
    start = kgraph_rocm.walk(GRAPH)[1]["id"]
    expected = command_json("walk", GRAPH, "--from", start, "--depth", 1)
    assert kgraph_rocm.walk(GRAPH, start=start, depth=1) == expected
    expected = command_json("walk", GRAPH, "--only", "Barrier")
    assert kgraph_rocm.walk(GRAPH, only="Barrier") == expected
    coordinate = kgraph_rocm.uses(GRAPH)[0]["coordinate"]
    assert kgraph_rocm.uses(GRAPH, f"c{coordinate}") == command_json("uses", GRAPH, coordinate)
    assert kgraph_rocm.info(GRAPH, kind="any") == command_json("info", GRAPH, "--kind", "any")
    assert kgraph_rocm.check(GRAPH, lowered=True) == command_json("check", GRAPH, "--lowered")
    with pytest.raises(ValueError, match="no-such-rule"):
        kgraph_rocm.check(GRAPH, allow="no-such-rule")


def test_folders_are_searched(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for folder in (old, new):
        folder.mkdir()
        shutil.copy(GRAPH, folder)
        (folder / "name.yaml").write_text(f"name: {folder.name}")
    assert kgraph_rocm.diff(old, new) == command_json("diff", old, new)
    assert kgraph_rocm.info(old) == command_json("info", old)
    (new / "cut.yaml").write_text("a: [")
    report = kgraph_rocm.check([old, new])
    assert report == command_json("check", old, new)
    assert report["errors"] == 1


def test_a_folder_with_a_file_that_cannot_be_read_does_not_pass(tmp_path):
    shutil.copy(GRAPH, tmp_path)
    (tmp_path / "gone.yaml").symlink_to(tmp_path / "nowhere.yaml")
    with pytest.raises(OSError, match="gone.yaml"):
        kgraph_rocm.check(tmp_path)


def test_other_files_of_a_folder_are_compared_by_their_bytes(tmp_path):
    for name, code in [("old", b"\x7fELF1"), ("same", b"\x7fELF1"), ("new", b"\x7fELF2")]:
        (tmp_path / name).mkdir()
        (tmp_path / name / "kernels.co").write_bytes(code)
    assert kgraph_rocm.diff(tmp_path / "old", tmp_path / "same")["equal"]
    assert not kgraph_rocm.diff(tmp_path / "old", tmp_path / "new")["equal"]


def test_no_races_means_that_there_is_none(tmp_path):
    path = tmp_path / "newer.yaml"
    path.write_text(GRAPH.read_text().replace("StoreLDSTile", "StoreLDSSwizzled"))
    with pytest.raises(kgraph_rocm.Error, match="StoreLDSSwizzled"):
        kgraph_rocm.races(path)


def test_logic_files_are_checked_against_each_other(tmp_path):
    text = LOGIC.read_text()
    for folder, device in [("Equality", "0049"), ("GridBased", "0050")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.yaml").write_text(text.replace("0049", device))
    report = kgraph_rocm.check(tmp_path)
    assert report == command_json("check", tmp_path)
    assert [finding["rule"] for finding in report["files"][1]["findings"]] == ["sibling-devices"]
    assert kgraph_rocm.check(tmp_path, allow="sibling-devices")["warnings"] == 0


def test_kernels_refuses_a_misspelt_gpu():
    with pytest.raises(kgraph_rocm.Error, match="did you mean `gfx942`"):
        kgraph_rocm.kernels(LOGIC, gpu="gfx9422")


def test_kernels_finds_those_of_a_lazy_library_in_its_folder(tmp_path):
    shutil.copy(LOGIC.parents[1] / "TensileLibrary.yaml", tmp_path / "shard.yaml")
    master = "{solutions: [], library: {type: Placeholder, value: shard}}"
    (tmp_path / "master.yaml").write_text(master)
    assert kgraph_rocm.kernels(tmp_path) == kgraph_rocm.kernels(tmp_path / "shard.yaml") != []


def test_load_keeps_what_json_cannot(tmp_path):
    path = tmp_path / "a.yaml.gz"
    path.write_bytes(gzip.compress(b"{1: .inf, big: 18446744073709551616, raw: !!binary aGk=}"))
    assert kgraph_rocm.load(path) == {1: math.inf, "big": 2**64, "raw": b"hi"}
    path.write_bytes(gzip.compress(b"1\n---\n!Tag no"))
    assert kgraph_rocm.load(path) == [1, {"Tag": "no"}]


def test_only_a_logic_file_may_repeat_a_key(tmp_path):
    path = tmp_path / "a.yaml"
    path.write_text("{a: 1, a: 2}")
    with pytest.raises(kgraph_rocm.Error, match="repeated key"):
        kgraph_rocm.load(path)
    assert kgraph_rocm.load(path, kind="logic") == {"a": 2}


@pytest.mark.parametrize("name", ["load", "info", "walk", "uses", "races", "kernels", "Library"])
def test_a_fault_has_its_file_line_and_column(name, tmp_path):
    path = tmp_path / "faulty.yaml"
    path.write_text("a: 1\nb: [1, 2}")
    with pytest.raises(kgraph_rocm.Error) as caught:
        getattr(kgraph_rocm, name)(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(path), 2, 9)
    assert str(error).startswith(f"{path}:2:9: ")


@pytest.mark.parametrize("name", ["load", "check", "info", "walk", "kernels", "Library"])
def test_a_missing_file_is_pythons_error(name, tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        getattr(kgraph_rocm, name)(tmp_path / "missing.yaml")
    assert caught.value.filename == str(tmp_path / "missing.yaml")


def test_deep_nesting_is_refused_unless_it_is_allowed(tmp_path):
    path = tmp_path / "deep.yaml"
    path.write_text("[" * 5000 + "]" * 5000)
    with pytest.raises(kgraph_rocm.Error, match="max_depth"):
        kgraph_rocm.load(path)
    assert len(kgraph_rocm.load(path, max_depth=5000)) == 1


def test_other_threads_run_meanwhile(tmp_path):
    """Reading a pipe ends only if a Python thread gets to write it."""
    pipe = tmp_path / "pipe.yaml"
    os.mkfifo(pipe)
    writer = threading.Timer(0.1, pipe.write_text, ["a: 1"])
    writer.start()
    assert kgraph_rocm.load(pipe) == {"a": 1}
    writer.join()


def test_the_command_has_its_exit_statuses():
    assert command("--version").stdout == f"kgraph {kgraph_rocm.__version__}\n"
    assert command("check", "-", input="a: [").returncode == 1
    assert command("check", "--no-such-flag").returncode == 2
