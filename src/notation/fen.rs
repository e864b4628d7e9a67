//! FEN. In a progressive game the sixth field is the series number, and the fifth counts quiet series.

use super::pattern::is_dash;
use crate::board::{BitBoard, Board, Castling, Color, File, Piece, Rank, Square};
use crate::rules::{Game, Position, Rules, Unplayable};

/// The greatest series number that a FEN may have. Real games end before series 30.
pub const MAX_SERIES: u16 = 999;

/// The greatest move number that a FEN may have, in a game of one move a turn.
const MAX_MOVE_NUMBER: u16 = 9999;

/// With more men than this, castling rights that only Chess960 has are taken for no slip.
const MOST_MEN_IN_STUDY: u32 = 16;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum FenError {
    #[error("a FEN has 6 fields (or 3: board, side, series), but this has {0}")]
    Fields(usize),
    #[error("the board has {0} ranks, not 8")]
    Ranks(usize),
    #[error("rank {rank} has {squares} squares, not 8")]
    Squares { rank: usize, squares: usize },
    #[error("rank {rank} has {letter:?}, which is neither a man nor a count from 1 to 8")]
    Letter { rank: usize, letter: char },
    #[error("a pawn stands on {0}, an end rank")]
    PawnOnEndRank(String),
    #[error("the side to move is {0:?}, not w or b")]
    Side(String),
    #[error("the castling field is {0:?}, not - or letters from KQkq")]
    Castling(String),
    #[error("the castling field {0:?} is that of Chess960, which Slavina does not play")]
    Chess960(String),
    #[error("the en passant field is {0:?}, not - or squares such as c6e6")]
    EnPassant(String),
    #[error("the count of quiet series is {0:?}, not a number from 0 to 255")]
    Quiet(String),
    #[error("the series number is {0:?}, not a number from 1 to {MAX_SERIES}")]
    Series(String),
    #[error("{side:?} is to move, but series {series} is {:?}'s (White has the odd ones)", !*side)]
    SeriesOfOtherSide { side: Color, series: u16 },
    #[error("the halfmove clock is {0:?}, not a number from 0 to 255")]
    HalfmoveClock(String),
    #[error("the move number is {0:?}, not a number up to {MAX_MOVE_NUMBER}")]
    MoveNumber(String),
    #[error("{side:?} has {kings} kings, not one")]
    Kings { side: Color, kings: u32 },
    #[error("{0:?} is in check, but is not to move")]
    WaitingInCheck(Color),
}

/// Reads the six-field form or the short `BOARD b 4`. A game of one move a turn may also leave out the counters.
/// Castling rights and en passant squares that cannot apply are dropped, unless it is plainly a game of Chess960.
pub fn read_fen(rules: &dyn Rules, text: &str) -> Result<Position, FenError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [board, side, castling, passed, quiet, number] = match fields[..] {
        [board, side, number] => [board, side, "KQkq", "-", "0", number],
        [board, side, castling, passed] if !rules.is_progressive() => [board, side, castling, passed, "0", "1"],
        _ => fields[..].try_into().map_err(|_| FenError::Fields(fields.len()))?,
    };
    // A word processor makes the dash of an empty field longer.
    let [castling, passed] = [castling, passed].map(|field| if field.parse().is_ok_and(is_dash) { "-" } else { field });
    let board = read_board(board)?;
    let side = side.parse::<Color>().map_err(|_| FenError::Side(side.into()))?;
    let castling = read_castling(rules, &board, castling, fields.len() > 3)?;
    let passed = read_squares(passed).ok_or_else(|| FenError::EnPassant(passed.into()))?;
    let read_counters = if rules.is_progressive() { read_series } else { read_move_number };
    let (quiet, series) = read_counters(side, quiet, number)?;
    let position = Position::at_series(board, series, passed, quiet).with_castling(castling);
    rules.set_up(position).map_err(|fault| match fault {
        Unplayable::Kings { side, kings } => FenError::Kings { side, kings },
        Unplayable::WaitingInCheck(side) => FenError::WaitingInCheck(side),
    })
}

fn read_castling(rules: &dyn Rules, board: &Board, text: &str, is_written: bool) -> Result<Castling, FenError> {
    let sides = Color::ALL.map(|side| castles_as_in_chess960(board, text, side));
    let is_plainly_960 = sides == [Some(true); 2] && board.occupied().len() > MOST_MEN_IN_STUDY;
    // Chess960 may name each rook by its file, also where it stands as in chess.
    let corners = text.replace('H', "K").replace('A', "Q").replace('h', "k").replace('a', "q");
    match Castling::read(text) {
        Some(_) if is_plainly_960 && is_written && rules.has_castling() => Err(FenError::Chess960(text.into())),
        Some(castling) => Ok(castling),
        None if sides.contains(&None) => Err(FenError::Castling(text.into())),
        None => Castling::read(&corners)
            .filter(|castling| castling.possible_on(board) == *castling)
            .ok_or_else(|| FenError::Chess960(text.into())),
    }
}

/// Whether a side's letters in a castling field give it a right that chess does not have. Nothing if they do not fit
/// the board even in Chess960, where the king and the rooks may begin anywhere on the first rank.
fn castles_as_in_chess960(board: &Board, field: &str, side: Color) -> Option<bool> {
    let files = |piece| {
        (board.pieces(piece) & board.men(side) & Rank::First.relative_to(side).bitboard()).iter().map(Square::file)
    };
    let mut is_unusual = false;
    for letter in field.chars().filter(|&letter| letter != '-' && letter.is_ascii_uppercase() == (side == Color::White))
    {
        let king = files(Piece::King).next().filter(|king| !matches!(king, File::A | File::H))?;
        let rook = match letter.to_ascii_lowercase() {
            'k' => files(Piece::Rook).max().filter(|&rook| rook > king),
            'q' => files(Piece::Rook).min().filter(|&rook| rook < king),
            name => files(Piece::Rook).find(|&rook| char::from(rook) == name),
        }?;
        is_unusual |= king != File::E || !matches!(rook, File::A | File::H);
    }
    Some(is_unusual)
}

/// Whether a FEN has castling rights that fit its board only in Chess960, so that reading it drops some.
#[cfg(feature = "arena")]
pub fn has_chess960_castling(rules: &dyn Rules, fen: &str) -> bool {
    let [board, _, field, _, ..] = fen.split_whitespace().collect::<Vec<_>>()[..] else { return false };
    let sides = read_board(board).map(|board| Color::ALL.map(|side| castles_as_in_chess960(&board, field, side)));
    rules.has_castling() && sides.is_ok_and(|sides| sides.contains(&Some(true)) && !sides.contains(&None))
}

fn read_series(side: Color, quiet: &str, series: &str) -> Result<(u8, u16), FenError> {
    let quiet = quiet.parse().map_err(|_| FenError::Quiet(quiet.into()))?;
    let number = series.parse().ok().filter(|number| (1..=MAX_SERIES).contains(number));
    let series = number.ok_or_else(|| FenError::Series(series.into()))?;
    if Position::side_of_series(series) != side {
        return Err(FenError::SeriesOfOtherSide { side, series });
    }
    Ok((quiet, series))
}

fn read_move_number(side: Color, quiet: &str, number: &str) -> Result<(u8, u16), FenError> {
    let quiet = quiet.parse().map_err(|_| FenError::HalfmoveClock(quiet.into()))?;
    let valid = number.parse::<u16>().ok().filter(|&number| number <= MAX_MOVE_NUMBER);
    // Many programs write move 0.
    let number = valid.ok_or_else(|| FenError::MoveNumber(number.into()))?.max(1);
    Ok((quiet, 2 * number - u16::from(side == Color::White)))
}

/// Reads the first field of a FEN.
fn read_board(text: &str) -> Result<Board, FenError> {
    let rows: Vec<&str> = text.split('/').collect();
    if rows.len() != Rank::NUM {
        return Err(FenError::Ranks(rows.len()));
    }
    let mut board = Board::default();
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut squares = 0;
        for letter in row.chars() {
            if let Some(empty @ 1..=8) = letter.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece = Piece::try_from(letter.to_ascii_lowercase())
                .map_err(|_| FenError::Letter { rank: rank as usize + 1, letter })?;
            let side = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            if let Some(file) = File::try_index(squares) {
                board.put(Square::new(file, rank), side, piece);
            }
            squares += 1;
        }
        if squares != File::NUM {
            return Err(FenError::Squares { rank: rank as usize + 1, squares });
        }
    }
    match (board.pieces(Piece::Pawn) & (Rank::First.bitboard() | Rank::Eighth.bitboard())).next_square() {
        Some(square) => Err(FenError::PawnOnEndRank(square.to_string())),
        None => Ok(board),
    }
}

fn read_squares(text: &str) -> Option<BitBoard> {
    if text == "-" {
        return Some(BitBoard::EMPTY);
    }
    (0..text.len()).step_by(2).map(|i| text.get(i..i + 2)?.parse::<Square>().ok()).collect()
}

/// Writes the FEN of a position at the start of a series.
pub fn write_fen(rules: &dyn Rules, position: &Position) -> String {
    debug_assert_eq!(position.moves_made(), 0);
    let board = write_board(|square| position.board().man_on(square).map(letter));
    let passed: String = position.en_passant().iter().map(|square| square.to_string()).collect();
    let passed = if passed.is_empty() { "-" } else { &passed };
    let number = super::turn_number(rules, position);
    format!("{board} {} {} {passed} {} {number}", position.side(), position.castling(), position.quiet_series())
}

/// Writes a letter or nothing for each square, in the form of a FEN's first field.
pub fn write_board(letter_on: impl Fn(Square) -> Option<char>) -> String {
    let row = |rank| {
        let letters = File::ALL.map(|file| letter_on(Square::new(file, rank)));
        let runs = letters.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].unwrap_or(char::from(b'0' + run.len() as u8))).collect::<String>()
    };
    Rank::ALL.into_iter().rev().map(row).collect::<Vec<_>>().join("/")
}

/// A man's letter: upper case for White.
pub fn letter((side, piece): (Color, Piece)) -> char {
    match side {
        Color::White => char::from(piece).to_ascii_uppercase(),
        Color::Black => char::from(piece),
    }
}

impl Game {
    /// The FEN at the start of the series under way. Inside a series, add [`Game::series_moves`] for the position.
    pub fn fen(&self) -> String {
        write_fen(self.rules(), &self.series_so_far().0)
    }

    /// Where the men stand now, also inside a series, as the first field of a FEN.
    pub fn placement(&self) -> String {
        write_board(|square| self.man_on(square).map(letter))
    }

    /// The FEN, and inside a series the word `moves` and those made since.
    pub fn fen_and_moves(&self) -> String {
        match self.series_moves() {
            moves if moves.is_empty() => self.fen(),
            moves => format!("{} moves {moves}", self.fen()),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{RULES, positions, seeded};

    #[test]
    fn rights_that_cannot_apply_are_dropped() {
        for (typed, written) in [
            ("7k/8/8/1pPp4/8/8/8/7K w KQkq d6b6 0 3", "7k/8/8/1pPp4/8/8/8/7K w - b6d6 0 3"),
            ("7k/8/1n6/1pPp1p2/8/8/8/7K w - b6d6f6c3 2 3", "7k/8/1n6/1pPp1p2/8/8/8/7K w - d6 2 3"),
            ("7k/8/8/1nP5/8/8/8/7K w - b6d6 0 3", "7k/8/8/1nP5/8/8/8/7K w - - 0 3"),
            ("7k/8/8/8/Pp6/8/8/7K b - a3 0 2", "7k/8/8/8/Pp6/8/8/7K b - a3 0 2"),
            ("7k/8/8/8/8/8/8/7K b – — 0 4", "7k/8/8/8/8/8/8/7K b - - 0 4"),
            ("  7k/8/8/8/8/8/8/7K\tb\u{a0}4\r", "7k/8/8/8/8/8/8/7K b - - 0 4"),
        ] {
            assert_eq!(write_fen(&RULES, &read_fen(&RULES, typed).unwrap()), written);
        }
    }

    #[test]
    fn chess960_is_refused_by_name_and_a_careless_field_is_not() {
        let chess = crate::rules::Alternating(crate::rules::Chess::ORTHODOX);
        let fen = |row: &str, field| format!("{row}/pppppppp/8/8/8/8/PPPPPPPP/{} w {field} - 0 1", row.to_uppercase());
        for (row, field) in [("bbqnnrkr", "KQkq"), ("bbqnnrkr", "HFhf"), ("nrbbkqrn", "KQkq"), ("rk5r", "HA")] {
            assert_eq!(read_fen(&chess, &fen(row, field)), Err(FenError::Chess960(field.into())));
            assert!(has_chess960_castling(&chess, &fen(row, field)));
        }
        for (row, field, kept) in [("r4rk1", "KQkq", "-"), ("bbqnnrkr", "-", "-"), ("rnbqkbnr", "HAha", "KQkq")] {
            assert_eq!(write_fen(&chess, &read_fen(&chess, &fen(row, field)).unwrap()), fen(row, kept));
            assert!(!has_chess960_castling(&chess, &fen(row, field)));
        }
        assert!(read_fen(&RULES, &fen("bbqnnrkr", "KQkq")).is_ok());
    }

    #[test]
    fn a_refusal_names_the_place_and_the_cause() {
        for (typed, message) in [
            ("", "but this has 0"),
            ("7k/8/8/8/8/8/8/7K w - -", "but this has 4"),
            ("7k/8/8/8/8/8/7K w 1", "7 ranks"),
            ("7k/8/8/8/8/8/8/8K w 1", "rank 1 has 9 squares"),
            ("6k/8/8/8/8/8/8/7K w 1", "rank 8 has 7 squares"),
            ("7k/8/8/8/3é4/8/8/7K w 1", "rank 4 has 'é'"),
            ("7k/8/8/8/08/8/8/7K w 1", "rank 4 has '0'"),
            ("7P/8/8/8/8/8/8/7K w 1", "pawn stands on h8"),
            ("7k/8/8/8/8/8/8/p6K w 1", "pawn stands on a1"),
            ("7k/8/8/8/8/8/8/7K x 1", "side to move is \"x\""),
            ("7k/8/8/8/8/8/8/7K w X - 0 1", "castling field"),
            ("7k/8/8/8/8/8/8/7K w - c6e 0 1", "en passant field"),
            ("7k/8/8/8/8/8/8/7K w - cé6 0 1", "en passant field"),
            ("7k/8/8/8/8/8/8/7K w - - -1 1", "quiet series"),
            ("7k/8/8/8/8/8/8/7K b 0", "series number is \"0\""),
            ("7k/8/8/8/8/8/8/7K b 1000", "from 1 to 999"),
            ("7k/8/8/8/8/8/8/7K w 4", "White is to move, but series 4 is Black's"),
        ] {
            let error = read_fen(&RULES, typed).unwrap_err().to_string();
            assert!(error.contains(message), "{typed}: {error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_written_fen_reads_back(position in positions(20, 1..=MAX_SERIES)) {
            prop_assert_eq!(read_fen(&RULES, &write_fen(&RULES, &position)), Ok(position));
        }
    }
}
