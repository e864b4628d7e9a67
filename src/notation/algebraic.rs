//! Writing moves in algebraic notation.

use crate::board::{Color, File, Move, Piece};
use crate::rules::{Outcome, Position, Rules, Turn};

/// A legal move in algebraic notation: `Nf3`, `bxc4`, `Rae1`, `a8=K`, `O-O`, `Qh5+`.
///
/// An area move that is no chess move gets both its squares: `b3a2`, `Bg2g3`.
pub fn algebraic(rules: &dyn Rules, position: &Position, mv: Move) -> String {
    let next = rules.play(position, mv);
    let mark = match rules.is_check(&next) {
        true if matches!(rules.outcome(&next), Some(Outcome::Mate(_))) => "#",
        true => "+",
        false => "",
    };
    unmarked(rules, position, mv) + mark
}

fn unmarked(rules: &dyn Rules, position: &Position, mv: Move) -> String {
    let board = position.board();
    let from = mv.from();
    let to = mv.to();
    if mv.is_castling() {
        return if to.file() == File::G { "O-O" } else { "O-O-O" }.into();
    }
    let captures = position.theirs().has(mv.victim());
    let mut text = String::new();
    match board.piece_on(from) {
        Some(piece) if position.is_area_move(mv) => {
            text.extend((piece != Piece::Pawn).then(|| capital(piece)));
            text += &from.to_string();
        }
        Some(Piece::Pawn) | None if captures => text.push(from.file().into()),
        Some(Piece::Pawn) | None => {}
        Some(piece) => {
            text.push(capital(piece));
            let mut rivals = rules.legal_moves(position);
            rivals.retain(|other| {
                let is_twin = other.from() != from && board.piece_on(other.from()) == Some(piece);
                is_twin && other.to() == to && !position.is_area_move(*other)
            });
            let on_file = rivals.iter().any(|other| other.from().file() == from.file());
            let on_rank = rivals.iter().any(|other| other.from().rank() == from.rank());
            if !rivals.is_empty() && (on_rank || !on_file) {
                text.push(from.file().into());
            }
            if on_file {
                text.push(from.rank().into());
            }
        }
    }
    if captures {
        text.push('x');
    }
    text += &to.to_string();
    if let Some(piece) = mv.promotion() {
        text.extend(['=', capital(piece)]);
    }
    text
}

/// Legal moves in a row, with spaces between: `bxc4 Bb2 Bxg7`.
pub fn algebraic_turn(rules: &dyn Rules, position: &Position, moves: &[Move]) -> String {
    let mut position = *position;
    let write = |&mv| {
        let text = algebraic(rules, &position, mv);
        position = rules.play(&position, mv);
        text
    };
    moves.iter().map(write).collect::<Vec<_>>().join(" ")
}

/// Legal turns in a row, with series numbers (`1. b3 2. c5 c4`) or with move numbers (`1... e5 2. Nf3 Nc6`).
pub fn algebraic_line(rules: &dyn Rules, position: &Position, turns: &[Turn]) -> String {
    let mut position = *position;
    let write = |(index, turn): (usize, &Turn)| {
        let text = label(rules, &position, index == 0) + &algebraic_turn(rules, &position, turn);
        position = rules.play_all(&position, turn);
        text
    };
    turns.iter().enumerate().map(write).collect::<Vec<_>>().join(" ")
}

/// The number of the series, or in a game of one move a turn that of the pair of moves.
pub fn turn_number(rules: &dyn Rules, position: &Position) -> u16 {
    if rules.is_progressive() { position.series() } else { position.series().div_ceil(2) }
}

/// What is written before the next move: `3. `, `3... ` if it `resumes` inside a series or with Black, or nothing.
pub fn label(rules: &dyn Rules, position: &Position, resumes: bool) -> String {
    let number = turn_number(rules, position);
    match position.moves_made() == 0 && (rules.is_progressive() || position.side() == Color::White) {
        true => format!("{number}. "),
        false if resumes => format!("{number}... "),
        false => String::new(),
    }
}

/// An estimate in hundredths for `side`, as people read it: from White's side, and in pawns.
///
/// ```
/// assert_eq!(slavina::whites_score(76, slavina::Color::Black), "-0.76");
/// ```
pub fn whites_score(score: i32, side: Color) -> String {
    format!("{:+.2}", f64::from(if side == Color::White { score } else { score.saturating_neg() }) / 100.0)
}

fn capital(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::notation::moves::read_move;
    use crate::rules::testing::{RULES, chess_positions, layouts, position, positions, seeded};
    use crate::rules::{Alternating, Chess};

    #[test]
    fn says_no_more_than_tells_the_move_from_the_others() {
        for (fen, typed, written) in [
            ("8/7p/8/8/8/8/8/R3R3 w 1", "a1c1", "Rac1"),
            ("8/7p/8/R7/8/8/8/R7 w 1", "a1a3", "R1a3"),
            ("8/8/7p/8/8/K7/8/K1K5 w 1", "a1b2", "Ka1b2"),
            ("1r6/P7/8/8/8/8/8/8 w 1", "a7b8k", "axb8=K"),
            ("7k/8/8/1pP5/8/8/8/8 w - b6 0 3", "c5b6", "cxb6"),
        ] {
            let position = position(fen);
            assert_eq!(algebraic(&RULES, &position, read_move(&RULES, &position, typed).unwrap()), written);
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_guschess_move_reads_back(position in chess_positions(14), layout in layouts()) {
            let rules = Alternating(Chess::with_areas(layout));
            for mv in rules.legal_moves(&position) {
                prop_assert_eq!(read_move(&rules, &position, &algebraic(&rules, &position, mv)), Ok(mv));
                prop_assert_eq!(read_move(&rules, &position, &mv.to_string()), Ok(mv));
            }
        }

        #[test]
        fn every_move_reads_back_in_both_notations(position in positions(10, 1..=2)) {
            for mv in RULES.legal_moves(&position) {
                prop_assert_eq!(read_move(&RULES, &position, &algebraic(&RULES, &position, mv)), Ok(mv));
                prop_assert_eq!(read_move(&RULES, &position, &mv.to_string()), Ok(mv));
            }
        }
    }
}
