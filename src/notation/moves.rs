//! Reading moves and turns, with the reason when one cannot be played.

use super::algebraic::{algebraic, algebraic_line, algebraic_turn, turn_number};
use super::pattern::{Letters, Pattern, Step};
use crate::board::{BitBoard, Color, File, Move, MoveList, Piece, Square};
use crate::rules::{EarlyCheck, Game, Outcome, Position, Rules, SCOTTISH, Turn};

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
    #[error("{0}")]
    OutOfReach(String),
    #[error("{0} is no man's letter here")]
    Letter(char),
    #[error("it could be {0}")]
    Ambiguous(String),
    #[error("the king would be in check")]
    KingInCheck,
    #[error("castling is not allowed now")]
    NoCastling,
    #[error("it gives check, and only the last move of a series may")]
    EarlyCheck,
}

/// A [`Step`] whose letters have been understood.
struct Meant {
    piece: Option<Piece>,
    promotion: Option<Piece>,
    step: Step,
}

impl Meant {
    fn new(step: Step, letters: Letters) -> Result<Meant, Illegal> {
        let piece = |letter: Option<char>| letter.map(|it| letters.piece(it).ok_or(Illegal::Letter(it))).transpose();
        // Without a letter it is a pawn, unless the square that it starts from is given in full.
        let unnamed = step.file.and(step.rank).is_none().then_some(Piece::Pawn);
        Ok(Meant { piece: piece(step.man)?.or(unnamed), promotion: piece(step.promotion)?, step })
    }

    fn fits_man(&self, position: &Position, from: Square) -> bool {
        self.piece.is_none_or(|piece| position.board().piece_on(from) == Some(piece))
            && self.step.file.is_none_or(|file| file == from.file())
            && self.step.rank.is_none_or(|rank| rank == from.rank())
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        // A square alone is never a capture.
        let is_bare = self.step.man.is_none() && self.step.file.is_none();
        // Some GUIs write castling as the king's move onto its rook.
        let is_onto_rook = || {
            let corner = Square::new(if mv.to().file() == File::G { File::H } else { File::A }, mv.to().rank());
            mv.is_castling() && self.step.rank.is_some() && self.step.to == corner
        };
        (mv.to() == self.step.to || is_onto_rook())
            && self.fits_man(position, mv.from())
            && (self.promotion.is_none() || self.promotion == mv.promotion())
            && !(is_bare && position.theirs().has(mv.victim()))
    }

    /// Whether it fits a move that the man could make, but for the check to its own king.
    fn exposes_king(&self, rules: &dyn Rules, position: &Position) -> bool {
        let board = position.board();
        let side = position.side();
        let to = self.step.to;
        let mut moves = MoveList::new();
        board.add_captures(side, BitBoard::EMPTY, &[Piece::Queen], &mut moves);
        board.add_quiet_moves(side, &[Piece::Queen], &mut moves);
        let steps = |from| rules.areas().map_or(BitBoard::EMPTY, |layout| layout.steps(from) - board.occupied());
        let area_moves = position.ours().iter().filter(|&from| steps(from).has(to));
        let is_checked_after =
            |mv| rules.is_check(&Position::at_series(board.after(side, mv), position.series(), BitBoard::EMPTY, 0));
        let mut moves = moves.into_iter().chain(area_moves.map(|from| Move::new(from, to)));
        moves.any(|mv| mv.to() == to && self.fits_man(position, mv.from()) && is_checked_after(mv))
    }

    /// Why it fits none of the legal moves.
    fn fault(&self, rules: &dyn Rules, position: &Position) -> Illegal {
        let men: Vec<Square> = position.ours().iter().filter(|&from| self.fits_man(position, from)).collect();
        let Some(piece) = men.first().and_then(|&from| position.board().piece_on(from)) else {
            return Illegal::NoSuchMan(position.side());
        };
        if self.exposes_king(rules, position) {
            return Illegal::KingInCheck;
        } else if too_early(rules, position).iter().any(|&mv| self.fits(position, mv)) {
            return Illegal::EarlyCheck;
        } else if let Some(captures) = compulsory_captures(rules, position) {
            return Illegal::MustCapture(captures);
        }
        let mover = match men[..] {
            [from] => format!("the {piece:?} on {from} cannot"),
            _ => format!("no {:?} {piece:?} can", position.side()),
        };
        let change = self.promotion.map_or(String::new(), |piece| format!(" and become a {piece:?}"));
        Illegal::OutOfReach(format!("{mover} go to {}{change}", self.step.to).to_lowercase())
    }
}

/// The moves that the Italian rule alone forbids here.
fn too_early(rules: &dyn Rules, position: &Position) -> MoveList {
    let mut moves = MoveList::new();
    let legal = rules.legal_moves(position);
    if rules.early_check() == Some(EarlyCheck::Forbidden) {
        SCOTTISH.add_moves(position, &mut moves);
        moves.retain(|mv| !legal.contains(mv));
    }
    moves
}

fn choices(rules: &dyn Rules, position: &Position, moves: &[Move]) -> String {
    moves.iter().map(|&mv| algebraic(rules, position, mv)).collect::<Vec<_>>().join(" or ")
}

/// The captures, such as `dxe4 or Nxe4`, if the side to move must make one.
pub fn compulsory_captures(rules: &dyn Rules, position: &Position) -> Option<String> {
    let legal = rules.legal_moves(position);
    let must_capture = rules.has_compulsory_capture() && position.theirs().has(legal.first()?.victim());
    must_capture.then(|| choices(rules, position, &legal))
}

/// Whether `text` has the form of a move, in coordinates or in algebraic notation.
pub fn looks_like_move(text: &str) -> bool {
    Pattern::read(text).is_some()
}

/// Finds the legal move that `text` means, in coordinates or in English algebraic notation.
pub fn read_move(rules: &dyn Rules, position: &Position, text: &str) -> Result<Move, Illegal> {
    // Programs send little else, and the many other forms take several times as long to read.
    if let Some(mv) = plain_move(rules, position, text) {
        return Ok(mv);
    }
    find_move(rules, position, Pattern::read(text).ok_or(Illegal::NotAMove)?, Letters::English)
}

/// A legal move that is written like `e2e4`, and is no castling, promotion or capture en passant.
fn plain_move(rules: &dyn Rules, position: &Position, text: &str) -> Option<Move> {
    let index = |byte: u8, first: u8| Some(usize::from(byte.wrapping_sub(first))).filter(|&index| index < File::NUM);
    let square = |file, rank| Some(Square::ALL[index(file, b'a')? + File::NUM * index(rank, b'1')?]);
    let &[from_file, from_rank, to_file, to_rank] = text.as_bytes() else { return None };
    let mv = Move::new(square(from_file, from_rank)?, square(to_file, to_rank)?);
    (rules.has_move(position, mv) && rules.goes_on(position)).then_some(mv)
}

/// Finds the one legal move that fits a pattern.
pub fn find_move(rules: &dyn Rules, position: &Position, pattern: Pattern, letters: Letters) -> Result<Move, Illegal> {
    if let Some(outcome) = rules.outcome(position).filter(|outcome| !outcome.leaves_moves()) {
        return Err(Illegal::GameOver(outcome));
    }
    let mut legal = MoveList::new();
    rules.add_moves(position, &mut legal);
    let meant = match pattern {
        Pattern::Step(step) => Meant::new(step, letters)?,
        Pattern::Castling(file) => {
            let find = |moves: MoveList| moves.into_iter().find(|mv| mv.is_castling() && mv.to().file() == file);
            let reason = || find(too_early(rules, position)).map_or(Illegal::NoCastling, |_| Illegal::EarlyCheck);
            return find(legal).ok_or_else(reason);
        }
    };
    let mut fitting = MoveList::new();
    fitting.extend(legal.iter().copied().filter(|&mv| meant.fits(position, mv)));
    // A short form means what it does in chess, if it can.
    if fitting.len() > 1 && fitting.iter().any(|&mv| !position.is_area_move(mv)) {
        fitting.retain(|mv| !position.is_area_move(*mv));
    }
    match fitting[..] {
        [mv] => Ok(mv),
        [] => Err(meant.fault(rules, position)),
        _ => Err(Illegal::Ambiguous(choices(rules, position, &fitting))),
    }
}

/// The moves that are joined by commas. People leave one hanging before a space.
fn words_of(turn: &str) -> impl Iterator<Item = &str> {
    turn.strip_suffix(',').unwrap_or(turn).split([','])
}

/// Reads the move at `position`, which must be move `number` of the series that is under way at `start`.
fn read_in_series(
    rules: &dyn Rules,
    start: &Position,
    position: &Position,
    number: u16,
    word: &str,
) -> Result<Move, MoveError> {
    let read = match read_move(rules, position, word) {
        Err(reason @ Illegal::GameOver(_)) => Err(reason),
        _ if position.side() != start.side() => Err(Illegal::SeriesComplete),
        read => read,
    };
    read.map_err(|reason| MoveError::new(rules, start, number, word, reason))
}

impl MoveError {
    /// The error for what should have been move `number` of the series under way at `position`.
    pub(crate) fn new(rules: &dyn Rules, position: &Position, number: u16, text: &str, reason: Illegal) -> MoveError {
        let series = position.series();
        let place = if rules.is_progressive() {
            format!("series {series}, move {number}")
        } else {
            format!("{:?}'s move {}", position.side(), turn_number(rules, position))
        };
        MoveError { text: text.into(), series, number, reason, place }
    }
}

impl Game {
    /// Plays moves or turns: `b2b3 c7c5,c5c4`, or `b3 c5 c4`. Moves joined by commas must belong to one series.
    ///
    /// If any move cannot be played, none is.
    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        // Scripts play a game move by move, and to cut the text into words would take as long as the move.
        if let Some(mv) = plain_move(self.rules(), self.position(), text) {
            self.push(mv);
            return Ok(());
        }
        let made = self.moves().len();
        let play = |turn| {
            let start = *self.position();
            words_of(turn).zip(start.moves_made() + 1..).try_for_each(|(word, number)| {
                read_in_series(self.rules(), &start, self.position(), number, word).map(|mv| self.push(mv))
            })
        };
        text.split_whitespace().try_for_each(play).inspect_err(|_| self.keep_moves(made))
    }

    /// Reads moves joined by commas, as the next ones of the series under way. They need not finish it.
    ///
    /// ```
    /// use slavina::{Square, Variant};
    ///
    /// let mut game = Variant::named("progressive-italian").unwrap().new_game();
    /// game.play("e4 e5 Nc6")?;
    /// let turn = game.read_turn("Bc4,Qh5,Qxf7")?;
    /// assert_eq!(turn[2].to(), Square::F7);
    /// assert_eq!(game.algebraic(&turn)?, "Bc4 Qh5 Qxf7#");
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn read_turn(&self, text: &str) -> Result<Turn, MoveError> {
        let start = self.position();
        let mut position = *start;
        let mut moves = Vec::new();
        for (number, word) in (start.moves_made() + 1..).zip(words_of(text)) {
            let mv = read_in_series(self.rules(), start, &position, number, word)?;
            position = self.rules().play(&position, mv);
            moves.push(mv);
        }
        Ok(moves[..].into())
    }

    /// Plays one move, such as [`Game::legal_moves`] gives.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("guschess").unwrap().new_game();
    /// let mv = game.legal_moves()[0];
    /// game.play_move(mv)?;
    /// assert!(game.play_move(mv).is_err());
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn play_move(&mut self, mv: Move) -> Result<(), MoveError> {
        self.play_turn(&[mv])
    }

    /// Plays the next moves of the series under way, such as a search's best turn. If any cannot be played, none is.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("b3")?;
    /// let turn = game.read_turn("c5,c4")?;
    /// game.play_turn(&turn)?;
    /// assert_eq!(game.turns().last(), Some(&turn));
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn play_turn(&mut self, moves: &[Move]) -> Result<(), MoveError> {
        self.checked(moves).map(|turn| self.push_all(&turn))
    }

    /// The next moves of the series under way in algebraic notation, with spaces between. See [`Game::read_turn`].
    pub fn algebraic(&self, moves: &[Move]) -> Result<String, MoveError> {
        self.checked(moves).map(|turn| algebraic_turn(self.rules(), self.position(), &turn))
    }

    /// The next turns in algebraic notation, with their numbers.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("progressive-giveaway").unwrap().new_game();
    /// game.play("b2b3 c7c5,c5c4")?;
    /// assert_eq!(game.at_start().algebraic_line(&game.turns())?, "1. b3 2. c5 c4");
    /// assert_eq!(game.turn_number(), 3);
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn algebraic_line(&self, turns: &[Turn]) -> Result<String, MoveError> {
        let mut game = self.clone();
        let play = |turn: &Turn| game.checked(turn).inspect(|turn| game.push_all(turn));
        let turns = turns.iter().map(play).collect::<Result<Vec<_>, _>>()?;
        Ok(algebraic_line(self.rules(), self.position(), &turns))
    }

    /// The number of the series that is due, or in a game of one move a turn that of the pair of moves.
    pub fn turn_number(&self) -> u16 {
        turn_number(self.rules(), self.position())
    }

    /// The captures that the side to move must choose from, if there are any, as a list for people.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("antichess").unwrap().new_game();
    /// assert_eq!(game.compulsory_captures(), None);
    /// game.play("e4 d5")?;
    /// assert_eq!(game.compulsory_captures().unwrap(), "exd5");
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn compulsory_captures(&self) -> Option<String> {
        self.outcome().is_none().then(|| compulsory_captures(self.rules(), self.position()))?
    }

    /// Moves that may come from any game, as this one's. Reading them gives the reason if they cannot be played.
    fn checked(&self, moves: &[Move]) -> Result<Turn, MoveError> {
        if moves.is_empty() { Ok(Turn::default()) } else { self.read_turn(&Turn::from(moves).to_string()) }
    }

    /// The moves made so far in the series under way.
    pub fn series_moves(&self) -> Turn {
        self.series_so_far().1[..].into()
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::PROGRESSIVE_GIVEAWAY_NAME;
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{RULES, chess_positions, layouts, position, seeded};
    use crate::rules::{Alternating, Antichess, Chess};

    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

    #[test]
    fn an_illegal_move_gets_its_place_and_reason_and_changes_nothing() {
        for (fen, moves, message) in [
            (START, "e2e5", "series 1, move 1: cannot play \"e2e5\": the pawn on e2 cannot go to e5"),
            (START, "e2e4q", "the pawn on e2 cannot go to e4 and become a queen"),
            (START, "Nd4", "no white knight can go to d4"),
            (START, "Cf3", "C is no man's letter"),
            (START, "e4 d5 e4", "capture is compulsory: dxe4"),
            (START, "e7e5", "White is to move and has no such man"),
            (START, "e2e4 d7d5 a7a6", "series 2, move 2: cannot play \"a7a6\": capture is compulsory: dxe4"),
            (START, "e2e4,e7e5", "series 1, move 2: cannot play \"e7e5\": the series is already complete"),
            (START, "a2a3 a7a6,,a6a5", "not a move"),
            (START, "é2é4", "not a move"),
            (START, "e2e9", "not a move"),
            ("8/P6p/8/8/8/8/8/8 w 1", "a7a8", "it could be a8=R or a8=K or a8=B or a8=N or a8=Q"),
            ("8/8/8/8/8/8/p7/R7 w - - 0 3", "a1a2,a2a3", "the game is over: Black has no men left"),
        ] {
            let mut game = Game::new(PROGRESSIVE_GIVEAWAY_NAME, Arc::new(RULES), position(fen));
            let error = game.play(moves).unwrap_err().to_string();
            assert!(error.contains(message), "{moves}: {error}");
            assert_eq!(game.position(), &position(fen));
        }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn two_squares_are_read_only_as_a_move_of_the_list(position in chess_positions(14), layout in layouts()) {
            let guschess = Alternating(Chess::with_areas(layout));
            let losing = Alternating(Antichess);
            for (rules, position) in [(&guschess as &dyn Rules, position), (&losing, losing.set_up(position).unwrap())] {
                let legal = rules.legal_moves(&position);
                for mv in position.ours().iter().flat_map(|from| Square::ALL.map(|to| Move::new(from, to))) {
                    prop_assert_eq!(plain_move(rules, &position, &mv.to_string()), legal.contains(&mv).then_some(mv));
                }
            }
        }
    }

    #[test]
    fn moves_and_turns_mix_and_can_be_taken_back() {
        let mut game = Game::new(PROGRESSIVE_GIVEAWAY_NAME, Arc::new(RULES), position(START));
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
