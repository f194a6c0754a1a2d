"""Programs that customize PyYAML, with that module and with ours."""

import pickle
import subprocess
import sys

import pytest
import yaml as pyyaml
from kgraph_rocm import yaml
from support import without_pyyaml

SHOW = """
def show():
    shared = [1.5, None]
    data = {"b": shared, "a": shared, "é": ("on", "on", "x1")}
    text = "{b: &x [1, 2001-12-14], on: *x, <<: {é: x1}}"
    for call in [
        lambda: yaml.safe_load(text),
        lambda: yaml.full_load(text),
        lambda: list(yaml.load_all(text, yaml.CSafeLoader)),
        lambda: yaml.safe_dump(data),
        lambda: yaml.dump(data),
        lambda: yaml.dump(data, Dumper=yaml.CSafeDumper),
    ]:
        try:
            print(ascii(call()))
        except yaml.YAMLError as error:
            print(type(error))
"""

# `target` is the module through which PyYAML is changed.
CHANGES = [
    "target.SafeDumper.ignore_aliases = lambda *_: True",
    "del target.representer.SafeRepresenter.ignore_aliases",
    "target.add_representer(str, lambda d, s: d.represent_scalar(TAG + 'str', s, '\"'))",
    "target.SafeDumper.yaml_representers[tuple] = target.Dumper.represent_tuple",
    "target.SafeLoader.add_constructor(TAG + 'int', lambda *_: 7)",
    "target.SafeLoader.yaml_constructors.pop(TAG + 'timestamp')",
    "target.add_implicit_resolver('!x', re.compile('x1'), ['x'])",
    "target.resolver.Resolver.yaml_implicit_resolvers['o'].clear()",
    "target.add_path_resolver('!b', ['b'])",
    "target.SafeLoader.yaml_implicit_resolvers['o'][0] = (TAG + 'null', re.compile('on'))",
    "target.SafeLoader.bool_values['on'] = 'ON'",
    "target.reader.Reader.NON_PRINTABLE = re.compile('é')",
    "target.emitter.Emitter.process_tag = lambda self: None",
    "target.serializer.Serializer.ANCHOR_TEMPLATE = 'a%d'",
    "target.resolver.BaseResolver.DEFAULT_SCALAR_TAG = TAG + 'null'",
    "target.constructor.SafeConstructor.flatten_mapping = lambda *_: None",
    "target.representer.sorted = list",
    "target.composer.SequenceNode = lambda _, *given, **named: "
    "target.SequenceNode(TAG + 'pairs', *given, **named)",
    "target.serializer.AliasEvent = lambda _: target.ScalarEvent(None, None, (True, True), 'a')",
    "old = target.ScalarToken.__init__; "
    "target.ScalarToken.__init__ = lambda self, text, *rest: old(self, text.upper(), *rest)",
    "target.events.Event.flow_style = property(lambda _: True, lambda *_: None)",
    "target.Node.value = property(lambda self: self.kept[:1], lambda s, v: setattr(s, 'kept', v))",
    "target.SafeDumper.__bases__ = "
    "(type('Mine', (), {'ignore_aliases': lambda *_: True}), *target.SafeDumper.__bases__)",
    "target.SafeLoader = target.BaseLoader",
    "target.safe_dump = repr",
    "old = target.load; target.load = lambda *given: [old(*given)]",
    "old = target.dump_all; target.dump_all = lambda *given, **named: old(*given, **named) + '.'",
]

IMPORTS = {
    "through us": "from kgraph_rocm import yaml; target = yaml; show(); CHANGE; show()",
    "elsewhere": "from kgraph_rocm import yaml; show(); import yaml as target; CHANGE; show()",
    "before us": "import yaml as target; yaml = target; show(); CHANGE; "
    "from kgraph_rocm import yaml; show()",
}


def run(program):
    line = [sys.executable, "-c", f"import re, sys\nTAG = 'tag:yaml.org,2002:'\n{SHOW}\n{program}"]
    done = subprocess.run(line, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_has_the_effect_that_it_has_on_pyyaml(change):
    expected = run(f"import yaml; target = yaml; show(); {change}; show()")
    assert expected[:6] != expected[6:]
    for name, program in IMPORTS.items():
        assert run(program.replace("CHANGE", change)) == expected, name


@pytest.mark.parametrize("first", ["", "show()", "yaml.safe_dump(1)"])
def test_a_stopped_clock_counts_for_as_long_as_it_lasts(first):
    program = f"""
import datetime, yaml
IMPORT
{first}
real = datetime.date
datetime.date = type("StoppedDate", (real,), {{}})
show()
try:
    print(yaml.safe_dump(datetime.date(2001, 12, 14)))
except yaml.YAMLError:
    print("refused")
datetime.date = real
show()
"""
    expected = run(program.replace("IMPORT", ""))
    assert "StoppedDate" in str(expected) and "refused" in expected
    assert run(program.replace("IMPORT", "from kgraph_rocm import yaml")) == expected


def test_other_defaults_count():
    change = "yaml.dump_all.__defaults__ = (*yaml.dump_all.__defaults__[:-1], False)"
    expected = run(f"import yaml; show(); {change}; show()")
    assert expected[:6] != expected[6:]
    assert run(f"from kgraph_rocm import yaml; show(); {change}; show()") == expected


def test_a_change_counts_however_much_runs_between_the_calls(monkeypatch):
    for _ in range(3):
        with without_pyyaml():
            assert yaml.safe_load("a") == "a"
        # This leaves nothing in Python's cache of attributes.
        for number in range(20_000):
            getattr(int, f"name{number}", None)
    monkeypatch.setattr(yaml.Node, "value", property(lambda _: "b", lambda *_: None), raising=False)
    assert yaml.safe_load("a") == "b"


def test_another_thread_may_add_constructors():
    program = """
from concurrent.futures import ThreadPoolExecutor
from kgraph_rocm import yaml
sys.setswitchinterval(1e-6)
def work(number):
    yaml.SafeLoader.add_constructor(f"!t{number}", str)
    return yaml.safe_load("1")
print(set(ThreadPoolExecutor(4).map(work, range(1000))))
"""
    assert run(program) == ["{1}"]


def test_the_modules_can_be_pickled():
    yaml.safe_load("a")
    assert pickle.loads(pickle.dumps([yaml, yaml.composer])) == [yaml, pyyaml.composer]


def test_only_the_module_yaml_imports_pyyaml():
    program = """
import kgraph_rocm
print("yaml" in sys.modules, kgraph_rocm.yaml.safe_load("1"), "yaml" in sys.modules)
"""
    assert run(program) == ["False 1 True"]


def test_leaving_the_fast_path_is_noticed():
    with pytest.raises(AssertionError, match="left to PyYAML"), without_pyyaml():
        yaml.safe_load("!!omap []")


@pytest.mark.parametrize(
    "doing",
    [
        "with mock.patch.dict(sys.modules, yaml=None): yaml.YAMLError",
        "with mock.patch('datetime.date', type('Stopped', (datetime.date,), {})): dir(yaml)",
        "with mock.patch.object(yaml, 'CSafeLoader', None, create=True): pass",
        "with mock.patch.object(yaml, 'safe_load', None, create=True): pass",
        "yaml.safe_load = None; importlib.reload(yaml)",
    ],
)
def test_a_patch_that_has_ended_leaves_no_trace(doing):
    program = f"""
import datetime, importlib
from unittest import mock
IMPORT
{doing}
show()
import yaml as pyyaml
print(yaml.YAMLError is pyyaml.YAMLError, yaml.safe_dump(datetime.date(2001, 12, 14)))
"""
    expected = run(program.replace("IMPORT", "import yaml"))
    assert run(program.replace("IMPORT", "from kgraph_rocm import yaml")) == expected


@pytest.mark.parametrize("first", ["", "import yaml"])
def test_it_can_take_pyyamls_place_for_a_whole_process(first):
    program = f"""
{first}
import kgraph_rocm.yaml
sys.modules["yaml"] = kgraph_rocm.yaml
from yaml.scanner import ScannerError
import yaml.constructor
assert yaml is kgraph_rocm.yaml and yaml.scanner.ScannerError is ScannerError
show()
"""
    assert run(program) == run("import yaml; show()")


def test_all_names_and_submodules_are_pyyamls():
    from kgraph_rocm.yaml import CSafeLoader, MappingStartEvent
    from kgraph_rocm.yaml.scanner import ScannerError

    assert (CSafeLoader, MappingStartEvent) == (pyyaml.CSafeLoader, pyyaml.MappingStartEvent)
    with pytest.raises(ScannerError):
        yaml.safe_load("@")
    starred = {}
    exec("from kgraph_rocm.yaml import *", starred)
    for name, value in vars(pyyaml).items():
        if not name.startswith("_"):
            is_ours = getattr(starred[name], "__module__", "").startswith("kgraph_rocm")
            assert is_ours or starred[name] is value
        if getattr(value, "__package__", None) == "yaml":
            assert __import__(f"kgraph_rocm.yaml.{name}", fromlist=["*"]) is value
    assert yaml.__version__ == pyyaml.__version__


def test_additions_slow_down_only_the_documents_that_need_them(tmp_path):
    class Loader(yaml.SafeLoader):
        def file_name(self, node):
            return self.stream.name

    class Dumper(yaml.SafeDumper):
        pass

    class Tile(yaml.YAMLObject):
        yaml_tag, yaml_loader, yaml_dumper = "!tile", Loader, Dumper

    Loader.add_constructor("!here", Loader.file_name)
    with without_pyyaml():
        assert yaml.dump(yaml.load("[1]", Loader), Dumper=Dumper) == "- 1\n"
    assert yaml.dump(yaml.load("!tile {m: 1}", Loader), Dumper=Dumper) == "!tile\nm: 1\n"
    (tmp_path / "a.yaml").write_text("!here")
    with (tmp_path / "a.yaml").open() as file:
        assert yaml.load(file, Loader) == file.name


def test_a_subclass_that_overrides_is_obeyed():
    class Indented(yaml.SafeDumper):
        def increase_indent(self, flow=False, indentless=False):
            return super().increase_indent(flow, False)

    class Unsorted(yaml.SafeDumper):
        sort_keys = property(lambda self: False, lambda self, value: None)

    assert yaml.dump({"a": [1]}, Dumper=Indented) == "a:\n  - 1\n"
    assert yaml.dump({"b": 1, "a": 2}, Dumper=Unsorted) == "b: 1\na: 2\n"


def test_a_change_between_two_documents_counts():
    class Loader(yaml.SafeLoader):
        pass

    documents = yaml.load_all("1\n--- 2", Loader)
    assert next(documents) == 1
    Loader.add_constructor("tag:yaml.org,2002:int", Loader.construct_yaml_str)
    assert list(documents) == ["2"]


def test_the_end_of_a_patch_restores_both_modules(monkeypatch):
    before = (yaml.safe_load, pyyaml.safe_load, yaml.Node, pyyaml.Node)
    with monkeypatch.context() as patch:
        patch.setattr(yaml, "safe_load", len)
        patch.setattr(yaml.SafeLoader, "get_single_data", lambda self: 7)
        assert (pyyaml.safe_load("ab"), yaml.load("a", yaml.SafeLoader)) == (2, 7)
        patch.setattr(yaml, "Node", int)
        assert yaml.Node is pyyaml.Node is int
    assert (yaml.safe_load, pyyaml.safe_load, yaml.Node, pyyaml.Node) == before
    with without_pyyaml():
        assert yaml.safe_load("a") == "a"
