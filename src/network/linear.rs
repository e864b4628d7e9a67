//! An evaluation that is a weighted sum of terms. Each term has a weight for the opening and one for the ending.

use std::fmt::Write;
use std::ops::Range;

use super::evaluator::{Evaluator, GREATEST_ESTIMATE};
use crate::board::{Piece, Square, mix};
use crate::rules::Position;

/// The phase of a full board. That of a bare one is zero.
pub const OPENING: i32 = 24;
/// A power of two, so that an index needs no check.
pub const MOST_TERMS: usize = 512;

/// Few enough to stay in the processor's cache.
const STRUCTURES: usize = 512;

const HEADER: &str = "slavina terms 1";

/// Declares groups of terms as `NAME: size`. Each name becomes the index of its group's first term.
macro_rules! groups {
    ($($(#[$doc:meta])* $name:ident: $size:expr,)*) => {
        pub(super) const GROUPS: &[(&str, usize)] = &[$((stringify!($name), $size)),*];
        groups!(@number 0; $($(#[$doc])* $name: $size,)*);
    };
    (@number $first:expr; $(#[$doc:meta])* $name:ident: $size:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub(super) const $name: usize = $first;
        groups!(@number $name + $size; $($rest)*);
    };
    (@number $end:expr;) => {
        const _: () = assert!($crate::network::linear::MOST_TERMS.checked_sub($end).is_some());
    };
}
pub(crate) use groups;

/// Takes the terms of a position: to sum them, or to fit their weights.
pub trait Tally {
    fn add(&mut self, term: usize, count: u32);

    /// Goes over to the other side's view: what has been added so far changes its sign.
    fn change_sides(&mut self);
}

/// What is counted in one family of games.
pub trait Terms: Clone + Sync {
    /// What is worked out from the pawns alone.
    type Structure: Copy + Default + Sync;

    /// The name and size of each group. The first is the material.
    const GROUPS: &'static [(&'static str, usize)];

    /// The other terms seldom move a score further than this from that of the material.
    const MARGIN: i32;

    /// The weights that were fitted to these terms.
    fn fitted() -> &'static TermWeights;

    /// Counts the men for the side to move, and returns the phase.
    fn count_material(&self, position: &Position, tally: &mut impl Tally) -> i32;

    /// Counts the terms that depend only on the pawns and the side to move, into a tally of their own.
    fn count_structure(&self, position: &Position, tally: &mut impl Tally) -> Self::Structure;

    /// Counts the other terms, into a third tally.
    fn count_rest(&self, position: &Position, structure: &Self::Structure, tally: &mut impl Tally);

    /// What is left of a score in an ending that the leader cannot expect to win.
    #[inline(always)]
    fn damped(&self, _position: &Position, score: i32) -> i32 {
        score
    }
}

/// The place of a man in a group of 6 × 32 terms. The two wings share theirs.
#[inline(always)]
pub fn place(piece: Piece, square: Square) -> usize {
    const FOLDED: [u8; Square::NUM] = {
        let (mut folded, mut square) = ([0; Square::NUM], 0);
        while square < Square::NUM {
            folded[square] = (square / 8 * 4) as u8 + [0, 1, 2, 3, 3, 2, 1, 0][square % 8];
            square += 1;
        }
        folded
    };
    32 * piece as usize + usize::from(FOLDED[square as usize])
}

/// Counts each side's men of the kinds `pieces`, in the group that starts at `first`.
#[inline(always)]
pub fn count_men(position: &Position, pieces: &[Piece], first: usize, tally: &mut impl Tally) {
    for men in [position.theirs(), position.ours()] {
        tally.change_sides();
        for &piece in pieces {
            tally.add(first + piece as usize, (men & position.board().pieces(piece)).len());
        }
    }
}

/// Both weights of each term in one number, so that one addition sums both.
#[derive(Debug, PartialEq)]
pub struct TermWeights([i64; MOST_TERMS]);

impl TermWeights {
    pub fn new(pairs: impl IntoIterator<Item = [i32; 2]>) -> TermWeights {
        let mut weights = [0; MOST_TERMS];
        for (weight, [opening, ending]) in weights.iter_mut().zip(pairs) {
            *weight = (i64::from(ending) << 32) + i64::from(opening);
        }
        TermWeights(weights)
    }

    /// Reads a line for each group: its name, then `opening/ending` for each term.
    pub fn read<T: Terms>(text: &str) -> Option<TermWeights> {
        let mut lines = text.strip_prefix(HEADER)?.lines().skip(1);
        let mut pairs = Vec::new();
        for &(name, size) in T::GROUPS {
            let (words, before) = (lines.next()?.strip_prefix(name)?.split_whitespace(), pairs.len());
            for word in words {
                let (opening, ending) = word.split_once('/')?;
                pairs.push([opening.parse().ok()?, ending.parse().ok()?]);
            }
            (pairs.len() == before + size).then_some(())?;
        }
        Some(TermWeights::new(pairs))
    }

    pub fn write<T: Terms>(&self) -> String {
        let (mut text, mut weights) = (format!("{HEADER}\n"), self.0.into_iter().map(unpack));
        for &(name, size) in T::GROUPS {
            text += name;
            for [opening, ending] in weights.by_ref().take(size) {
                let _ = write!(text, " {opening}/{ending}");
            }
            text += "\n";
        }
        text
    }
}

#[inline(always)]
fn unpack(both: i64) -> [i32; 2] {
    [both as i32, ((both + (1 << 31)) >> 32) as i32]
}

/// The evaluator that sums some terms by their fitted weights.
#[derive(Clone)]
pub struct Linear<T: Terms> {
    terms: T,
    weights: &'static TermWeights,
    /// Recent pawn structures, each with its key and its sum.
    structures: Vec<(u64, i64, T::Structure)>,
}

impl<T: Terms> Linear<T> {
    pub fn new(terms: T) -> Linear<T> {
        Linear { terms, weights: T::fitted(), structures: vec![Default::default(); STRUCTURES] }
    }
}

impl<T: Terms> Evaluator for Linear<T> {
    #[inline(always)]
    fn evaluate(&mut self, position: &Position, window: Range<i32>) -> i32 {
        sum(self, position, window).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
}

/// Counting squares is most of the work, so this is also compiled for processors that do that in one instruction.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2"))]
fn sum<T: Terms>(linear: &mut Linear<T>, position: &Position, window: Range<i32>) -> i32 {
    let Linear { terms, weights, structures } = linear;
    let (mut material, mut rest) = (Sum { weights, both: 0 }, Sum { weights, both: 0 });
    let phase = terms.count_material(position, &mut material);
    let blend = |both| {
        let [opening, ending] = unpack(both);
        (opening * phase + ending * (OPENING - phase)) / OPENING
    };
    // In an ending, one passed pawn can outweigh any margin.
    let rough = blend(material.both);
    if phase >= OPENING / 3 && (rough + T::MARGIN < window.start || rough - T::MARGIN >= window.end) {
        return rough;
    }
    let [ours, theirs] = [position.ours(), position.theirs()].map(|men| (men & position.board().pieces(Piece::Pawn)).0);
    let key = mix(ours ^ 0x6a09_e667_f3bc_c909, theirs ^ 0xbb67_ae85_84ca_a73b) ^ position.side() as u64;
    let known = &mut structures[key as usize % STRUCTURES];
    if known.0 != key {
        let mut sum = Sum { weights, both: 0 };
        let structure = terms.count_structure(position, &mut sum);
        *known = (key, sum.both, structure);
    }
    terms.count_rest(position, &known.2, &mut rest);
    terms.damped(position, blend(material.both + known.1 + rest.both))
}

struct Sum<'a> {
    weights: &'a TermWeights,
    both: i64,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: u32) {
        self.both += self.weights.0[term % MOST_TERMS] * i64::from(count);
    }

    #[inline(always)]
    fn change_sides(&mut self) {
        self.both = -self.both;
    }
}
