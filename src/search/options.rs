//! The options of every search, by the names that both protocols use.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::board::{Layout, LayoutError};
use crate::cache::obtainable;
use crate::notation::MAX_SERIES;

/// How UCI writes an empty text.
const NO_PATH: &str = "<empty>";

/// The engine's settings.
///
/// ```
/// let mut options = slavina::Options::default();
/// options.threads = 2;
/// options.set("Hash", "64")?;
/// assert_eq!(options.hash, 64);
/// # Ok::<(), slavina::OptionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// `Threads`: the search threads.
    pub threads: u32,
    /// `Hash`: the megabytes for all the search's tables together.
    pub hash: u32,
    /// `MultiPV`: the lines to report.
    pub multipv: u32,
    /// `Series`: the series number of a position set up in XBoard, or 0 to have one assumed.
    pub series: u32,
    /// `Skill`: 20 is full strength, and each level below it halves the search. Below 10, some turns are random.
    pub skill: u32,
    /// `OwnBook`: whether the built-in opening book may be used.
    pub own_book: bool,
    /// `Resign`: whether to resign a game that is proven lost.
    pub resign: bool,
    /// `WholeTurn`: whether a protocol sends whole turns, and no passes.
    pub whole_turn: bool,
    /// `Areas`: the layout on which a protocol starts a game of Guschess. A search takes the layout of its game.
    pub areas: Layout,
    /// `SeeAreas`: if off, Guschess is searched as if it were chess, which shows what the areas are worth.
    pub see_areas: bool,
    /// `Move Overhead`: the milliseconds that a protocol sets aside for each move to reach the GUI.
    pub move_overhead: u32,
    /// `TablePath`: the folder of the [endgame tables](crate::tables).
    pub table_path: Option<PathBuf>,
    /// `EvalFile`: a network to use in place of the built-in one, in the games that it is for.
    pub eval_file: Option<PathBuf>,
    /// The seed of the search's random choices.
    pub seed: u64,
    /// The folder or file of the proofs that are used beside the opening book.
    pub(crate) store: Option<PathBuf>,
}

/// Why an option was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its documentation")]
pub enum OptionError {
    #[error("no such option")]
    Unknown,
    #[error("{name} takes a number from {min} to {max}")]
    Range { name: &'static str, min: u32, max: u32 },
    #[error("{0} takes 0 or 1")]
    Check(&'static str),
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// The value of an option, by the kind of control that a GUI shows for it.
pub enum OptionValue {
    /// A number, and the range that it must lie in.
    Spin(u32, RangeInclusive<u32>),
    Check(bool),
    Text(String),
}

enum Field<'a> {
    Spin(&'a mut u32, RangeInclusive<u32>),
    Check(&'a mut bool),
    Layout(&'a mut Layout),
    Path(&'a mut Option<PathBuf>),
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: 1,
            hash: 256,
            multipv: 1,
            series: 0,
            skill: Options::FULL_SKILL,
            own_book: true,
            resign: false,
            whole_turn: false,
            areas: Layout::default(),
            see_areas: true,
            move_overhead: 0,
            table_path: None,
            eval_file: None,
            seed: 0,
            store: None,
        }
    }
}

impl Options {
    /// The values that `threads` may have.
    pub const THREADS: RangeInclusive<u32> = 1..=256;
    /// The values that `hash` may have.
    pub const HASH: RangeInclusive<u32> = 1..=1 << 20;
    /// The values that `multipv` may have.
    pub const MULTIPV: RangeInclusive<u32> = 1..=64;
    /// The values that `skill` may have.
    pub const SKILL: RangeInclusive<u32> = 0..=Options::FULL_SKILL;
    const FULL_SKILL: u32 = 20;

    fn fields(&mut self) -> [(&'static str, Field<'_>); 13] {
        [
            ("Threads", Field::Spin(&mut self.threads, Options::THREADS)),
            ("Hash", Field::Spin(&mut self.hash, Options::HASH)),
            ("MultiPV", Field::Spin(&mut self.multipv, Options::MULTIPV)),
            ("Move Overhead", Field::Spin(&mut self.move_overhead, 0..=10_000)),
            ("Series", Field::Spin(&mut self.series, 0..=MAX_SERIES.into())),
            ("Skill", Field::Spin(&mut self.skill, Options::SKILL)),
            ("Areas", Field::Layout(&mut self.areas)),
            ("SeeAreas", Field::Check(&mut self.see_areas)),
            ("OwnBook", Field::Check(&mut self.own_book)),
            ("Resign", Field::Check(&mut self.resign)),
            ("WholeTurn", Field::Check(&mut self.whole_turn)),
            ("TablePath", Field::Path(&mut self.table_path)),
            ("EvalFile", Field::Path(&mut self.eval_file)),
        ]
    }

    /// Sets an option by its name, in any case. A bad value changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let field = self.fields().into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        match (field.ok_or(OptionError::Unknown)?, &*value.trim().to_ascii_lowercase()) {
            ((name, Field::Spin(field, range)), value) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                *field = number.ok_or(OptionError::Range { name, min: *range.start(), max: *range.end() })?;
            }
            ((_, Field::Check(field)), "1" | "true") => *field = true,
            ((_, Field::Check(field)), "0" | "false") => *field = false,
            ((name, Field::Check(_)), _) => return Err(OptionError::Check(name)),
            ((_, Field::Layout(field)), value) => *field = value.parse()?,
            ((_, Field::Path(field)), "" | NO_PATH) => *field = None,
            ((_, Field::Path(field)), _) => *field = Some(value.trim().into()),
        }
        Ok(())
    }

    /// The same, but a `Threads` or `Hash` outside its range is brought into it, and a note says so. GUIs send these
    /// to every engine alike.
    pub(crate) fn set_nearest(&mut self, name: &str, value: &str) -> Result<Option<String>, OptionError> {
        let number = value.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        match (self.set(name, value), number) {
            (Err(error @ OptionError::Range { name: name @ ("Threads" | "Hash"), min, max }), Some(number)) => {
                let nearest = (number as u32).clamp(min, max);
                self.set(name, &nearest.to_string()).map(|()| Some(format!("{error}, so it is set to {nearest}")))
            }
            (set, _) => set.map(|()| None),
        }
    }

    /// The name and the present value of every option, for a protocol to announce.
    pub(crate) fn describe(&self) -> Vec<(&'static str, OptionValue)> {
        let value = |field: Field| match field {
            Field::Spin(value, range) => OptionValue::Spin(*value, range),
            Field::Check(value) => OptionValue::Check(*value),
            Field::Layout(value) => OptionValue::Text(value.to_string()),
            Field::Path(value) => {
                OptionValue::Text(value.as_ref().map_or(NO_PATH.into(), |it| it.display().to_string()))
            }
        };
        self.clone().fields().into_iter().map(|(name, field)| (name, value(field))).collect()
    }

    /// `Hash` in bytes, as far as the system has them.
    pub fn memory(&self) -> usize {
        obtainable((self.hash as usize).saturating_mul(1 << 20))
    }

    /// Whether `Skill` holds the engine back.
    pub fn is_weakened(&self) -> bool {
        self.skill < Options::FULL_SKILL
    }
}

/// Where play should vary from one game to the next, the seed 0 stands for any.
pub fn seed_or_random(seed: u64) -> u64 {
    if seed == 0 { fastrand::u64(..) } else { seed }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_value_is_refused_with_the_good_ones() {
        let mut options = Options::default();
        assert_eq!(options.set("Threads", "0").unwrap_err().to_string(), "Threads takes a number from 1 to 256");
        assert_eq!(options.set("Resign", "2").unwrap_err().to_string(), "Resign takes 0 or 1");
        assert_eq!(options.set("Contempt", "1"), Err(OptionError::Unknown));
        assert_eq!(options, Options::default());
    }

    #[test]
    fn names_and_truth_values_are_read_in_any_case() {
        let mut options = Options::default();
        options.set("wholeturn", "TRUE").unwrap();
        options.set(" Hash ", " 16 ").unwrap();
        assert_eq!(options, Options { whole_turn: true, hash: 16, ..Options::default() });
    }
}
