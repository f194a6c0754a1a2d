"""Times every call of the package on a small and a large input, and YAML beside other packages.

    pip install . orjson yamlrocks rs-turboyaml ryaml yaml-rs oryaml fastyaml-rs py-yaml12 pyrs-yaml
    python kgraph-python/benchmark.py [WORD...]

With words, it runs only the rows whose names have one. It needs Linux, and the corpus beside the
repository. Times are CPU time, the least of several rounds. A package counts for an input only
if it gives the right values. orjson has the same data as JSON.
"""

import gc
import gzip
import importlib
import io
import multiprocessing
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import kgraph_rocm
import yaml as pyyaml
from kgraph_rocm import yaml

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT.parent / "shared" / "corpus"
GRAPH = CORPUS / "rocroller" / "graphs" / "gemm_fp4_prefetch_d2l.lowered.yamlcpp.yaml.gz"
LOGIC = CORPUS / "tensile" / "logic" / "freesize_gfx942.yaml.gz"
LIBRARY = CORPUS / "tensile" / "KernelsLite.yaml.gz"

#: Each package's module, and its functions to load and to dump.
PEERS = [
    ("yamlrocks", "loads", "dumps"),
    ("turboyaml", "load", None),
    ("ryaml", "loads", "dumps"),
    ("yaml_rs", "loads", "dumps"),
    ("oryaml", "loads", "dumps"),
    ("fast_yaml", "safe_load", "safe_dump"),
    ("yaml12", "parse_yaml", "format_yaml"),
    ("pyrs_yaml", "safe_load", "safe_dump"),
]

ROUNDS = 15
# A call is repeated until a round takes this many seconds.
SHORTEST_ROUND = 0.003
# A call that has taken this many seconds in all gets no further round.
PATIENCE = 0.4

WORDS = (
    "the of a kernel tile reads each lane's value, then writes it back. Größe naïve “so”".split()
)

Call = Callable[[], object]


@dataclass
class Row:
    name: str
    ours: Call
    #: The other YAML packages that give the right values.
    peers: dict[str, Call] = field(default_factory=dict)
    #: What else the call is compared with.
    yardsticks: dict[str, Call] = field(default_factory=dict)


def prose(pick: random.Random) -> Any:
    lines = (" ".join(pick.choices(WORDS, k=pick.randrange(5, 30))) for _ in range(3))
    return {"title": " ".join(pick.choices(WORDS[:6], k=4)), "body": "\n".join(lines)}


def floats(pick: random.Random) -> Any:
    return [pick.uniform(-1000, 1000) for _ in range(8)]


def configuration(pick: random.Random) -> Any:
    name = f"service-{pick.randrange(10**6)}"
    return {
        "name": name,
        "image": f"registry.example/team/{name}:v{pick.randrange(30)}",
        "replicas": pick.randrange(1, 9),
        "enabled": pick.random() < 0.5,
        "command": ["serve", "--port", str(pick.randrange(8000, 9000))],
        "limits": {"memory": f"{pick.randrange(64, 999)}Mi", "cpu": pick.randrange(1, 9) / 4},
        "description": "Answers the requests of one region",
    }


def read(path: Path) -> str:
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode()


def texts() -> Iterator[tuple[str, str]]:
    yield "tiny", "name: gemm\ntile: [64, 32]\nswap: true\nscale: 0.5\n"
    for make, small in [(configuration, 5), (prose, 3), (floats, 6)]:
        for count in [small, 2000 * small]:
            pick = random.Random(1)
            data = [make(pick) for _ in range(count)]
            yield make.__name__, yaml.safe_dump(data, allow_unicode=True, sort_keys=False)
    for name, path in [("logic", LOGIC), ("library", LIBRARY), ("graph", GRAPH)]:
        yield name, read(path)


def size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count > 1e5 else f"{count} B"


def gives(data: Any, call: Call) -> bool:
    try:
        return bool(call() == data)
    except Exception:
        return False


def round_trip(load: Any, dump: Any, data: Any) -> Any:
    return load(dump(data))


def yaml_rows(name: str, text: str) -> Iterator[Row]:
    orjson = importlib.import_module("orjson")
    data = yaml.safe_load(text)
    name = f"{name}, {size(len(text.encode()))}"
    loading = Row(f"safe_load {name}", partial(yaml.safe_load, text))
    dumping = Row(f"safe_dump {name}", partial(yaml.safe_dump, data))
    for module, load_name, dump_name in PEERS:
        load = getattr(importlib.import_module(module), load_name)
        if gives(data, partial(load, text)):
            loading.peers[module] = partial(load, text)
        dump = dump_name and getattr(sys.modules[module], dump_name)
        if dump and gives(data, partial(round_trip, load, dump, data)):
            dumping.peers[module] = partial(dump, data)
    to_json = partial(orjson.dumps, data, option=orjson.OPT_NON_STR_KEYS)
    loading.yardsticks["orjson"] = partial(orjson.loads, to_json())
    dumping.yardsticks["orjson"] = to_json
    loading.yardsticks["PyYAML (C)"] = partial(pyyaml.load, text, pyyaml.CSafeLoader)
    dumping.yardsticks["PyYAML (C)"] = partial(pyyaml.dump, data, None, pyyaml.CSafeDumper)
    yield loading
    yield dumping
    if name.startswith("prose"):
        # The peers write such letters as they are. By default PyYAML escapes each.
        unescaped = partial(yaml.safe_dump, data, allow_unicode=True)
        yield Row(f"safe_dump allow_unicode {name}", unescaped, dumping.peers)
    if name.startswith("configuration"):
        yield from other_yaml_rows(name, text, loading.ours, dumping.ours)
        yield from rows_left_to_pyyaml(name, text)


def load_all(function: str, *arguments: Any) -> list[Any]:
    return list(getattr(yaml, function)(*arguments))


def load_file(text: str) -> Any:
    return yaml.safe_load(io.StringIO(text))


def dump_file(data: Any) -> None:
    yaml.safe_dump(data, io.StringIO())


def other_yaml_rows(name: str, text: str, loading: Call, dumping: Call) -> Iterator[Row]:
    data = yaml.safe_load(text)
    stream = yaml.safe_dump_all(data)
    changed = [*data[:-1], {**data[-1], "replicas": 0}]
    for function, call in [
        ("full_load", partial(yaml.full_load, text)),
        ("unsafe_load", partial(yaml.unsafe_load, text)),
        ("safe_load of a file", partial(load_file, text)),
        ("load CSafeLoader", partial(yaml.load, text.encode(), yaml.CSafeLoader)),
        ("load_all CSafeLoader", partial(load_all, "load_all", stream, yaml.CSafeLoader)),
        ("safe_load_all", partial(load_all, "safe_load_all", stream)),
        ("full_load_all", partial(load_all, "full_load_all", stream)),
        ("unsafe_load_all", partial(load_all, "unsafe_load_all", stream)),
        ("update", partial(yaml.update, text, changed)),
        ("update_all", partial(yaml.update_all, stream, changed)),
    ]:
        yield Row(f"{function} {name}", call, yardsticks={"safe_load": loading})
    for function, call in [
        ("dump CDumper", partial(yaml.dump, data, None, yaml.CDumper)),
        ("safe_dump to a file", partial(dump_file, data)),
        ("dump_all", partial(yaml.dump_all, data)),
        ("safe_dump_all", partial(yaml.safe_dump_all, data)),
    ]:
        yield Row(f"{function} {name}", call, yardsticks={"safe_dump": dumping})


class OwnLoader(pyyaml.CSafeLoader):
    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        return super().construct_mapping(node, deep)


class OwnDumper(pyyaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def rows_left_to_pyyaml(name: str, text: str) -> Iterator[Row]:
    for case, function, arguments in [
        ("own class", "load", (text, OwnLoader)),
        ("ending in !!omap", "load", (text + "- !!omap []", pyyaml.CSafeLoader)),
        ("own class", "dump", (yaml.safe_load(text), None, OwnDumper)),
    ]:
        ours, theirs = (partial(getattr(it, function), *arguments) for it in (yaml, pyyaml))
        yield Row(f"{function} {case} {name}", ours, yardsticks={"PyYAML alone": theirs})


def select(path: Path) -> object:
    return library(path).select(gpu="gfx942", m=4096, n=4096, k=512, type="f16", trans="TN")


def select_all(path: Path) -> object:
    queries = [{"m": 64 * index, "n": 4096, "k": 512} for index in range(1, 101)]
    return library(path).select_all(queries, gpu="gfx942", type="f16", trans="TN")


def merge(path: Path) -> object:
    return kgraph_rocm.merge(path, path, dry_run=True)


library = cache(kgraph_rocm.Library)


def file_rows(folder: Path) -> Iterator[Row]:
    tensile = ROOT / "examples" / "tensile"
    common: list[Any] = [kgraph_rocm.load, kgraph_rocm.check, kgraph_rocm.diff]
    for_graphs: list[Any] = [kgraph_rocm.walk, kgraph_rocm.uses, kgraph_rocm.races]
    for_libraries = [kgraph_rocm.Library, select, select_all]
    for kind, sources, functions in [
        ("graph", [ROOT / "examples" / "tiled_gemm.yaml", GRAPH], for_graphs),
        ("logic", [tensile / "after" / "HHS.yaml", LOGIC], [kgraph_rocm.kernels, merge]),
        ("library", [tensile / "TensileLibrary.yaml", LIBRARY], for_libraries),
    ]:
        for source in sources:
            path = folder / source.name.removesuffix(".gz")
            name = f"{kind}, {size(path.write_bytes(read(source).encode()))}"
            info: Call = partial(kgraph_rocm.info, path)
            yield Row(f"info {name}", info)
            for function in [*common, *functions]:
                call = partial(function, path)
                if function is kgraph_rocm.diff:
                    call = partial(call, path)
                yield Row(f"{function.__name__} {name}", call, yardsticks={"info": info})


def seconds(call: Call, repeats: int) -> float:
    start = time.process_time()
    for _ in range(repeats):
        result = call()
    # New objects bring on a collection, which belongs to the call that made them.
    gc.collect(0)
    elapsed = time.process_time() - start
    del result
    return elapsed


def least_seconds(calls: dict[str, Call]) -> dict[str, float]:
    """Time the calls in turn, so that a busy spell of the machine slows all alike."""
    gc.collect()
    gc.freeze()
    times = {name: [seconds(call, 1)] for name, call in calls.items()}
    for _ in range(ROUNDS):
        for name, call in calls.items():
            if sum(times[name]) < PATIENCE:
                repeats = 1 + int(SHORTEST_ROUND / min(times[name]))
                times[name].append(seconds(call, repeats) / repeats)
    gc.unfreeze()
    return {name: min(taken) for name, taken in times.items()}


def peak_growth(call: Call) -> int:
    """By how many bytes the call raises the resident size of this process."""

    def peak() -> int:
        status = Path("/proc/self/status").read_text()
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", status)[0])

    # This brings the peak down to the present size.
    Path("/proc/self/clear_refs").write_text("5")
    before = peak()
    call()
    return peak() - before


def measure(row: Row) -> dict[str, float]:
    """Print a row, and give how many times as fast as each other call ours is."""
    times = least_seconds({"ours": row.ours, **row.peers, **row.yardsticks})
    # In a new process, no memory is left over from other calls.
    with multiprocessing.get_context("spawn").Pool(1) as process:
        peak = process.apply(peak_growth, [row.ours])
    shown = {name: name for name in row.yardsticks}
    if row.peers:
        shown = {"the fastest peer": min(row.peers, key=times.__getitem__), **shown}
    ratios = {role: times[name] / times["ours"] for role, name in shown.items()}
    others = ", ".join(f"{ratios[role]:.2f}x {name}" for role, name in shown.items())
    print(f"{row.name:48} {times['ours'] * 1e6:11,.1f} {peak / 1e6:8.1f}  {others}", flush=True)
    return ratios


def main() -> None:
    words = sys.argv[1:] or [""]
    ratios: dict[str, list[tuple[float, str]]] = {}
    print(f"{'':48} {'µs':>11} {'peak MB':>8}  times as fast as")
    with tempfile.TemporaryDirectory() as folder:
        for rows in [*(yaml_rows(*named) for named in texts()), file_rows(Path(folder))]:
            for row in rows:
                if any(word in row.name for word in words):
                    for role, ratio in measure(row).items():
                        ratios.setdefault(role, []).append((ratio, row.name))
    print("\nThe worst ratios")
    for role, found in ratios.items():
        for ratio, name in sorted(found)[:3]:
            print(f"  {ratio:8.2f}x {role}: {name}")


if __name__ == "__main__":
    main()
