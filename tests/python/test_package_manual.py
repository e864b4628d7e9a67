"""The Python package as a whole: its page in the manual, its stubs, and its packaging."""

import doctest
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import backend
import pytest
import slavina
from conftest import ROOT

MANUAL = ROOT / "docs" / "python.md"
JOBS = re.findall(r"```python\n(import .*?)```", MANUAL.read_text(), re.DOTALL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_job(number):
    Path("job.py").write_text(JOBS[number])
    return runpy.run_path("job.py")


def test_the_examples_print_what_they_show():
    for results in (doctest.testfile(str(MANUAL), module_relative=False), doctest.testmod(slavina)):
        assert results.failed == 0 < results.attempted


def test_the_first_job_analyses_a_file_of_games(capsys):
    games = ["1. e4 2. e5 Ke7 Ke6 *", '[White "A"]\n[Black "B"]\n[Variant "chess"]\n\n1. f3 e5 2. g4 Qh4# 0-1']
    Path("games.pgn").write_text("\n\n".join(games))
    run_job(0)
    error, title, *turns = capsys.readouterr().out.splitlines()
    assert (error[:7], title, len(turns)) == ("line 1:", "A - B", 4)
    assert turns[-1].split() == ["Qh4#", "win", "100001", "best:", "Qh4#"]


def test_the_second_job_sorts_a_series():
    names = run_job(1)
    game = names["game"]
    assert names["safe"] == [game.algebraic(turn) for turn in game.legal_turns(safe=True)] != []
    assert {game.after([turn, mate]).result() for turn, mate in names["mated"].items()} == {"0-1"}


def test_the_third_job_plays_a_match():
    run_job(2)
    records = list(slavina.read_records("match.pgn"))
    assert [record.tags["White"] for record in records] == ["My bot", "Slavina"]
    assert all(record.game.is_game_over() for record in records)


def test_the_stubs_fit_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "slavina._slavina"], check=True)


def test_pip_puts_the_program_of_a_wheel_beside_the_interpreter(monkeypatch, tmp_path):
    """The wheel has the metadata of the real one. scripts/test-install.sh tries that, which takes minutes to build."""
    content = tmp_path / "content"
    content.mkdir()
    with monkeypatch.context() as patch:
        patch.chdir(ROOT)
        assert backend.prepare_metadata_for_build_wheel(str(content)) == f"slavina-{slavina.__version__}.dist-info"
    subprocess.run([sys.executable, "-m", "wheel", "pack", content], check=True)
    [wheel] = tmp_path.glob("*.whl")
    backend.add_program(wheel, Path(shutil.which("echo")))
    subprocess.run([sys.executable, "-m", "pip", "install", "--ignore-installed", "--prefix=env", wheel], check=True)
    assert subprocess.check_output(["env/bin/slavina", "runs"]) == b"runs\n"


def test_the_package_has_the_version_of_the_program():
    assert f'\nversion = "{slavina.__version__}"\n' in (ROOT / "Cargo.toml").read_text()
