//! Reading games, and fitting a network to what is known to be true.

use std::fs;

use fastrand::Rng;
use parking_lot::Mutex;

use super::model::Example;
use super::*;
use crate::board::Piece;
use crate::search::expectation;
use crate::train::fit::{FitProgress, Fitting};
use crate::train::quick_games::random_opening;
use crate::variant::Variant;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn read(lines: &[&str]) -> Result<Vec<Example<ChessInputs>>, usize> {
    games::read(lines, NnueTrainer::CHESS.game)
}

#[test]
fn a_target_looks_ahead_and_a_capture_gives_no_example() {
    let line = format!("{START} ; none ; 0 ; 1 ; e2e4 0 d7d5 0 e4d5 -40 g8f6");
    let targets: Vec<f32> = read(&[&line]).unwrap().iter().map(|example| example.target - 0.5).collect();
    let lead = expectation(40.0) - 0.5;
    let expected = [-lead, -0.85f32.powi(2) * lead, 0.85f32.powi(3) * lead];
    assert_eq!((games::count(&line), targets.len()), (4, 3));
    assert!(targets.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6), "{targets:?}");
}

#[test]
fn the_first_line_that_is_no_sample_is_named() {
    let good = format!("{START} ; classic ; 0 ; 1 ; a2b3 5");
    for end in ["none ; 0 ; 1 ; a2b3", "none ; 0 ; 1 ; e2e4 x", "none ; 0 ; 1 ; é2e4", "a1-h8 ; 0 ; 1", "none ; 0 ; 2"]
    {
        let bad = format!("{START} ; {end}");
        let lines = [vec![&good[..]; 700], vec![&bad[..]; 700]].concat();
        assert!(matches!(read(&lines), Err(700)), "{end}");
    }
}

#[test]
fn the_games_of_every_variant_and_layout_read_back() {
    for (name, seed) in
        ["guschess", "antichess", "giveaway", "suicide"].into_iter().flat_map(|name| [(name, 1), (name, 2)])
    {
        let variant = Variant::named(name).unwrap();
        let start = variant.new_game().restarted_on(&Layout::random(&mut Rng::with_seed(seed)));
        let lines = NnueTrainer::CHESS.self_play(&start, Sampling { nodes: Some(100), ..Sampling::default() })(seed);
        let examples = match name {
            "guschess" => read(&[&lines[0]]).unwrap().len(),
            _ => games::read(&[&lines[0]], NnueTrainer::ANTICHESS.game).unwrap().len(),
        };
        assert!((1..=games::count(&lines[0])).contains(&examples), "{lines:?}");
    }
}

/// Boards on which only the pawns count.
fn pawn_examples() -> Vec<Example<ChessInputs>> {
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
        Example { board, side, inputs: ChessInputs::new(&Layout::EMPTY), target: expectation(100.0 * lead) }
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
        let fitting = &Fitting { epochs: Some(6), from: None, checkpoint: Some(checkpoint.into()) };
        let mut model = NnueModel::random(1);
        Fit { fitting, seed: 1, force: false, progress }.run(&mut model, examples.to_vec())?;
        Ok::<_, TrainError>(model.nnue().clone())
    };
    let nnue = fit(&examples, &whole).unwrap();
    let first = std::mem::take(&mut *losses.lock());
    assert!(first[5] < first[0] / 3.0, "{first:?}");

    assert!(fit(&examples, &half).unwrap() == nnue);
    assert_eq!(losses.lock()[..], first[4..]);
    let error = fit(&examples[1..], &half).unwrap_err().to_string();
    assert!(error.contains("left as it is: line 2 (fit): it is of other samples or settings"), "{error}");
}
