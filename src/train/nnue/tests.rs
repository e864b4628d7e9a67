//! Reading games, and fitting a network to what is known to be true.

use std::fs;
use std::io::Cursor;

use fastrand::Rng;
use parking_lot::Mutex;

use super::gradient::{BankSlopes, pass};
use super::run::{Example, Run};
use super::*;
use crate::alphabeta::eval::CHESS;
use crate::alphabeta::nnue::Evaluator;
use crate::board::{Board, Move, MoveList, Piece};
use crate::search::expectation;
use crate::train::fit::{FitProgress, Fitting};
use crate::train::quick_games::random_opening;
use crate::variant::Variant;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn read_for<I: Inputs>(trainer: &NnueTrainer<I>, lines: &[&str]) -> Result<Vec<Run<I>>, TrainError> {
    let text = format!("{}\n{}\n", trainer.headers[0], lines.join("\n"));
    let file = Samples::open("file", Box::new(Cursor::new(text)), trainer.headers)?;
    read_lines(vec![file], || games::reader(trainer.on_layout, games::USUAL_LAMBDA))
}

fn read(lines: &[&str]) -> Result<Vec<Run<ChessInputs>>, TrainError> {
    read_for(&NnueTrainer::CHESS, lines)
}

fn self_play(start: &Game, seed: u64) -> Vec<String> {
    let sampling = Sampling { nodes: Some(100), ..Sampling::default() };
    NnueTrainer::CHESS.self_play(start, &sampling).unwrap()(seed)
}

#[test]
fn a_target_looks_ahead_and_a_capture_gives_no_example() {
    let line = format!("{START} ; none ; 0 ; 1 ; e2e4 0 d7d5 0 e4d5 -40 g8f6");
    let targets: Vec<f32> = read(&[&line]).unwrap()[0].samples().map(|sample| sample.target - 0.5).collect();
    let lead = expectation(40.0) - 0.5;
    let expected = [0.85f32.powi(3) * lead, -0.85f32.powi(2) * lead, -lead];
    assert_eq!((games::count(&line), targets.len()), (4, 3));
    assert!(targets.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{targets:?}");
}

#[test]
fn lambda_goes_from_a_positions_own_score_to_the_last_of_its_game() {
    let line = format!("{START} ; none ; 0 ; 1 ; e2e4 0 e7e5 900 g1f3");
    let first_target = |lambda| {
        let mut runs = Vec::new();
        games::reader(NnueTrainer::CHESS.on_layout, lambda)(&line, &mut runs).unwrap();
        runs[0].samples().next().unwrap().target
    };
    for (lambda, target) in [(0.0, 0.5), (0.85, 0.5 + 0.85 * 0.85 * 0.1), (1.0, expectation(900.0))] {
        assert!((first_target(lambda) - target).abs() < 1e-6, "{lambda}");
    }
}

#[test]
fn the_first_line_that_is_no_sample_is_named() {
    let good = format!("{START} ; classic ; 0 ; 1 ; a2b3 5");
    for end in ["none ; 0 ; 1 ; a2b3", "none ; 0 ; 1 ; e2e4 x", "none ; 0 ; 1 ; é2e4", "a1-h8 ; 0 ; 1", "none ; 0 ; 2"]
    {
        let bad = format!("{START} ; {end}");
        let lines = [vec![&good[..]; 700], vec![&bad[..]; 700]].concat();
        assert!(matches!(read(&lines), Err(TrainError::NotASample { line: 702, .. })), "{end}");
    }
}

#[test]
fn the_games_of_every_variant_and_layout_read_back() {
    for (name, seed) in
        ["guschess", "antichess", "giveaway", "suicide"].into_iter().flat_map(|name| [(name, 1), (name, 2)])
    {
        let variant = Variant::named(name).unwrap();
        let start = variant.new_game().restarted_on(&Layout::random(&mut Rng::with_seed(seed)));
        let lines = self_play(&start, seed);
        let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
        let samples: usize = match name {
            "guschess" => read(&lines).unwrap().iter().map(Run::count).sum(),
            _ => read_for(&NnueTrainer::ANTICHESS, &lines).unwrap().iter().map(Run::count).sum(),
        };
        assert!((1..=lines.iter().copied().map(games::count).sum()).contains(&samples), "{lines:?}");
    }
}

#[test]
fn a_blunder_is_taken_back_and_its_refutation_kept() {
    let start = Variant::named("antichess").unwrap().new_game();
    let games: Vec<Vec<String>> = (0..8).map(|seed| self_play(&start, seed)).collect();
    let refutations: Vec<&String> = games.iter().flat_map(|lines| lines.iter().rev().skip(1)).collect();
    let is_good_for_the_mover = |line: &&&String| line.split(" ; ").nth(2).unwrap().parse::<i32>().unwrap() > 0;
    let good = refutations.iter().filter(is_good_for_the_mover).count();
    assert!(refutations.len() > 8 && 2 * good > refutations.len(), "{good} of {refutations:?}");
}

/// The twin of a pass by runs is one that takes each position alone, and so sums all its inputs.
#[test]
fn a_run_has_the_loss_and_the_slopes_of_its_positions() {
    let start = Variant::named("guschess").unwrap().new_game();
    let lines: Vec<String> = (3..7).flat_map(|seed| self_play(&start, seed)).collect();
    let runs = read(&lines.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    let alone = |run: &Run<ChessInputs>| {
        let new = |Example { board, side, target, .. }| Run::new(run.inputs, board, side, Some(target));
        run.samples().map(new).collect::<Vec<_>>()
    };
    let singles: Vec<_> = runs.iter().flat_map(alone).collect();
    let [(loss, slopes), (plain_loss, plain_slopes)] = [&runs, &singles].map(|runs| {
        let mut slopes: Vec<BankSlopes> = bytemuck::zeroed_vec(CHESS.banks.len());
        (pass(&CHESS, runs, &mut slopes), slopes.iter().flatten().flat_map(|row| row.0).collect::<Vec<f32>>())
    });
    assert!(singles.len() > 3 * runs.len() && (loss - plain_loss).abs() < 1e-9);
    assert!(plain_slopes.iter().filter(|slope| slope.abs() > 1e-3).count() > 1000);
    assert!(slopes.iter().zip(plain_slopes).all(|(slope, plain)| (slope - plain).abs() < 1e-5));
}

/// Boards on which only the pawns count.
fn pawn_examples() -> Vec<Run<ChessInputs>> {
    let start = Variant::chess().new_game();
    let mut rng = Rng::with_seed(1);
    let example = |_| {
        let position = *random_opening(&start, &mut rng).position();
        let mut board = *position.board();
        let side = position.side();
        for pawn in board.pieces(Piece::Pawn).iter().filter(|_| rng.bool()) {
            board = board.without(pawn);
        }
        let lead = board.pawns(side).len() as f32 - board.pawns(!side).len() as f32;
        Run::new(ChessInputs::new(&Layout::EMPTY), board, side, Some(expectation(100.0 * lead)))
    };
    (0..8000).map(example).collect()
}

#[test]
fn a_fit_learns_and_one_that_is_resumed_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let examples = pawn_examples();
    let [whole, half] = ["whole", "half"].map(|name| folder.path().join(name));
    let losses = Mutex::new(Vec::new());
    let progress = &|progress| {
        if let FitProgress::Epoch { number, held_out, .. } = progress {
            losses.lock().push(held_out);
            if number == 4 {
                fs::copy(&whole, &half).unwrap();
            }
        }
    };
    let fit = |examples: &[_], checkpoint: &Path| {
        let fitting = &Fitting { epochs: Some(6), checkpoint: Some(checkpoint.into()), ..Fitting::default() };
        let mut model = NnueModel::new(None, 2, 1);
        Fit { fitting, seed: 1, force: false, progress }.run(&mut model, examples.to_vec())?;
        Ok::<_, TrainError>(model.into_nnue())
    };
    let nnue = fit(&examples, &whole).unwrap();
    let first = std::mem::take(&mut *losses.lock());
    assert!(first[5] < first[0] / 3.0, "{first:?}");

    assert!(fit(&examples, &half).unwrap() == nnue);
    assert_eq!(losses.lock()[..], first[4..]);
    let error = fit(&examples[1..], &half).unwrap_err().to_string();
    assert!(error.contains("left as it is: line 2 (fit): it is of other samples or settings"), "{error}");
}

#[test]
fn a_policy_learns_to_move_the_knights() {
    let start = Variant::chess().new_game();
    let inputs = ChessInputs::new(&Layout::EMPTY);
    let mut rng = Rng::with_seed(1);
    let mut choice = |_| {
        let position = *random_opening(&start, &mut rng).position();
        let mut moves = MoveList::new();
        position.board().add_quiet_moves(position.side(), &[], &mut moves);
        (*position.board(), position.side(), moves)
    };
    let is_of_a_knight = |board: &Board, mv: Move| board.pieces(Piece::Knight).has(mv.from());
    let run = |(board, side, moves): (_, _, MoveList)| {
        let mut run = Run::new(inputs, board, side, Some(0.5));
        run.push(*moves.iter().find(|&&mv| is_of_a_knight(&board, mv))?, None);
        Some(run)
    };
    let runs: Vec<_> = (0..4000).map(&mut choice).filter_map(run).collect();
    let mut nnue = Nnue { banks: CHESS.banks.clone(), ..Nnue::zeroed(1) };
    policy::fit(&mut nnue, &runs, &|_| {});
    assert!(nnue.banks == CHESS.banks);
    for (board, side, moves) in (0..20).map(choice) {
        let mut priors = vec![0; moves.len()];
        Evaluator::new(&nnue, 0).priors(&inputs, &board, side, 0, &moves, &mut priors);
        assert!(moves.iter().zip(priors).all(|(&mv, prior)| prior < 0 || is_of_a_knight(&board, mv)));
    }
}
