//! Facts about which men one side has.

use super::areas::Doors;
use crate::alphabeta::eval::camp::Camp;
use crate::alphabeta::nnue::Facts;
use crate::board::BitBoard;
use crate::board::Piece::{Bishop, Knight, Pawn, Queen, Rook};

/// The men of each kind, the lead in pawns' worth, and the colours of the bishops.
#[inline(always)]
pub fn facts(camp: Camp, doors: Doors) -> Facts {
    let enemy = camp.enemy();
    let by_pieces = worth_of_pieces(camp) - worth_of_pieces(enemy);
    let by_pawns = camp.men(Pawn).len() as i32 - enemy.men(Pawn).len() as i32;
    let lead = |difference: i32| difference.clamp(0, 8) as u32;
    let colours = [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES];
    let [light, dark] = colours.map(|colour| BitBoard(colour.0 * u64::from(!colour.is_disjoint(camp.men(Bishop)))));
    let only_colour = if light.is_empty() || dark.is_empty() { light | dark } else { BitBoard::EMPTY };
    Facts::default()
        .count(camp.men(Pawn), 8)
        .count(camp.men(Knight), 2)
        .count(camp.men(Bishop), 2)
        .count(camp.men(Rook), 2)
        .count(camp.men(Queen), 2)
        .number(lead(by_pieces), 8)
        .number(lead(by_pawns), 4)
        .number(lead(by_pieces + by_pawns), 8)
        .is(worth_of_pieces(enemy) == 0)
        .is(light | dark == BitBoard::FULL)
        .count(camp.men(Pawn) & only_colour, 5)
        .count(enemy.men(Pawn) & only_colour, 4)
        .is(!doors.exist() & !only_colour.is_empty() & (enemy.men(Bishop) & only_colour).is_empty())
        .is(doors.exist())
}

#[inline(always)]
fn worth_of_pieces(camp: Camp) -> i32 {
    (3 * (camp.men(Knight) | camp.men(Bishop)).len() + 5 * camp.men(Rook).len() + 9 * camp.men(Queen).len()) as i32
}
