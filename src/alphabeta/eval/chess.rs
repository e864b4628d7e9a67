//! The terms of chess and Guschess. Each side is counted on the board as it sees it, so the code speaks of White.

use std::sync::LazyLock;

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use super::areas::Doors;
use super::pawns::{Pawns, ahead, beside};
use super::terms::{
    BISHOP_MOBILITY, BISHOP_PAIR, DEFENDED_PAWN, DOUBLED, GROUPS, ISOLATED, KING_EXPOSURE, KING_PRESSURE,
    KING_ZONE_ATTACK, KNIGHT_MOBILITY, MATERIAL, MATING, OUTPOST, PASSED, PASSED_AND_BLOCKED, PASSER_TO_OUR_KING,
    PASSER_TO_THEIR_KING, PAWNS_ON_BISHOPS_COLOUR, PHALANX, PLACE, QUEEN_MOBILITY, ROOK_MOBILITY, ROOK_ON_OPEN_FILE,
    SAFE_CHECK, SHELTER, TEMPO, THREAT,
};
use crate::board::Color::{Black, White};
use crate::board::{BitBoard, Board, Layout, Piece, Rank, Square, has_several, pawn_attacks};
use crate::network::linear::{OPENING, Tally, TermWeights, Terms, count_men, place};
use crate::rules::Position;

/// The terms of chess on one layout.
#[derive(Clone)]
pub struct ChessTerms {
    /// The layout as White and as Black sees it, unless it is empty.
    doors: Option<[Doors; 2]>,
}

/// The squares that one side attacks with each kind of man.
#[derive(Clone, Copy)]
struct Attacks([BitBoard; Piece::NUM]);

impl Attacks {
    #[inline(always)]
    fn by(&self, piece: Piece) -> BitBoard {
        self.0[piece as usize]
    }

    #[inline(always)]
    fn all(&self) -> BitBoard {
        self.0.into_iter().fold(BitBoard::EMPTY, |all, one| all | one)
    }
}

impl ChessTerms {
    pub fn new(layout: &Layout) -> ChessTerms {
        ChessTerms { doors: (!layout.covered().is_empty()).then(|| [Doors::of(layout), Doors::of(&layout.flipped())]) }
    }
}

impl Terms for ChessTerms {
    /// The waiter's, then the mover's.
    type Structure = [Pawns; 2];

    const GROUPS: &'static [(&'static str, usize)] = GROUPS;
    const MARGIN: i32 = 200;

    fn fitted() -> &'static TermWeights {
        static FITTED: LazyLock<TermWeights> = LazyLock::new(|| {
            TermWeights::read::<ChessTerms>(include_str!("../../../data/weights/chess.txt")).expect("a test reads them")
        });
        &FITTED
    }

    #[inline(always)]
    fn count_material(&self, position: &Position, tally: &mut impl Tally) -> i32 {
        let board = position.board();
        count_men(position, &Piece::ALL[..Piece::King as usize], MATERIAL, tally);
        let (minors, queens) = (board.pieces(Piece::Knight) | board.diagonal_sliders(), board.pieces(Piece::Queen));
        OPENING.min((minors.len() + 2 * board.straight_sliders().len() + queens.len()) as i32)
    }

    #[inline(always)]
    fn count_structure(&self, position: &Position, tally: &mut impl Tally) -> [Pawns; 2] {
        let mut structure = [Pawns::default(); 2];
        for (pawns, side) in structure.iter_mut().zip([!position.side(), position.side()]) {
            tally.change_sides();
            *pawns = count_pawns(&position.board().seen_by(side), tally);
        }
        structure
    }

    #[inline(always)]
    fn count_rest(&self, position: &Position, structure: &[Pawns; 2], tally: &mut impl Tally) {
        let sides = [!position.side(), position.side()];
        let boards = sides.map(|side| position.board().seen_by(side));
        let mut attacks = [Attacks([BitBoard::EMPTY; Piece::NUM]); 2];
        for (i, board) in boards.iter().enumerate() {
            tally.change_sides();
            let pawns = &structure[i];
            count_king(board, pawns, tally);
            attacks[i] = count_pieces(board, pawns, structure[1 - i].files, tally);
            if let Some(doors) = &self.doors {
                doors[sides[i] as usize].count(board, pawns, tally);
            }
        }
        for (i, board) in boards.iter().enumerate() {
            tally.change_sides();
            let defences = Attacks(attacks[1 - i].0.map(BitBoard::flip_ranks));
            count_threats(board, &attacks[i], &defences, THREAT + 5 * (1 - i), tally);
        }
        tally.add(TEMPO, 1);
    }

    /// Without pawns, it takes more than a minor piece's lead to win.
    #[inline(always)]
    fn damped(&self, position: &Position, score: i32) -> i32 {
        let (board, leader) = (position.board(), if score > 0 { position.side() } else { !position.side() });
        if !board.pawns(leader).is_empty() {
            return score;
        }
        let force = |men: BitBoard| {
            3 * (men & board.pieces(Piece::Knight)).len()
                + 3 * (men & board.diagonal_sliders()).len()
                + 5 * (men & board.straight_sliders()).len()
                + (men & board.pieces(Piece::Queen)).len()
        };
        let only_knights = board.men(leader).is_subset(board.pieces(Piece::King) | board.pieces(Piece::Knight));
        let (ours, theirs) = (force(board.men(leader)), force(board.men(!leader)));
        if ours <= theirs + 3 || only_knights && ours <= 6 { score / 8 } else { score }
    }
}

#[inline(always)]
fn count_pawns(board: &Board, tally: &mut impl Tally) -> Pawns {
    let (ours, pawns) = (board.pawns(White), Pawns::of(board));
    tally.add(DOUBLED, pawns.doubled.len());
    tally.add(ISOLATED, pawns.isolated.len());
    tally.add(DEFENDED_PAWN, (ours & pawn_attacks(ours, White)).len());
    for square in ours {
        tally.add(PLACE + place(Piece::Pawn, square), 1);
        tally.add(PHALANX + square.rank() as usize, beside(ours).has(square).into());
        tally.add(PASSED + square.rank() as usize, pawns.passed.has(square).into());
    }
    pawns
}

#[inline(always)]
fn count_king(board: &Board, pawns: &Pawns, tally: &mut impl Tally) {
    let (king, their_king) = (board.king(White), board.king(Black));
    for next in ahead(pawns.passed) {
        let rank = next.rank() as usize - 1;
        tally.add(PASSED_AND_BLOCKED + rank, board.occupied().has(next).into());
        tally.add(PASSER_TO_OUR_KING + distance(next, king), rank.saturating_sub(2) as u32);
        tally.add(PASSER_TO_THEIR_KING + distance(next, their_king), rank.saturating_sub(2) as u32);
    }
    tally.add(PLACE + place(Piece::King, king), 1);
    let row = king.bitboard() | beside(king.bitboard());
    tally.add(SHELTER, (board.pawns(White) & ahead(row)).len());
    tally.add(SHELTER + 1, (board.pawns(White) & ahead(ahead(row))).len());
    tally.add(SHELTER + 2, (row - pawns.files).len());
    if !has_several(board.men(Black)) {
        let from_edge = |line: u32| line.min(7 - line);
        tally.add(MATING, distance(king, their_king) as u32);
        tally.add(MATING + 1, from_edge(their_king.file() as u32) + from_edge(their_king.rank() as u32));
    }
}

#[inline(always)]
fn count_pieces(board: &Board, pawns: &Pawns, their_files: BitBoard, tally: &mut impl Tally) -> Attacks {
    let (ours, occupied) = (board.men(White), board.occupied());
    let of = |piece| ours & board.pieces(piece);
    let room = !(pawn_attacks(board.pawns(Black), Black) | board.pawns(White) | of(Piece::King));
    let zone = get_king_moves(board.king(Black));
    let mut attacks = Attacks([BitBoard::EMPTY; Piece::NUM]);
    attacks.0[Piece::Pawn as usize] = pawn_attacks(board.pawns(White), White);
    attacks.0[Piece::King as usize] = get_king_moves(board.king(White));

    let mut pressure = 0;
    // A loop over the kinds would not be unrolled, and each man would pay for a choice between them.
    macro_rules! count {
        ($piece:expr, $mobility:expr, $attacks:expr) => {
            for square in of($piece) {
                let attacked: BitBoard = $attacks(square);
                let zone_attacks = (attacked & zone).len();
                attacks.0[$piece as usize] |= attacked;
                pressure += zone_attacks;
                tally.add(PLACE + place($piece, square), 1);
                tally.add($mobility + (attacked & room).len() as usize, 1);
                tally.add(KING_ZONE_ATTACK + $piece as usize, zone_attacks);
            }
        };
    }
    count!(Piece::Knight, KNIGHT_MOBILITY, get_knight_moves);
    count!(Piece::Bishop, BISHOP_MOBILITY, |from| get_bishop_moves(from, occupied ^ of(Piece::Queen)));
    count!(Piece::Rook, ROOK_MOBILITY, |from| get_rook_moves(from, occupied ^ ours & board.straight_sliders()));
    count!(Piece::Queen, QUEEN_MOBILITY, |from| get_bishop_moves(from, occupied) | get_rook_moves(from, occupied));
    tally.add(KING_PRESSURE + pressure.min(11) as usize, (!of(Piece::Queen).is_empty()).into());

    tally.add(BISHOP_PAIR, has_several(of(Piece::Bishop)).into());
    for colour in [BitBoard::LIGHT_SQUARES, BitBoard::DARK_SQUARES] {
        tally.add(
            PAWNS_ON_BISHOPS_COLOUR,
            u32::from(!of(Piece::Bishop).is_disjoint(colour)) * (board.pawns(White) & colour).len(),
        );
    }
    tally.add(OUTPOST, (of(Piece::Knight) & pawns.outposts).len());
    tally.add(OUTPOST + 1, (of(Piece::Bishop) & pawns.outposts).len());
    let free_rooks = of(Piece::Rook) - pawns.files;
    tally.add(ROOK_ON_OPEN_FILE, (free_rooks - their_files).len());
    tally.add(ROOK_ON_OPEN_FILE + 1, (free_rooks & their_files).len());
    attacks
}

#[inline(always)]
fn count_threats(board: &Board, attacks: &Attacks, defences: &Attacks, threat: usize, tally: &mut impl Tally) {
    let (theirs, occupied, defended) = (board.men(Black), board.occupied(), defences.all());
    let pieces = theirs - board.pieces(Piece::Pawn);
    let (queens, majors) = (theirs & board.pieces(Piece::Queen), theirs & board.straight_sliders());
    tally.add(threat, (attacks.by(Piece::Pawn) & pieces).len());
    tally.add(threat + 1, ((attacks.by(Piece::Knight) | attacks.by(Piece::Bishop)) & majors).len());
    tally.add(threat + 2, (attacks.by(Piece::Rook) & queens).len());
    tally.add(threat + 3, ((attacks.all() & theirs) - defended).len());
    let steps = (ahead(board.pawns(White)) - occupied - Rank::Eighth.bitboard()) - defences.by(Piece::Pawn);
    tally.add(threat + 4, (pawn_attacks(steps, White) & pieces).len());

    let king = board.king(Black);
    let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let safe = !(defended | board.men(White));
    let checks = [
        (Piece::Knight, get_knight_moves(king)),
        (Piece::Bishop, diagonal),
        (Piece::Rook, straight),
        (Piece::Queen, diagonal | straight),
    ];
    for (piece, squares) in checks {
        tally.add(SAFE_CHECK + piece as usize, (!(attacks.by(piece) & squares).is_disjoint(safe)).into());
    }
    tally.add(KING_EXPOSURE, ((diagonal | straight) - theirs).len());
}

#[inline(always)]
fn distance(a: Square, b: Square) -> usize {
    static DISTANCES: [[u8; Square::NUM]; Square::NUM] = {
        let (mut distances, mut pair) = ([[0; Square::NUM]; Square::NUM], 0);
        while pair < Square::NUM * Square::NUM {
            let (a, b) = (pair / Square::NUM, pair % Square::NUM);
            let (files, ranks) = ((a % 8).abs_diff(b % 8), (a / 8).abs_diff(b / 8));
            distances[a][b] = if files > ranks { files } else { ranks } as u8;
            pair += 1;
        }
        distances
    };
    DISTANCES[a as usize][b as usize].into()
}
