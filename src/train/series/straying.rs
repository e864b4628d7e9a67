//! The ways in which self-play leaves its best line, so that the network sees worse turns and rarer positions too.

use fastrand::Rng;

use crate::board::{Move, Piece};
use crate::progressive_chess::eval::probability;
use crate::progressive_chess::play::OpenBranch;
use crate::rules::{Position, ProgressiveChess, Rules};

/// The chance that a game branches, at even odds: up to some series, and after it. The later series are the harder to
/// judge, and need the more samples.
const LAST_EARLY_SERIES: u16 = 7;
const EARLY_STRAYING: f32 = 0.6;
const LATE_STRAYING: f32 = 0.25;
/// One of so many branches begins with a turn that is spoilt by a random move. One of so many loses men at random, so that
/// there are enough endings.
const SPOILT_ONE_IN: u32 = 5;
const THINNED_ONE_IN: u32 = 16;

/// Now and then, a position to play on from beside the end of the `best` turn. The better of the `others` are the more
/// likely. `odds` are those of the `start`, as a logarithm.
pub fn stray(
    rules: ProgressiveChess,
    start: &Position,
    odds: f32,
    best: &[Move],
    others: &[OpenBranch],
    rng: &mut Rng,
) -> Option<Position> {
    let straying = if start.series() <= LAST_EARLY_SERIES { EARLY_STRAYING } else { LATE_STRAYING };
    // The side that leads strays more, which keeps the games even.
    if rng.f32() >= 2.0 * straying * probability(odds) {
        None
    } else if rng.u32(..SPOILT_ONE_IN) == 0 {
        spoilt(rules, start, best, rng)
    } else if rng.u32(..THINNED_ONE_IN) == 0 && (4..=LAST_EARLY_SERIES).contains(&start.series()) {
        thinned(rules, start, rng)
    } else {
        let place = (others.len() as f32 + 1.0).powf(rng.f32().sqrt()) as usize - 1;
        others.get(place).map(|other| other.end)
    }
}

/// The end of a turn in which one move is left to chance, and so is each later one that this makes illegal.
fn spoilt(rules: ProgressiveChess, start: &Position, turn: &[Move], rng: &mut Rng) -> Option<Position> {
    let slip = rng.usize(..turn.len());
    let mut position = *start;
    for index in 0.. {
        if position.side() != start.side() {
            break;
        }
        let legal = rules.legal_moves(&position);
        let planned = turn.get(index).filter(|mv| index != slip && legal.contains(mv)).copied();
        position = rules.play(&position, planned.or_else(|| rng.choice(legal))?);
    }
    Some(position)
}

/// The same position some series later, without most of its pieces and some of its pawns.
fn thinned(rules: ProgressiveChess, position: &Position, rng: &mut Rng) -> Option<Position> {
    let board = position.board();
    let pawns_kept = rng.f32();
    let is_kept = |&square: &_| match board.piece_on(square) {
        Some(Piece::King) => true,
        Some(Piece::Pawn) => rng.f32() < pawns_kept,
        _ => rng.u8(..5) == 0,
    };
    let board = board.only(board.occupied().iter().filter(is_kept).collect());
    rules.set_up(Position::at_series(board, position.series() + 2 * rng.u16(2..5), Default::default(), 0)).ok()
}
