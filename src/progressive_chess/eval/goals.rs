//! The squares that White's men may be heading for. The boards here have only Black's men.

use super::checks::{CHECKERS, CheckSquares, QUEEN, ROOK, lines_to};
use super::sets::Sets;
use crate::board::Color::Black;
use crate::board::{BitBoard, Board, Piece, Rank, attacks, pawn_attacks};

/// The last two are always the king and the last rank.
pub const GOALS: usize = 8;

/// For each kind of man, the squares of each goal.
pub type Goals = [Sets<GOALS>; Piece::NUM];

/// The queens, the rooks, the bishops, the knights, the pawns and the foremost pawns.
#[inline(always)]
pub fn of_turn(board: &Board) -> Goals {
    let pawns = board.pieces(Piece::Pawn);
    let foremost = pawns.next_square().map_or(pawns, |pawn| pawns & pawn.rank().bitboard());
    let [queens, rooks, bishops, knights, king] =
        [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::King].map(|piece| board.pieces(piece));
    [Sets::of([queens, rooks, bishops, knights, pawns, foremost, king, Rank::Eighth.bitboard()]); Piece::NUM]
}

/// The checks that only the king can answer, if they leave it no flight, one or two. The squares from which a man guards
/// such a last flight, or several of the open `flights`. The defenders that spoil a check which leaves one flight at most.
#[inline(always)]
pub fn of_mate(board: &Board, flights: Sets<4>) -> Goals {
    let king = board.king(Black);
    let walls = board.occupied() - king.bitboard();
    let checks = CheckSquares::new(board, flights);
    let unanswered = checks.unanswered();
    let [mates, with_one, with_two] = checks.leaving.map(|leaving| leaving & unanswered);

    let mut last_flights = BitBoard::EMPTY;
    let mut guards = Sets::EMPTY;
    let mut steps = BitBoard::EMPTY;
    for flight in BitBoard(flights.0.iter().fold(0, |all, set| all | set)) {
        let lines = lines_to(flight, walls);
        // A queen can nearly always be had, and the other pieces seldom mate with a flight left.
        if ((with_one - lines) & flights.where_has(flight)).0[ROOK..] != [0; 2] {
            last_flights |= flight.bitboard();
            guards = guards | lines;
            steps |= attacks(Piece::King, Black, flight, walls);
        }
    }
    let mut spoilers = BitBoard::EMPTY;
    for square in BitBoard((checks.unblocked & checks.leaving[1]).0[QUEEN]) & checks.defended {
        spoilers |= board.attackers(square, walls) & walls;
    }

    let none = BitBoard::EMPTY;
    let common =
        |guards| Sets::of([none, none, none, guards, none, spoilers, king.bitboard(), Rank::Eighth.bitboard()]);
    let mut goals = [common(pawn_attacks(last_flights, Black)); Piece::NUM];
    goals[Piece::King as usize] = common(steps - attacks(Piece::King, Black, king, walls) - checks.defended);
    for (lane, piece) in CHECKERS.into_iter().enumerate() {
        let own = [mates, with_one, with_two, guards - checks.all, checks.guarding_several - checks.all];
        goals[piece as usize].0[..own.len()].copy_from_slice(&own.map(|sets| sets.0[lane]));
    }
    goals
}
