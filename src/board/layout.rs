//! The free areas of Guschess.

use std::fmt;
use std::str::FromStr;

use super::{BitBoard, Square};

/// The free areas of a Guschess board: rectangles of two or four squares, the same for both sides.
///
/// It is read from a name or from a list of areas, and prints as its name if it has one.
///
/// ```
/// let layout: slavina::Layout = "d4-e5 a4-a5 h4-h5".parse()?;
/// assert_eq!(layout.to_string(), "a4-a5 d4-e5 h4-h5");
/// assert!("d3-e4".parse::<slavina::Layout>().is_err());
/// # Ok::<(), slavina::LayoutError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Layout {
    /// For each square, the other squares of its area.
    steps: [BitBoard; Square::NUM],
    covered: BitBoard,
}

/// Why a layout was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum LayoutError {
    #[error("{0:?} is neither an area such as a2-b3 nor one of the layouts {names}", names = Layout::names().join(", "))]
    NotAnArea(String),
    #[error("{area} is {files}x{ranks} squares, but an area is 1x2, 2x1 or 2x2")]
    Misshapen { area: String, files: u32, ranks: u32 },
    #[error("{0} overlaps {1}")]
    Overlap(String, String),
    #[error(
        "the layout is not the same for both sides: mirrored top to bottom it lacks {mirrored}, \
         and turned half a circle it lacks {turned}"
    )]
    Lopsided { mirrored: String, turned: String },
}

const NAMED: [(&str, &str); 5] = [
    ("classic", "a2-b3 d2-e3 g2-h3 a6-b7 d6-e7 g6-h7 a4-a5 d4-d5 e4-e5 h4-h5 b4-c4 b5-c5 f4-g4 f5-g5"),
    ("centre", "c3-d4 e3-f4 c5-d6 e5-f6"),
    ("wings", "a2-b3 g2-h3 a4-b5 g4-h5 a6-b7 g6-h7"),
    ("pinwheel", "b2-c3 f3-g4 d4-e5 b5-c6 f6-g7"),
    ("none", ""),
];

impl Layout {
    /// The board of chess.
    pub(crate) const EMPTY: Layout = Layout { steps: [BitBoard::EMPTY; Square::NUM], covered: BitBoard::EMPTY };

    /// The names of the layouts that have one.
    pub fn names() -> Vec<&'static str> {
        NAMED.map(|(name, _)| name).into()
    }

    /// Each area by two corners, such as `a2-b3`.
    pub fn rectangles(&self) -> Vec<String> {
        self.areas().map(write_area).collect()
    }

    /// The other squares of the area that `square` lies in.
    #[inline(always)]
    pub(crate) fn steps(&self, square: Square) -> BitBoard {
        self.steps[square as usize]
    }

    /// The squares of the area that a square lies in. An ordinary square is alone.
    ///
    /// ```
    /// use slavina::{Layout, Square};
    ///
    /// assert_eq!(Layout::default().area_of(Square::D4).collect::<Vec<_>>(), [Square::D4, Square::D5]);
    /// assert_eq!(Layout::default().area_of(Square::A1).count(), 1);
    /// ```
    pub fn area_of(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        (self.steps(square) | square.bitboard()).into_iter()
    }

    /// The squares that lie in an area.
    #[inline(always)]
    pub(crate) fn covered(&self) -> BitBoard {
        self.covered
    }

    /// Each area once, by its lower left square.
    pub(crate) fn areas(&self) -> impl Iterator<Item = BitBoard> {
        let area = |square: Square| self.steps(square) | square.bitboard();
        self.covered.iter().filter(move |&square| area(square).next_square() == Some(square)).map(area)
    }

    /// A layout with any number of areas.
    pub(crate) fn random(rng: &mut fastrand::Rng) -> Layout {
        let mut layout = Layout::EMPTY;
        let is_turned = rng.bool();
        for _ in 0..rng.usize(2..24) {
            let corner = Square::index(rng.usize(..Square::NUM));
            let shape = rng.i8(1..4);
            let Some(opposite) = corner.try_offset(shape & 1, shape >> 1) else { continue };
            let area = rectangle(corner, opposite);
            let image = if is_turned { area.flip_ranks().flip_files() } else { area.flip_ranks() };
            let mut bigger = layout.clone();
            if bigger.add(area).is_ok() && (image == area || bigger.add(image).is_ok()) {
                layout = bigger;
            }
        }
        layout
    }

    fn add(&mut self, area: BitBoard) -> Result<(), LayoutError> {
        if let Some(old) = self.areas().find(|old| !old.is_disjoint(area)) {
            return Err(LayoutError::Overlap(write_area(area), write_area(old)));
        }
        self.covered |= area;
        area.iter().for_each(|square| self.steps[square as usize] = area ^ square.bitboard());
        Ok(())
    }

    fn check_symmetry(&self) -> Result<(), LayoutError> {
        let lacks = |image: fn(BitBoard) -> BitBoard| {
            self.areas().map(image).find(|&image| self.areas().all(|area| area != image)).map(write_area)
        };
        match (lacks(BitBoard::flip_ranks), lacks(|area| area.flip_ranks().flip_files())) {
            (Some(mirrored), Some(turned)) => Err(LayoutError::Lopsided { mirrored, turned }),
            _ => Ok(()),
        }
    }
}

/// The inventor's layout, `classic`.
impl Default for Layout {
    fn default() -> Layout {
        NAMED[0].1.parse().expect("a test reads every named layout")
    }
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Layout, LayoutError> {
        let text = text.trim().to_lowercase().replace(['\u{2010}', '\u{2011}', '\u{2013}', '\u{2014}'], "-");
        let list = NAMED.iter().find(|(name, _)| *name == text).map_or(&*text, |(_, list)| list);
        let mut layout = Layout::EMPTY;
        for word in list.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty()) {
            layout.add(read_area(word)?)?;
        }
        layout.check_symmetry()?;
        Ok(layout)
    }
}

/// Reads two opposite corners, in either order.
fn read_area(text: &str) -> Result<BitBoard, LayoutError> {
    let corners = text.split_once('-').and_then(|(a, b)| Some((a.parse::<Square>().ok()?, b.parse::<Square>().ok()?)));
    let (a, b) = corners.ok_or_else(|| LayoutError::NotAnArea(text.into()))?;
    let files = (a.file() as u32).abs_diff(b.file() as u32) + 1;
    let ranks = (a.rank() as u32).abs_diff(b.rank() as u32) + 1;
    if files.max(ranks) != 2 {
        return Err(LayoutError::Misshapen { area: text.into(), files, ranks });
    }
    Ok(rectangle(a, b))
}

/// Two neighbours, and the other corners if they are diagonal.
fn rectangle(a: Square, b: Square) -> BitBoard {
    (a.file().bitboard() | b.file().bitboard()) & (a.rank().bitboard() | b.rank().bitboard())
}

fn write_area(area: BitBoard) -> String {
    format!("{}-{}", Square::index(area.0.trailing_zeros() as usize), Square::index(area.0.ilog2() as usize))
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|(_, list)| list.parse().as_ref() == Ok(self)) {
            Some((name, _)) => f.write_str(name),
            None => f.write_str(&self.rectangles().join(" ")),
        }
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_layout_reads_and_prints_as_its_name() {
        for (name, list) in NAMED {
            assert_eq!(list.parse::<Layout>().unwrap().to_string(), name);
            assert_eq!(name.to_uppercase().parse::<Layout>(), list.parse());
        }
    }

    #[test]
    fn the_classic_board_has_38_squares() {
        let classic = Layout::default();
        assert_eq!(((!classic.covered()).len(), classic.areas().count()), (24, 14));
    }

    #[test]
    fn a_random_layout_is_one_that_the_rules_allow() {
        for layout in (0..200).map(|seed| Layout::random(&mut fastrand::Rng::with_seed(seed))) {
            assert_eq!(layout.to_string().parse(), Ok(layout));
        }
    }

    #[test]
    fn areas_are_read_as_people_type_them() {
        assert_eq!(" B2-A3,\u{a0}a7\u{2013}b6;\r".parse::<Layout>().unwrap().to_string(), "a2-b3 a6-b7");
    }

    #[test]
    fn a_bad_layout_is_refused_with_the_reason() {
        for (typed, message) in [
            ("a2-b3 b3-c3", "b3-c3 overlaps a2-b3"),
            ("d4-e5 d4-e5", "d4-e5 overlaps d4-e5"),
            ("a2-c3", "a2-c3 is 3x2 squares"),
            ("a4-a4", "a4-a4 is 1x1 squares"),
            ("a2-b3", "mirrored top to bottom it lacks a6-b7, and turned half a circle it lacks g6-h7"),
            ("a2-b3 a6-b6 a7-b7", "not the same for both sides"),
            ("a2-b9", "\"a2-b9\" is neither an area"),
            ("clasic", "one of the layouts classic, centre"),
        ] {
            let error = typed.parse::<Layout>().unwrap_err().to_string();
            assert!(error.contains(message), "{typed}: {error}");
        }
    }
}
