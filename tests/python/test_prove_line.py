"""scripts/prove_line.py, on lines that take a moment."""

import json
import subprocess
import sys

import prove_line
import pytest
import units
from prove_line import Line, hours_left
from units import FIRST_NODES, Work


@pytest.fixture
def prove(slavina, tmp_path, monkeypatch, capsys):
    def run(*args):
        call = ["prove_line.py", *args, "--folder", str(tmp_path), "--slavina", slavina, "--hash", "16", "--jobs", "2"]
        monkeypatch.setattr(sys, "argv", call)
        prove_line.main()
        return capsys.readouterr().out

    return run


def verify(slavina, path):
    row = json.loads(subprocess.check_output([slavina, "verify", path, "--json"]))
    return row["result"], row["fen"]


def test_a_winning_reply_ends_in_one_proof_and_a_second_run_redoes_only_what_was_lost(prove, slavina, tmp_path):
    assert prove("e4", "a6 f5", "--hours", "0").startswith("0 of ")
    assert not (tmp_path / "e4.proof").exists()

    prove("e4", "a6 f5")
    (tmp_path / "e4.proof").unlink()
    lost, *kept = sorted((tmp_path / "e4/a6-f5").glob("*.proof"))
    lost.unlink()
    saved = [path.stat().st_mtime_ns for path in kept]
    assert prove("e4", "a6 f5", "--hours", "0").startswith(f"{len(kept)} of {len(kept) + 1} turns refuted")

    assert "Saved" in prove("e4", "a6 f5")
    assert [path.stat().st_mtime_ns for path in kept] == saved
    assert verify(slavina, tmp_path / "e4.proof") == ("win", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 2")


def test_a_losing_reply_ends_in_the_proof_of_whites_win(prove, slavina, tmp_path, monkeypatch):
    monkeypatch.setattr(units, "FIRST_NODES", 20_000)
    monkeypatch.setattr(prove_line, "ONE_SIDED_NODES", 20_000)
    assert "The reply does not win" in prove("e4", "g5 g4")
    result, fen = verify(slavina, tmp_path / "e4/g5-g4.proof")
    assert (result, fen.split()[1], fen.split()[-1]) == ("win", "w", "3")
    assert not (tmp_path / "e4.proof").exists()


def account(folder):
    rows = [row.split("\t") for row in (folder / "work.tsv").read_text().splitlines()[1:]]
    return {unit: Work(int(nodes), int(ms), result) for unit, nodes, ms, result in rows}


def test_one_winning_answer_refutes_a_turn_and_its_work_counts_for_the_line(prove, slavina, tmp_path):
    output = prove("e4", "a6 f5", "--turn", "Bxa6 Bxb7 Bxa8")
    assert "1 of 3 turns refuted" in output
    line = tmp_path / "e4/a6-f5"
    (proof,) = line.glob("*.proof")
    assert verify(slavina, proof) == ("win", "Bnbqkbnr/2ppp1pp/8/5p2/4P3/8/PPPP1PPP/RNBQK1NR b - - 0 4")
    answers = account(line / proof.stem).values()
    total = Work(sum(work.nodes for work in answers), sum(work.ms for work in answers), "win")
    assert total.nodes > 0
    assert account(line)[proof.stem] == total

    assert prove("e4", "a6 f5", "--turn", "Bxa6 Bxb7 Bxa8") == output
    assert account(line)[proof.stem] == total


def test_a_turn_whose_answers_all_lose_ends_in_the_proof_of_whites_win(prove, slavina, tmp_path):
    assert "The reply does not win" in prove("e4", "g5 g4", "--turn", "Qxg4 Qxg8 Qxh7")
    result, fen = verify(slavina, tmp_path / "e4/g5-g4.proof")
    assert (result, fen.split()[1], fen.split()[-1]) == ("win", "w", "3")


def test_a_part_of_a_turn_is_refused(prove, tmp_path):
    with pytest.raises(SystemExit, match='"Bxa6 Bxb7" is not one whole turn'):
        prove("e4", "a6 f5", "--turn", "Bxa6 Bxb7")
    assert not any(path.is_dir() for path in (tmp_path / "e4/a6-f5").iterdir())


def test_whites_win_is_sought_late_and_then_again_and_again(slavina, tmp_path):
    line = Line(slavina, tmp_path, "e4", "a6 f5")
    millions = [0, 256, 512, 1024, 2048, 4096, 6144, 8192, 10240, 12288]
    assert [start for start in millions if line.is_two_sided(start * 10**6)] == [512, 1024, 6144, 12288]


def test_the_estimate_continues_the_measured_doublings():
    # Half the turns fall in each doubling, and a million nodes take a second.
    def work(doublings, result):
        return Work(FIRST_NODES << doublings, (FIRST_NODES << doublings) // 1000, result)

    works = [work(0, "win")] * 3 + [work(1, "unknown")] * 3
    # Three doublings leave less than half a turn. In each, 96 million nodes go to turns of which half stop halfway.
    assert hours_left(works, 1) == pytest.approx(3 * 96 * 0.75 / 3600)
    assert hours_left(works, 3) is None
    assert hours_left(works[3:], 1) is None
