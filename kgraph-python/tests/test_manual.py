"""Runs the manual's Python examples. `KGRAPH_MANUAL` names the folder of another release's."""

import contextlib
import os
import re
import shutil

import pytest
from support import ROOT

MANUAL = ROOT / os.environ.get("KGRAPH_MANUAL", "")

# The files that the examples take the reader to have, each with the sample that is used for it.
READERS_FILES = {
    '"Logic"': '"examples/tensile/after"',
    '"/opt/rocm/lib/rocblas/library"': '"examples/tensile/TensileLibrary.yaml"',
}


def examples():
    """Each block, with those before it on its page, whose variables it may use."""
    for page in [MANUAL / "README.md", *sorted(MANUAL.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        earlier = []
        for block in re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            code = block[1]
            for name, sample in READERS_FILES.items():
                code = code.replace(name, sample)
            line = 1 + text.count("\n", 0, block.start())
            yield pytest.param(code, tuple(earlier), id=f"{page.relative_to(MANUAL)}:{line}")
            earlier.append(code)


def test_the_examples_are_found():
    assert len(list(examples())) >= 5


@pytest.mark.parametrize(("code", "earlier"), list(examples()))
def test_an_example_runs(code, earlier, tmp_path, monkeypatch, capsys):
    shutil.copytree(
        MANUAL / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("target")
    )
    monkeypatch.chdir(tmp_path)
    variables = {}
    for block in earlier:
        # It has a test of its own.
        with contextlib.suppress(Exception):
            exec(block, variables)
    capsys.readouterr()

    exec(code, variables)

    # A comment after a `print` shows its output.
    printed = capsys.readouterr().out.splitlines()
    for shown in re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE):
        assert shown in printed
