//! What the networks are told about a position. Each input is scaled to about one.

use arrayvec::ArrayVec;

use crate::board::{BitBoard, Board, Color, File, MoveList, Piece, Rank};
use crate::rules::{Antichess, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules};

pub const ROUGH_INPUTS: usize = 10;
pub const FINE_INPUTS: usize = 56;

/// The few numbers that cost nothing to know.
#[inline(always)]
pub fn rough(movers: u32, waiters: u32, series: u16, moves_left: u16) -> [f32; ROUGH_INPUTS] {
    let [movers, waiters, series, left] =
        [movers.min(16) as f32, waiters.min(16) as f32, series.min(16).into(), moves_left.min(16).into()];
    let inverse = |count: f32| 2.0 / (1.0 + count);
    let whole = f32::from(left == series);
    [
        1.0,
        movers / 8.0,
        inverse(movers),
        waiters / 8.0,
        inverse(waiters),
        series / 6.0,
        2.0 * inverse(series),
        left / 6.0,
        inverse(left),
        whole,
    ]
}

/// The position as it will be after the captures that the mover must make, and the moves made to see that.
#[inline(always)]
pub fn fine(position: &Position) -> ([f32; FINE_INPUTS], u64) {
    let mover = position.side();
    let ours = Captures::of(position, 12);
    let board = ours.end.board();
    let theirs = Captures::of(&Position::at_series(*board, position.series() + 1, BitBoard::EMPTY, 0), 0);
    let attacked = [board.attacked_by(mover), board.attacked_by(!mover)];

    let mut inputs = ArrayVec::<f32, FINE_INPUTS>::new();
    inputs.extend(rough(position.ours().len(), board.men(!mover).len(), position.series(), ours.free_moves));
    inputs.extend([
        f32::from(ours.free_moves == 0),
        f32::from(position.moves_made() > 0),
        f32::from(ours.end.quiet_series()) / 4.0,
        count(attacked[0] & attacked[1] & !board.occupied()) / 8.0,
        f32::from(theirs.free_moves.min(16)) / 6.0,
        f32::from(theirs.free_moves == 0),
    ]);
    for (side, attacked, captures) in [(mover, attacked[0], &ours), (!mover, attacked[1], &theirs)] {
        inputs.extend(army(board, side, attacked));
        let left = count(captures.end.board().men(!side));
        inputs.extend([
            f32::from(captures.taken.min(16)) / 4.0,
            2.0 / (1.0 + captures.choices as f32),
            left / 8.0,
            f32::from(left == 0.0),
        ]);
    }
    (inputs.into_inner().expect("FINE_INPUTS counts them"), 1 + ours.moves + theirs.moves)
}

#[inline(always)]
fn count(squares: BitBoard) -> f32 {
    squares.len() as f32
}

#[inline(always)]
fn army(board: &Board, side: Color, attacked: BitBoard) -> [f32; 16] {
    let men = board.men(side);
    let of = |piece| men & board.pieces(piece);
    let (pawns, pushes) = (of(Piece::Pawn), count(board.pawn_pushes(side)));
    let rank = |rank: Rank| rank.relative_to(side).bitboard();
    let mobility = count(attacked & !board.occupied()) + pushes;
    let bishop_colours =
        [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES].map(|colour| !of(Piece::Bishop).is_disjoint(colour));
    [
        count(pawns) / 4.0,
        count(of(Piece::Knight)),
        count(of(Piece::Bishop)),
        count(of(Piece::Rook)),
        count(of(Piece::Queen)),
        count(of(Piece::King)),
        (count(pawns) - pushes) / 2.0,
        count(pawns & rank(Rank::Second)) / 4.0,
        count(pawns & (rank(Rank::Fifth) | rank(Rank::Sixth) | rank(Rank::Seventh))),
        count(men & rank(Rank::First)) / 4.0,
        // Men side by side, which one rook can take in a row.
        count(men & BitBoard((men & !File::H.bitboard()).0 << 1)) / 6.0,
        mobility / 20.0,
        4.0 / (4.0 + mobility),
        count(attacked & board.men(!side)) / 2.0,
        f32::from(men == of(Piece::Bishop) && bishop_colours != [true; 2]),
        f32::from((men & board.straight_sliders()).is_empty()),
    ]
}

/// The way through the compulsory captures that leaves the mover the most free moves, of those tried.
struct Captures {
    end: Position,
    free_moves: u16,
    taken: u16,
    /// One more than the captures passed over on the way.
    choices: usize,
    moves: u64,
}

impl Captures {
    /// After the first way, it tries others until it has made `most_moves` moves.
    fn of(position: &Position, most_moves: u64) -> Captures {
        let mut captures = Captures { end: *position, free_moves: 0, taken: u16::MAX, choices: 1, moves: 0 };
        captures.follow(position, position.side(), 0, most_moves);
        captures
    }

    fn follow(&mut self, position: &Position, mover: Color, taken: u16, most_moves: u64) {
        let mut moves = MoveList::new();
        if position.side() == mover {
            Antichess::add_captures(position, &mut moves);
        }
        if !moves.is_empty() {
            self.choices += moves.len() - 1;
            for &mv in &moves {
                self.moves += 1;
                self.follow(&RULES.play(position, mv), mover, taken + 1, most_moves);
                if self.moves >= most_moves {
                    break;
                }
            }
        } else if taken < self.taken {
            let free_moves = if position.side() == mover { position.moves_left() } else { 0 };
            (self.end, self.free_moves, self.taken) = (*position, free_moves, taken);
        }
    }
}
