"""The layout of docs/architecture.md, checked on the paths that each file of src names."""

import re
import subprocess
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter

from conftest import ROOT

SRC = ROOT / "src"
FAMILIES = {"alphabeta", "progressive_chess", "progressive_giveaway"}
LAYERS = [
    {"cache", "files", "vectorised"},
    {"board"},
    {"rules"},
    {"html", "notation"},
    {"search"},
    {"proofs", "tables"},
    FAMILIES,
    {"variant", "engine"},
    {"puzzles", "record", "train"},
    {"suite", "protocol"},
    {"arena"},
    {"cli", "fuzzing"},
]


def module(path):
    parts = path.relative_to(SRC).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code(path):
    """Without comments and unit tests."""
    return re.sub(r"//.*", "", path.read_text().split("#[cfg(test)]\nmod tests {")[0])


CODE = {module(path): code(path) for path in SRC.rglob("*.rs") if path.stem not in ("main", "tests", "testing")}


def expand(tree):
    """`a::{b, c::d}` as `a::b` and `a::c::d`."""
    while group := re.search(r"((?:\w+::)+)\{([^{}]*)\}", tree):
        leaves = ",".join(group[1] + leaf.strip() for leaf in group[2].split(",") if leaf.strip())
        tree = tree[: group.start()] + leaves + tree[group.end() :]
    return [leaf.split(" as ")[0].strip().removesuffix("::self").split("::") for leaf in tree.split(",")]


@cache
def uses(here):
    """Each imported path, and whether it is only handed on."""
    found = re.findall(r"^ *(pub(?:\(\w+\))? )?use ([^;]+);", CODE[here], re.MULTILINE)
    return [(path, bool(public)) for public, tree in found for path in expand(tree)]


def home(here, path, is_inside=False):
    """The module that defines what a path names, or None if that is another crate."""
    first, *rest = path
    if first in ("crate", "super", "self") or (*here, first) in CODE:
        there = {"crate": (), "super": here[:-1], "self": here}.get(first, (*here, first))
        return home(there, rest, is_inside=True) if rest else there
    handed_on = (used for used, _ in uses(here) if used[-1] == first and used[0] != first)
    return next((home(here, used + rest) for used in handed_on), here if is_inside else None)


@cache
def imports(here):
    body = re.sub(r"^ *(pub(\(\w+\))? )?use [^;]+;", "", CODE[here], flags=re.MULTILINE)
    words = set(re.findall(r"\w+", body))
    named = [path for path, is_public in uses(here) if not is_public or path[-1] in words]
    named += [path.split("::") for path in re.findall(r"\b[a-z_]+(?:::\w+)+", body)]
    return {home(here, path) for path in named} - {None, here, ()}


def test_no_files_import_each_other_in_a_circle():
    order = list(TopologicalSorter({here: imports(here) for here in CODE}).static_order())
    assert order.index(("board", "moves")) < order.index(("rules", "game")) < order.index(("engine",))


def test_each_layer_uses_only_itself_and_those_above_it():
    depth = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    crossings = {(here[0], there[0]) for here in CODE if here for there in imports(here) if here[0] != there[0]}
    assert [pair for pair in crossings if depth[pair[0]] < depth[pair[1]] or set(pair) <= FAMILIES] == []
    assert {user for user, used in crossings if used in FAMILIES} == {"variant", "puzzles", "train", "fuzzing"}
    assert {user for user, used in crossings if used == "train"} == set()


def test_the_checker_uses_nothing_of_the_search():
    trusted = {("proofs", "checker"), ("proofs", "few_men")}
    used = {there[:2] for here in CODE if here[:2] in trusted for there in imports(here)}
    assert {there[0] for there in used - trusted} == {"board", "files", "notation", "rules", "vectorised"}


def test_no_two_types_share_a_name():
    pattern = r"^(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)"
    names = Counter(name for text in CODE.values() for name in re.findall(pattern, text, re.MULTILINE))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []


def test_the_library_alone_needs_no_terminal_crate():
    command = ["cargo", "tree", "--locked", "--no-default-features", "--edges", "normal", "--prefix", "none"]
    crates = {line.split()[0] for line in subprocess.check_output(command, cwd=ROOT, text=True).splitlines()}
    assert "rayon" in crates
    assert not crates & {"clap", "console", "indicatif", "rustyline"}
