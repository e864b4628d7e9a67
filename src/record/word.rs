//! The words of a record.

use arrayvec::ArrayString;

use super::pgn::Note;
use crate::notation::pattern::Pattern;

#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Tag(String, String),
    /// `resumes` is the `...` of a number that is repeated after a note.
    Number {
        value: u32,
        resumes: bool,
    },
    /// A word where a move should be. `is_onward` is the `-d6` of `d4-d5-d6`.
    Move {
        text: Spelling,
        pattern: Option<Pattern>,
        is_onward: bool,
    },
    /// The same as `Number`, but it must be that of the move that is due.
    Due {
        value: u32,
        resumes: bool,
    },
    /// Bytes that do not decode, between two squares: a sign inside a move, or a space between two.
    Undecoded,
    /// XBoard's `--`, or a null move.
    Pass,
    Note(Note),
    /// A mark such as `N`. If it is one `letter`, that may instead belong to the square after it.
    LetterMark {
        mark: u8,
        letter: Option<char>,
    },
    /// Prose outside any brackets, to the end of its line.
    Remark(String),
    /// A line that begins with `#` or `%`. It is prose whatever it holds.
    Heading(String),
    /// The rest of a line after a semicolon, while the game is not known: as a comment, and as more words.
    Semicolon(String, Vec<Placed>),
    Result(&'static str),
    /// Something that spoils the game.
    Fault(String),
}

impl Word {
    pub fn is_note(&self) -> bool {
        matches!(self, Word::Note(_) | Word::LetterMark { .. })
    }
}

/// A move as it was written, for a message. A file has millions, so they are not on the heap.
type Spelling = ArrayString<24>;

pub fn spelling(text: &str) -> Spelling {
    Spelling::from(start_of(text, 24)).unwrap_or_default()
}

/// A word, and the line that it begins on.
pub type Placed = (u64, Word);

/// What a semicolon means inside a line. At its start it always begins a comment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Semicolons {
    /// It parts two moves, as in printed scores.
    #[default]
    Part,
    /// That if it clings to a move and more play follows, as in PGN of a progressive game. Else it begins a comment.
    MayPart,
    /// It begins a comment, as in PGN of any other game.
    Comment,
    /// One of the last two.
    Unknown,
}

/// What is known of the game that a line belongs to.
#[derive(Clone, Copy, Default)]
pub struct LineContext {
    pub has_tags: bool,
    pub is_past_tags: bool,
    pub semicolons: Semicolons,
    /// Whether the comment that is open is known to end on this line or a later one.
    pub is_comment_closed: bool,
}

/// The first so many bytes, or a few less.
pub fn start_of(text: &str, bytes: usize) -> &str {
    (0..=text.len().min(bytes)).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
