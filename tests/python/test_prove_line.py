"""scripts/prove_line.py, on lines that take a moment."""

import json
import subprocess
import sys

import prove_line
import pytest
from prove_line import Answers, Line, Turns, hours_left
from units import Unit, Work

FIRST_NODES = Line.first_nodes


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
    monkeypatch.setattr(Line, "first_nodes", 20_000)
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
    total = account(line)[proof.stem]
    assert total.nodes > 0 and total.result == "win"
    assert not (line / proof.stem).exists()

    assert output.endswith(prove("e4", "a6 f5", "--turn", "Bxa6 Bxb7 Bxa8"))
    assert account(line)[proof.stem] == total


def test_units_that_hold_out_are_split_and_their_proofs_joined(slavina, tmp_path, monkeypatch):
    monkeypatch.setattr(Answers, "first_nodes", 10)
    monkeypatch.setattr(Answers, "split_nodes", 10)
    depths = []
    note = Unit.note

    def spy(unit, run):
        depths.append(len(unit.units.folder.relative_to(tmp_path).parts))
        note(unit, run)

    monkeypatch.setattr(Unit, "note", spy)
    fen = "8/8/8/2p5/8/8/5P2/8 w - - 0 1"
    turns = Turns(slavina, tmp_path / "units", fen)
    turns.first_nodes = turns.split_nodes = 10
    turns.attack(jobs=2, megabytes=16, hours=1)
    assert max(depths) == 3
    assert turns.merge(tmp_path / "out.proof") == "loss"
    assert verify(slavina, tmp_path / "out.proof") == ("loss", fen)
    assert not any(path.is_dir() for path in turns.folder.iterdir())


def test_a_unit_with_too_many_turns_stays_whole(slavina, tmp_path):
    line = Line(slavina, tmp_path, "e4", "a6 f5")
    for name in line.work:
        Unit(line, name).note(Work(Line.split_nodes, 1))
    assert not line.is_split(line.unit_after("Bxa6 Bxb7 Bxa8"))
    assert line.is_split(line.unit_after("Bxa6 Bxb7 Bxc8"))


def test_work_counts_for_every_unit_above_and_an_answer_that_leaves_few_turns_comes_first(slavina, tmp_path):
    line, turn = Turns(slavina, tmp_path, "8/1p6/8/8/8/8/6P1/1N6 w - - 0 1"), "000001"
    answers = line.split(turn)
    for name in answers.work:
        Unit(answers, name).note(Work(Answers.split_nodes, 1))
    sizes = {name: len(answers.split(name).work) for name in answers.work}
    assert len(set(sizes.values())) > 1

    unit = answers.next_unit([])
    assert sizes[unit.units.above.name] == min(sizes.values())
    assert answers.next_unit([unit]) not in (unit, None)
    unit.note(Work(5, 7))
    assert account(unit.units.folder)[unit.name] == Work(5, 7)
    assert account(answers.folder)[unit.units.above.name] == Work(Answers.split_nodes + 5, 8)
    assert account(line.folder)[turn] == Work(len(sizes) * Answers.split_nodes + 5, len(sizes) + 7)


def test_a_turn_whose_answers_all_lose_ends_in_the_proof_of_whites_win(prove, slavina, tmp_path):
    assert "The reply does not win" in prove("e4", "g5 g4", "--turn", "Qxg4 Qxg8 Qxh7")
    result, fen = verify(slavina, tmp_path / "e4/g5-g4.proof")
    assert (result, fen.split()[1], fen.split()[-1]) == ("win", "w", "3")


def test_a_part_of_a_turn_is_refused(prove, tmp_path):
    with pytest.raises(SystemExit, match='"Bxa6 Bxb7" is not one whole turn'):
        prove("e4", "a6 f5", "--turn", "Bxa6 Bxb7")
    assert not any(path.is_dir() for path in (tmp_path / "e4/a6-f5").iterdir())


def test_whites_win_is_sought_late(slavina, tmp_path):
    line = Line(slavina, tmp_path, "e4", "a6 f5")
    assert [start for start in (0, 256, 512, 1024) if line.is_two_sided(start * 10**6)] == [512, 1024]


def test_the_estimate_continues_the_measured_doublings():
    # Half the turns fall in each doubling, and a million nodes take a second.
    def work(doublings, result):
        return Work(FIRST_NODES << doublings, (FIRST_NODES << doublings) // 1000, result)

    works = [work(0, "win")] * 3 + [work(1, "unknown")] * 3
    # Three doublings leave less than half a turn. In each, 96 million nodes go to turns of which half stop halfway.
    assert hours_left(works, 1) == pytest.approx(3 * 96 * 0.75 / 3600)
    assert hours_left(works, 3) is None
    assert hours_left(works[3:], 1) is None
