//! The terms of the evaluation of chess and Guschess, each with its number of weights.

use crate::network::linear::groups;

groups! {
    MATERIAL: 5,
    PLACE: 6 * 32,
    TEMPO: 1,
    KNIGHT_MOBILITY: 9,
    BISHOP_MOBILITY: 14,
    ROOK_MOBILITY: 15,
    QUEEN_MOBILITY: 28,
    BISHOP_PAIR: 1,
    PAWNS_ON_BISHOPS_COLOUR: 1,
    OUTPOST: 2,
    /// By the pawns on its file: none, only theirs.
    ROOK_ON_OPEN_FILE: 2,
    DOUBLED: 1,
    ISOLATED: 1,
    DEFENDED_PAWN: 1,
    PHALANX: 8,
    PASSED: 8,
    PASSED_AND_BLOCKED: 8,
    /// By each king's distance from the square ahead, for every rank that the pawn is beyond the third.
    PASSER_TO_OUR_KING: 8,
    PASSER_TO_THEIR_KING: 8,
    /// Pawns one rank and two ranks ahead of the king, and files near it that have none.
    SHELTER: 3,
    /// The squares from which a queen would give check.
    KING_EXPOSURE: 1,
    KING_ZONE_ATTACK: 5,
    /// By the number of attacks on the squares round their king, while we have a queen.
    KING_PRESSURE: 12,
    SAFE_CHECK: 5,
    /// Threats by a pawn, by a minor piece, by a rook, on a loose man, and by a pawn's step; first for the mover.
    THREAT: 2 * 5,
    /// Against a bare king: its distance from ours, and from the nearest corner.
    MATING: 2,
    /// What a man is worth more on a board with areas, and inside one.
    MATERIAL_WITH_AREAS: 5,
    IN_AREA: 5,
    BISHOP_PAIR_WITH_AREAS: 1,
    BISHOP_CAN_CHANGE_COLOUR: 1,
    PAWN_CAN_PASS_BLOCKER: 1,
    PAWN_CAN_RETREAT: 1,
    WEAK_PAWN_CAN_CHANGE_FILE: 1,
    /// A passed pawn that an enemy pawn can get in the way of, and a pawn that one step makes passed.
    PASSER_CAN_BE_STOPPED: 8,
    PAWN_CAN_BECOME_PASSED: 8,
    SHELTER_CAN_BE_MENDED: 1,
    THREAT_BY_AREA_STEP: 1,
}
