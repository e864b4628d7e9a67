//! Reading moves and turns, with the reason when one cannot be played.

use super::algebraic;
use crate::board::{BitBoard, Color, File, Move, MoveList, Piece, Rank, Square};
use crate::rules::{Game, Outcome, Position, Rules, Turn};

/// A move that cannot be played, and where it stood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: cannot play {text:?}: {reason}")]
#[non_exhaustive]
pub struct MoveError {
    /// The move as it was written.
    pub text: String,
    /// The series that it would have been part of. In a game of one move a turn, each move is a series.
    pub series: u16,
    /// Its place in that series, from 1.
    pub number: u16,
    /// Why it cannot be played.
    pub reason: Illegal,
    place: String,
}

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum Illegal {
    #[error("not a move such as e2e4, a7a8k or Nf3")]
    NotAMove,
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    #[error("the series is already complete")]
    SeriesComplete,
    #[error("{0:?} is to move and has no such man")]
    NoSuchMan(Color),
    #[error("capture is compulsory: {0}")]
    MustCapture(String),
    #[error("that man cannot go there")]
    OutOfReach,
    #[error("it could be {0}")]
    Ambiguous(String),
    #[error("the king would be in check")]
    KingInCheck,
    #[error("castling is not allowed now")]
    NoCastling,
}

/// What a written move says of the move that it means.
struct Pattern {
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    fn read(text: &str) -> Option<Pattern> {
        let piece_of = |letter: &char| Piece::try_from(letter.to_ascii_lowercase()).ok();
        let mut letters: Vec<char> = text.chars().filter(|letter| !"x:-=+#".contains(*letter)).collect();
        let promotion = take_last(&mut letters, |letter| piece_of(&letter));
        let to_rank = take_last(&mut letters, |letter| Rank::try_from(letter).ok())?;
        let to_file = take_last(&mut letters, |letter| File::try_from(letter).ok())?;
        let rank = take_last(&mut letters, |letter| Rank::try_from(letter).ok());
        let file = take_last(&mut letters, |letter| File::try_from(letter).ok());
        let named = take_last(&mut letters, |letter| piece_of(&letter).filter(|_| letter.is_ascii_uppercase()));
        // Without a letter it is a pawn, unless the square that it starts from is given in full.
        let piece = named.or(file.and(rank).is_none().then_some(Piece::Pawn));
        letters.is_empty().then_some(Pattern { piece, file, rank, to: Square::new(to_file, to_rank), promotion })
    }

    fn fits_man(&self, position: &Position, from: Square) -> bool {
        self.piece.is_none_or(|piece| position.board().piece_on(from) == Some(piece))
            && self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        mv.to() == self.to
            && self.fits_man(position, mv.from())
            && (self.promotion.is_none() || self.promotion == mv.promotion())
    }

    /// Whether it fits a move that the man could make, but for the check to its own king.
    fn exposes_king(&self, rules: &dyn Rules, position: &Position) -> bool {
        let (board, side, mut moves) = (position.board(), position.side(), MoveList::new());
        board.add_captures(side, BitBoard::EMPTY, &[Piece::Queen], &mut moves);
        board.add_quiet_moves(side, &[Piece::Queen], &mut moves);
        let steps = |from| rules.areas().map_or(BitBoard::EMPTY, |layout| layout.steps(from) - board.occupied());
        let area_moves = position.ours().iter().filter(|&from| steps(from).has(self.to));
        let is_checked_after =
            |mv| rules.is_check(&Position::at_series(board.after(side, mv), position.series(), BitBoard::EMPTY, 0));
        let mut moves = moves.into_iter().chain(area_moves.map(|from| Move::new(from, self.to)));
        moves.any(|mv| mv.to() == self.to && self.fits_man(position, mv.from()) && is_checked_after(mv))
    }
}

fn take_last<T>(letters: &mut Vec<char>, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let value = read(*letters.last()?)?;
    letters.pop();
    Some(value)
}

/// Whether `text` has the form of a move, in coordinates or in algebraic notation.
pub fn looks_like_move(text: &str) -> bool {
    Pattern::read(text).is_some() || castling_file(text).is_some()
}

/// The file that the king goes to, if `text` is a castling.
fn castling_file(text: &str) -> Option<File> {
    match &*text.trim_end_matches(['+', '#']).replace(['0', 'o'], "O") {
        "O-O" => Some(File::G),
        "O-O-O" => Some(File::C),
        _ => None,
    }
}

/// Finds the legal move that `text` means, in coordinates or in algebraic notation.
pub fn read_move(rules: &dyn Rules, position: &Position, text: &str) -> Result<Move, Illegal> {
    if !looks_like_move(text) {
        return Err(Illegal::NotAMove);
    }
    if let Some(outcome) = rules.outcome(position).filter(|outcome| !outcome.leaves_moves()) {
        return Err(Illegal::GameOver(outcome));
    }
    let legal = rules.legal_moves(position);
    let Some(pattern) = Pattern::read(text) else {
        let castling = legal.into_iter().find(|mv| mv.is_castling() && Some(mv.to().file()) == castling_file(text));
        return castling.ok_or(Illegal::NoCastling);
    };
    let list = |moves: &[Move]| moves.iter().map(|&mv| algebraic(rules, position, mv)).collect::<Vec<_>>().join(" or ");
    let mut meant: Vec<Move> = legal.iter().copied().filter(|&mv| pattern.fits(position, mv)).collect();
    // A short form means what it does in chess, if it can.
    if meant.iter().any(|&mv| !position.is_area_move(mv)) {
        meant.retain(|&mv| !position.is_area_move(mv));
    }
    match meant[..] {
        [mv] => Ok(mv),
        [_, _, ..] => Err(Illegal::Ambiguous(list(&meant))),
        [] if !position.ours().iter().any(|from| pattern.fits_man(position, from)) => {
            Err(Illegal::NoSuchMan(position.side()))
        }
        [] if pattern.exposes_king(rules, position) => Err(Illegal::KingInCheck),
        [] if !rules.is_check(position) && legal.iter().all(|mv| position.theirs().has(mv.victim())) => {
            Err(Illegal::MustCapture(list(&legal)))
        }
        [] => Err(Illegal::OutOfReach),
    }
}

impl Game {
    /// Plays moves or turns: `b2b3 c7c5,c5c4`, or `b3 c5 c4`. Moves joined by commas must belong to one series.
    ///
    /// If any move cannot be played, none is.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let mut game = self.clone();
        for turn in text.split_whitespace() {
            for &mv in game.read_turn(turn)?.iter() {
                game.push(mv);
            }
        }
        *self = game;
        Ok(())
    }

    /// Reads moves joined by commas, as the next ones of the series under way. They need not finish it.
    pub(crate) fn read_turn(&self, text: &str) -> Result<Turn, MoveError> {
        let start = self.position();
        let mut position = *start;
        let mut moves = Vec::new();
        // People leave a comma hanging before a space.
        for (number, word) in (start.moves_made() + 1..).zip(text.strip_suffix(',').unwrap_or(text).split(',')) {
            let read = match read_move(self.rules(), &position, word) {
                Err(reason @ Illegal::GameOver(_)) => Err(reason),
                _ if position.side() != start.side() => Err(Illegal::SeriesComplete),
                read => read,
            };
            let mv = read.map_err(|reason| {
                let series = start.series();
                let place = if self.rules().is_progressive() {
                    format!("series {series}, move {number}")
                } else {
                    format!("{:?}'s move {}", start.side(), series.div_ceil(2))
                };
                MoveError { text: word.into(), series, number, reason, place }
            })?;
            position = self.rules().play(&position, mv);
            moves.push(mv);
        }
        Ok(moves[..].into())
    }

    /// The moves made so far in the series under way.
    pub fn series_moves(&self) -> Turn {
        self.series_so_far().1[..].into()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::rules::testing::{RULES, position};

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

    #[test]
    fn an_illegal_move_gets_its_place_and_reason_and_changes_nothing() {
        for (fen, moves, message) in [
            (START, "e2e5", "series 1, move 1: cannot play \"e2e5\": that man cannot go there"),
            (START, "e2e4q", "that man cannot go there"),
            (START, "e7e5", "White is to move and has no such man"),
            (START, "e2e4 d7d5 a7a6", "series 2, move 2: cannot play \"a7a6\": capture is compulsory: dxe4"),
            (START, "e2e4,e7e5", "series 1, move 2: cannot play \"e7e5\": the series is already complete"),
            (START, "a2a3 a7a6,,a6a5", "not a move"),
            (START, "é2é4", "not a move"),
            (START, "e2e9", "not a move"),
            ("8/P6p/8/8/8/8/8/8 w 1", "a7a8", "it could be a8=R or a8=K or a8=B or a8=N or a8=Q"),
            ("8/8/8/8/8/8/p7/R7 w - - 0 3", "a1a2,a2a3", "the game is over: Black has no men left"),
        ] {
            let mut game = Game::new(Arc::new(RULES), position(fen));
            let error = game.play(moves).unwrap_err().to_string();
            assert!(error.contains(message), "{moves}: {error}");
            assert_eq!(game.position(), &position(fen));
        }
    }

    #[test]
    fn moves_and_turns_mix_and_can_be_taken_back() {
        let mut game = Game::new(Arc::new(RULES), position(START));
        game.play("b2b3 c5, c5-c4 b:c4,c1b2").unwrap();
        assert_eq!(game.fen(), "rnbqkbnr/pp1ppppp/8/8/2p5/1P6/P1PPPPPP/RNBQKBNR w - - 0 3");
        assert_eq!(game.series_moves().to_string(), "b3c4,c1b2");
        for series in [3, 2, 1] {
            assert!(game.undo_turn());
            assert_eq!((game.position().series(), game.position().moves_made()), (series, 0));
        }
        assert!(!game.undo_turn());
    }
}
