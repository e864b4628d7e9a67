//! An evaluation that is a weighted sum of terms. Each term has a weight for the opening and one for the ending.

use std::fmt::Write;

use crate::rules::Position;
use crate::search::GREATEST_ESTIMATE;
use crate::vectorised::vectorised;

/// The phase of a full board. That of a bare one is zero.
pub const OPENING: i32 = 24;
/// A power of two, so that an index needs no check.
pub const MOST_TERMS: usize = 512;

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
        const _: () = assert!($crate::progressive_chess::linear::MOST_TERMS.checked_sub($end).is_some());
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
pub trait Terms {
    /// The name and size of each group. The first is the material.
    const GROUPS: &'static [(&'static str, usize)];

    /// The weights that were fitted to these terms.
    fn fitted() -> &'static TermWeights;

    /// Counts the terms for the side to move into an empty tally, and returns the phase.
    fn count(position: &Position, tally: &mut impl Tally) -> i32;
}

/// Both weights of each term in one number, so that one addition sums both.
#[derive(Debug, PartialEq)]
pub struct TermWeights([i64; MOST_TERMS]);

impl TermWeights {
    pub const HEADER: &str = "slavina terms 1";

    pub fn new(pairs: impl IntoIterator<Item = [i32; 2]>) -> TermWeights {
        let mut weights = [0; MOST_TERMS];
        for (weight, [opening, ending]) in weights.iter_mut().zip(pairs) {
            *weight = (i64::from(ending) << 32) + i64::from(opening);
        }
        TermWeights(weights)
    }

    /// The weight of each term in the opening, and that in the ending.
    pub fn pairs(&self) -> [[i32; 2]; MOST_TERMS] {
        self.0.map(unpack)
    }

    /// Reads a line for each group: its name, then `opening/ending` for each term.
    pub fn read<T: Terms>(text: &str) -> Option<TermWeights> {
        let mut lines = text.strip_prefix(TermWeights::HEADER)?.lines().skip(1);
        let mut pairs = Vec::new();
        for &(name, size) in T::GROUPS {
            let words = lines.next()?.strip_prefix(name)?.split_whitespace();
            let before = pairs.len();
            for word in words {
                let (opening, ending) = word.split_once('/')?;
                pairs.push([opening.parse::<i16>().ok()?, ending.parse().ok()?].map(i32::from));
            }
            (pairs.len() == before + size).then_some(())?;
        }
        Some(TermWeights::new(pairs))
    }

    pub fn write<T: Terms>(&self) -> String {
        let mut text = format!("{}\n", TermWeights::HEADER);
        let mut weights = self.pairs().into_iter();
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

vectorised! {
    /// How good a position is for the side to move, in about hundredths of a pawn.
    ///
    /// Counting squares is most of the work, so this is also compiled for processors that do that in one instruction.
    pub fn evaluate<T: Terms>(position: &Position) -> i32 {
        let mut sum = Sum { weights: T::fitted(), both: 0 };
        let phase = T::count(position, &mut sum);
        let [opening, ending] = unpack(sum.both);
        ((opening * phase + ending * (OPENING - phase)) / OPENING).clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE)
    }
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
