//! Facts about what one side threatens.

use cozy_chess::{get_bishop_moves, get_knight_moves, get_rook_moves};

use super::areas::Doors;
use super::pawns;
use crate::alphabeta::eval::camp::Camp;
use crate::alphabeta::nnue::Facts;
use crate::board::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::board::{BitBoard, pawn_attacks};

/// Which kind of attack meets which kind of target.
#[inline(always)]
pub fn threats(camp @ Camp { side, ours, theirs, .. }: Camp, doors: Doors) -> Facts {
    let enemy = camp.enemy();
    let after_a_pawn_move = pawn_attacks(pawns::safe_moves(camp, doors), side);
    let outnumbered = ours.twice - theirs.twice - theirs[Pawn];
    let attacks =
        [ours[Pawn], ours[Knight], ours[Bishop], ours[Rook], ours[Queen], ours[King], outnumbered, after_a_pawn_move];
    let loose = enemy.all_men() - theirs.all;
    let targets = [
        enemy.men(Pawn) - theirs[Pawn],
        enemy.men(Knight),
        enemy.men(Bishop),
        enemy.men(Rook),
        enemy.men(Queen),
        loose & enemy.men(Pawn),
        loose - enemy.men(Pawn),
        theirs[King],
    ];
    Facts::of_pairs(attacks, targets)
}

/// The checks that can be given, the room that the other king has, and the pins against it and its queen.
#[inline(always)]
pub fn attack_on_the_king(camp @ Camp { board, side, ours, theirs }: Camp, doors: Doors) -> Facts {
    let enemy = camp.enemy();
    let king = board.king(!side);
    let (diagonal, straight) = (get_bishop_moves(king, board.occupied()), get_rook_moves(king, board.occupied()));
    let moves = |piece| ours[piece] | (doors.steps(camp.men(piece)) - board.occupied());
    let checks = [
        get_knight_moves(king) & moves(Knight),
        diagonal & moves(Bishop),
        straight & moves(Rook),
        (diagonal | straight) & ours[Queen],
    ];
    // A king or a queen cannot take a man that is defended.
    let outnumbered = ours.twice - theirs.by_minors() - theirs[Rook];
    let safe = (!theirs.all | outnumbered) - camp.all_men();
    let mut facts = Facts::default();
    for checks in checks {
        facts = facts.any(checks - camp.all_men()).count(checks & safe, 2);
    }
    let ring = theirs[King];
    facts = facts.any((ring & ours[Queen] & safe) - theirs[Queen]).count(ring - enemy.all_men() - ours.all, 3);
    let mut of_queens = BitBoard::EMPTY;
    for queen in enemy.men(Queen) {
        of_queens |= board.screens(camp.all_men() - camp.men(Queen), queen);
    }
    for screens in [board.screens(camp.all_men(), king), of_queens] {
        let pinned_pieces = screens & (enemy.all_men() - enemy.men(Pawn));
        facts = facts
            .any(screens & enemy.men(Pawn))
            .any(pinned_pieces)
            .any(pinned_pieces & ours.twice)
            .any(screens & camp.men(Pawn))
            .any(screens & (camp.all_men() - camp.men(Pawn)));
    }
    facts
}
