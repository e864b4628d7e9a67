//! What the network is shown of the start of a series. The side to move is always White.

use super::groups::{InputGroups, OFFSETS, offset, place_in_block};
use super::reach::reach;
use super::side_features::{ARMIES, Prospects};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Color, Piece, Square};
use crate::rules::{EarlyCheck, Position, QUIET_SERIES_TO_DRAW};

/// The sum of the sizes of all groups.
pub const INPUTS: usize = 3912;
/// Later series count as this one or the one before, by their parity.
pub const LAST_SERIES: usize = 14;

const MEN: usize = Color::NUM * Piece::NUM;
/// The width of the block of squares around a king.
const ZONE: usize = 5;
/// What each man adds to the logarithm of the odds, so that a network that has learnt nothing takes men.
const WORTH: [f32; 5] = [0.15, 0.4, 0.4, 0.55, 0.9];

pub struct SeriesInputs {
    pub groups: InputGroups,
    /// The mover's lead by [`WORTH`].
    pub material: f32,
    /// A number for the game and the series.
    pub head: usize,
}

impl SeriesInputs {
    #[inline(always)]
    pub fn of(position: &Position, early_check: EarlyCheck) -> SeriesInputs {
        let board = position.board().seen_by(position.side());
        let waiter = board.seen_by(Black);
        let ours = board.attacked_by(White);
        let theirs = waiter.attacked_by(White);
        let is_check = usize::from(theirs.has(waiter.king(Black)));
        let moves = usize::from(position.series());
        let series = moves.min(LAST_SERIES - moves % 2) - 1;
        let head = early_check as usize * LAST_SERIES + series;

        let mut groups = InputGroups::default();
        let man = |square| board.index_on(square) + Piece::NUM * usize::from(!board.men(White).has(square));
        groups.some(MEN * Square::NUM, board.occupied().iter().map(|it| man(it) * Square::NUM + it as usize));
        for king in Color::ALL.map(|side| board.king(side)) {
            let near = (zone(king) & board.occupied()).iter();
            groups.some(MEN * ZONE * ZONE, near.map(|it| man(it) * ZONE * ZONE + place_in_block(it, king, ZONE)));
        }
        groups.one(OFFSETS, offset(board.king(White), board.king(Black)));
        groups.one(2 * 2 * LAST_SERIES, 2 * head + is_check);
        groups.one(QUIET_SERIES_TO_DRAW.into(), position.quiet_series().into());

        let defended = [theirs.flip_ranks(), ours.flip_ranks()];
        let ranges = reach(&board, &waiter, defended);
        for (side, (board, moves)) in [(&board, moves - is_check), (&waiter, moves + 1)].into_iter().enumerate() {
            let prospects = Prospects::new(board, &ranges[side], defended[side], moves);
            groups.one(LAST_SERIES * ARMIES, series * ARMIES + prospects.army());
            prospects.describe(&mut groups);
        }
        assert_eq!(groups.count, INPUTS);

        let count = |piece, side| (board.pieces(piece) & board.men(side)).len() as f32;
        let lead = |(piece, worth): (Piece, f32)| (count(piece, White) - count(piece, Black)) * worth;
        SeriesInputs { groups, material: Piece::ALL.into_iter().zip(WORTH).map(lead).sum(), head }
    }
}

/// The squares that are one or two steps from a king.
#[inline(always)]
fn zone(king: Square) -> BitBoard {
    let files = u64::from((0b11111_u16 << (king as u32 % 8) >> 2) as u8) * 0x0101_0101_0101_0101;
    let ranks = (0xff_ffff_ffff_u128 << (king as u32 / 8 * 8) >> 16) as u64;
    BitBoard(files & ranks) - king.bitboard()
}

#[test]
fn the_zone_of_a_king_is_within_two_steps() {
    for king in Square::ALL {
        let is_near = |&square: &Square| (1..=2).contains(&crate::board::distance(square, king));
        assert_eq!(zone(king), Square::ALL.into_iter().filter(is_near).collect());
    }
}
