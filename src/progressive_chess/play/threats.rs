//! What the mates that refuted turns have in common, so that the next turns to try can avoid it.

use crate::board::{BitBoard, Color, Move, Square};
use crate::rules::Position;

const KEPT: usize = 64;
/// What a turn loses for each doubling of the mates by men that it leaves on the board, and of those among them that
/// had the king on the same square.
const SAME_MEN: u32 = 20;
const SAME_KING: u32 = 15;

/// The mates of a king on one square by the same men.
#[derive(Clone)]
struct Threat {
    king: Square,
    /// Where those men stand before the series.
    men: BitBoard,
    mates: u32,
}

/// The mates that have followed the turns of one position.
#[derive(Clone, Default)]
pub struct Threats(Vec<Threat>);

impl Threats {
    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Threat>()
    }

    /// Adds a series that mates from `position`.
    pub fn add(&mut self, position: &Position, mate: &[Move]) {
        let king = position.board().king(!position.side());
        let men = mate.iter().map(|mv| mv.from()).collect::<BitBoard>() & position.ours();
        let has_room = self.0.len() < KEPT;
        match self.0.iter_mut().find(|threat| threat.king == king && threat.men == men) {
            Some(threat) => threat.mates += 1,
            None if has_room => self.0.push(Threat { king, men, mates: 1 }),
            None => {
                let rarest = self.0.iter_mut().min_by_key(|threat| threat.mates).expect("the list is full");
                *rarest = Threat { king, men, mates: rarest.mates + 1 };
            }
        }
    }

    /// What a turn of `side` loses for leaving the mating men on the board, and more if its king stands where it was
    /// mated.
    #[inline(always)]
    pub fn penalty(&self, position: &Position, side: Color) -> i32 {
        if self.0.is_empty() {
            return 0;
        }
        let king = position.board().king(side);
        let enemies = position.board().men(!side);
        let mut anywhere = 0;
        let mut here = 0;
        for threat in self.0.iter().filter(|threat| threat.men.is_subset(enemies)) {
            anywhere += threat.mates;
            here += if threat.king == king { threat.mates } else { 0 };
        }
        (SAME_KING * (1 + here).ilog2() + SAME_MEN * (1 + anywhere).ilog2()) as i32
    }
}
