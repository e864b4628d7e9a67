//! The men of an ending.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::board::{Color, Piece};

/// The most men that a table can have.
pub const MOST_MEN: usize = 5;

pub type Man = (Color, Piece);

/// The men of an ending, such as `KRPvKR`. It is the same ending with the colours swapped.
///
/// ```
/// let material: slavina::tables::Material = "kr v kpr".parse()?;
/// assert_eq!((material.to_string(), material.men()), ("KRPvKR".into(), 5));
/// # Ok::<(), slavina::tables::MaterialError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// Four bits for each man, which are its code plus one, in the order of the codes. White is the stronger side.
pub struct Material(u32);

/// Why the name of an ending was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the men of both sides with a v between, such as KRPvKR, and {MOST_MEN} men at most")]
pub struct MaterialError;

/// Pawns come first. The lowest bit is the colour.
#[inline(always)]
pub fn code((side, piece): Man) -> u16 {
    2 * piece as u16 + side as u16
}

/// How much a man counts in telling which side is the stronger: first the number of men, and then their kinds.
#[inline(always)]
pub fn weight((side, piece): Man) -> i32 {
    let weight = (1 << 20) + (1 << (3 * piece as u32));
    if side == Color::White { weight } else { -weight }
}

impl Material {
    /// The most men that a table can have.
    pub const MOST_MEN: usize = MOST_MEN;

    /// Of the codes of the men, in their order.
    #[inline(always)]
    pub(super) fn of_codes(codes: impl DoubleEndedIterator<Item = u16>) -> Material {
        Material(codes.rev().fold(0, |packed, code| packed << 4 | u32::from(code + 1)))
    }

    /// Nothing if a side has no man, or if they are too many.
    pub(super) fn of(men: impl Iterator<Item = Man>) -> Option<Material> {
        let men: Vec<Man> = men.collect();
        let is_swapped = men.iter().copied().map(weight).sum::<i32>() < 0;
        let mut codes: Vec<u16> = men.iter().map(|&man| code(man) ^ u16::from(is_swapped)).collect();
        codes.sort_unstable();
        let has_both = Color::ALL.iter().all(|side| men.iter().any(|(own, _)| own == side));
        (has_both && men.len() <= MOST_MEN).then(|| Material::of_codes(codes.into_iter()))
    }

    /// The number of men.
    pub fn men(self) -> usize {
        self.list().len()
    }

    /// The men in the order of a table's index.
    pub(super) fn list(self) -> ArrayVec<Man, MOST_MEN> {
        let codes = (0..MOST_MEN).map_while(|place| (self.0 as usize >> (4 * place) & 15).checked_sub(1));
        codes.map(|code| (Color::index(code % 2), Piece::index(code / 2))).collect()
    }

    pub(super) fn count(self, wanted: Man) -> usize {
        self.list().into_iter().filter(|&man| man == wanted).count()
    }

    pub(super) fn pawns(self) -> usize {
        Color::ALL.into_iter().map(|side| self.count((side, Piece::Pawn))).sum()
    }

    /// An ending comes after all that it can turn into.
    pub(super) fn order(self) -> impl Ord {
        (self.men(), self.pawns(), self.0)
    }

    /// The endings that one move can turn this into, if any man could be taken and a pawn could become any piece.
    pub(super) fn successors(self) -> Vec<Material> {
        let men = self.list();
        let mut promoted = vec![men.clone()];
        for place in 0..self.pawns() {
            for &piece in &Piece::ALL[1..] {
                let mut changed = men.clone();
                changed[place].1 = piece;
                promoted.push(changed);
            }
        }
        let without = |men: &[Man], taken| Material::of((0..men.len()).filter(|&it| it != taken).map(|it| men[it]));
        let all = promoted.iter().flat_map(|men| (0..=men.len()).filter_map(move |taken| without(men, taken)));
        all.filter(|&material| material != self).collect()
    }

    /// Every set of two men up to so many, in which both sides have one.
    pub(super) fn up_to(most: usize) -> Vec<Material> {
        let kinds = || Color::ALL.into_iter().flat_map(|side| Piece::ALL.map(|piece| (side, piece)));
        let mut sets: Vec<Vec<Man>> = vec![Vec::new()];
        let mut all = Vec::new();
        for _ in 0..most.min(MOST_MEN) {
            let with_one_more = |men: &Vec<Man>| {
                let later = kinds().filter(|&man| men.last().is_none_or(|&last| code(last) <= code(man)));
                later.map(|man| [&men[..], &[man]].concat()).collect::<Vec<_>>()
            };
            sets = sets.iter().flat_map(with_one_more).collect();
            all.extend(sets.iter().filter_map(|men| Material::of(men.iter().copied())));
        }
        all.sort_by_key(|material| material.order());
        all.dedup();
        all
    }
}

impl FromStr for Material {
    type Err = MaterialError;

    fn from_str(name: &str) -> Result<Material, MaterialError> {
        let name = name.to_lowercase().replace(char::is_whitespace, "");
        let (white, black) = name.split_once('v').ok_or(MaterialError)?;
        let read = |side, letters: &str| -> Option<Vec<Man>> {
            letters.chars().map(|letter| Some((side, letter.try_into().ok()?))).collect()
        };
        let men = read(Color::White, white).zip(read(Color::Black, black));
        men.and_then(|(white, black)| Material::of(white.into_iter().chain(black))).ok_or(MaterialError)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = |side| {
            let men = self.list().into_iter().rev().filter(|&(own, _)| own == side);
            men.map(|(_, piece)| char::from(piece).to_ascii_uppercase()).collect::<String>()
        };
        f.pad(&format!("{}v{}", letters(Color::White), letters(Color::Black)))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
