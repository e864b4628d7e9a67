//! The many ways to write one move: `Nf6`, `Ng1h3`, `d4-d3`, `Q:h7`, `P: c2 -> c4`, `f8(Q)`, `♘f3`, `0-0`.

use std::fmt;
use std::str::FromStr;

use crate::board::{File, Piece, Rank, Square};
use crate::files::UNDECODED;

const DASHES: [char; 6] = ['-', '\u{2010}', '\u{2011}', '–', '—', '−'];
const CAPTURES: [char; 4] = ['x', ':', '×', 'X'];
const ARROWS: [&str; 3] = ["-->", "->", "→"];
/// What may follow a move and says nothing of which it is.
const ENDINGS: [&str; 14] = ["+", "#", "X", "x", "†", "‡", "≠", ":", "×", "e.p.", "e.p", "ep", "ch", "mate"];

/// The language of the men's letters. Figurines and `P` for a pawn are understood in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// K, Q, R, B and N.
    English,
    /// R, D, T, A and C, as in Spanish too.
    Italian,
    /// K, D, T, L and S.
    German,
    /// R, D, T, F and C.
    French,
}

impl Letters {
    pub(crate) const ALL: [Letters; 4] = [Letters::English, Letters::Italian, Letters::German, Letters::French];

    /// In the order of [`Piece::ALL`].
    fn letters(self) -> [char; Piece::NUM] {
        match self {
            Letters::English => ['P', 'N', 'B', 'R', 'Q', 'K'],
            Letters::Italian => ['P', 'C', 'A', 'T', 'D', 'R'],
            Letters::German => ['P', 'S', 'L', 'T', 'D', 'K'],
            Letters::French => ['P', 'C', 'F', 'T', 'D', 'R'],
        }
    }

    fn index(self, capital: char) -> Option<usize> {
        self.letters().iter().position(|&letter| letter == capital)
    }

    /// A small letter is that of a move in coordinates, and so English if it can be.
    pub(crate) fn piece(self, letter: char) -> Option<Piece> {
        let index = match letter {
            'A'..='Z' => self.index(letter),
            'a'..='z' => [Letters::English, self].iter().find_map(|it| it.index(letter.to_ascii_uppercase())),
            // Unicode has each side's men from the king down to the pawn.
            '♔'..='♟' => Some('♟' as usize - letter as usize),
            _ => None,
        };
        index.map(|index| Piece::ALL[index % Piece::NUM])
    }

    /// A move that is written in these letters, in English.
    pub fn in_english(self, text: &str) -> String {
        text.chars().map(|c| self.index(c).map_or(c, |index| Letters::English.letters()[index])).collect()
    }

    /// A move that is written in English, in these letters.
    pub fn spell(self, english: &str) -> String {
        english.chars().map(|c| Letters::English.index(c).map_or(c, |index| self.letters()[index])).collect()
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Letters {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Letters, Self::Err> {
        match &*name.to_lowercase() {
            "english" | "en" => Ok(Letters::English),
            "italian" | "it" | "spanish" | "es" => Ok(Letters::Italian),
            "german" | "de" => Ok(Letters::German),
            "french" | "fr" => Ok(Letters::French),
            _ => Err("the languages are english, italian, german, french and spanish, or en, it, de, fr and es"),
        }
    }
}

/// What a written move says of the move that it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// The king goes to this file.
    Castling(File),
    Step(Step),
}

/// A move of one man. Its letters mean something only in some [`Letters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub man: Option<char>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<char>,
}

impl Pattern {
    /// The move that is the whole of `text`.
    pub fn read(text: &str) -> Option<Pattern> {
        Pattern::scan(text).and_then(|(pattern, rest)| rest.chars().all(|c| "!?".contains(c)).then_some(pattern))
    }

    /// The move that `text` begins with, and what follows it.
    pub fn scan(text: &str) -> Option<(Pattern, &str)> {
        let step = || Step::scan(text).map(|(step, rest)| (Pattern::Step(step), rest));
        let (pattern, rest) = castling(text).or_else(step)?;
        finished(pattern, rest)
    }

    /// A further move of the same man, as the `-d6` in `d4-d5-d6`, and what follows it.
    pub fn scan_onward(self, mut text: &str) -> Option<(Pattern, &str)> {
        let Pattern::Step(Step { to: from, .. }) = self else { return None };
        text = text.strip_prefix(is_joint)?;
        let to = square(&mut text)?;
        let step =
            Step { man: None, file: Some(from.file()), rank: Some(from.rank()), to, promotion: promotion(&mut text) };
        finished(Pattern::Step(step), text)
    }

    /// Whether each of its letters names a man.
    pub fn is_in(self, letters: Letters) -> bool {
        let Pattern::Step(step) = self else { return true };
        step.man.into_iter().chain(step.promotion).all(|letter| letters.piece(letter).is_some())
    }
}

impl Step {
    fn scan(mut rest: &str) -> Option<(Step, &str)> {
        let mut man = take(&mut rest, |c| ((!c.is_ascii_lowercase() || "nrqk".contains(c)) && is_man(c)).then_some(c));
        if man.is_some_and(|letter| !letter.is_ascii()) {
            rest = rest.trim_start_matches(['\u{fe0e}', '\u{fe0f}']).trim_start();
        }
        if man.is_some() {
            rest = rest.trim_start().strip_prefix(is_joint).map_or(rest, str::trim_start);
        } else if let Some(after) = rest.strip_prefix(CAPTURES) {
            man = Some('P');
            rest = after;
        }
        let file = take(&mut rest, |c| c.try_into().ok());
        let rank = take(&mut rest, |c| c.try_into().ok());
        // Before a whole square has been named, a byte that does not decode can only be a sign of capture.
        let mut after = rest.strip_prefix(UNDECODED).filter(|_| file.and(rank).is_none()).unwrap_or(after_joint(rest));
        let (file, rank, to) = match square(&mut after).filter(|_| man.is_some() || file.is_some()) {
            Some(to) => {
                rest = after;
                (file, rank, to)
            }
            None => (None, None, Square::new(file?, rank?)),
        };
        Some((Step { man, file, rank, to, promotion: promotion(&mut rest) }, rest))
    }
}

fn is_man(letter: char) -> bool {
    Letters::ALL.iter().any(|letters| letters.piece(letter).is_some())
}

pub fn is_dash(c: char) -> bool {
    DASHES.contains(&c)
}

fn is_joint(c: char) -> bool {
    is_dash(c) || CAPTURES.contains(&c)
}

/// Skips what stands between two squares. A sign with a space on one side only belongs to another move.
fn after_joint(text: &str) -> &str {
    let spaced = text.trim_start();
    if let Some(rest) = ARROWS.iter().find_map(|arrow| spaced.strip_prefix(arrow)) {
        return rest.trim_start();
    }
    match spaced.strip_prefix(is_joint) {
        Some(rest) if spaced.len() == text.len() => rest,
        Some(rest) if rest.starts_with(char::is_whitespace) => rest.trim_start(),
        _ => text,
    }
}

fn take<T>(text: &mut &str, read: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut letters = text.chars();
    let value = read(letters.next()?)?;
    *text = letters.as_str();
    Some(value)
}

fn square(text: &mut &str) -> Option<Square> {
    Some(Square::new(take(text, |c| c.try_into().ok())?, take(text, |c| c.try_into().ok())?))
}

/// `=Q`, `(Q)`, `/Q` or just `Q`, unless that letter begins the next move or a word.
fn promotion(text: &mut &str) -> Option<char> {
    let spaced = text.trim_start();
    let (mut rest, is_bracketed) = match spaced.as_bytes().first()? {
        b'(' => (spaced[1..].trim_start_matches('='), true),
        b'=' => (spaced[1..].trim_start(), false),
        _ => (text.strip_prefix('/').unwrap_or(text), false),
    };
    let letter = take(&mut rest, |c| is_man(c).then_some(c))?;
    rest = rest.trim_start_matches(['\u{fe0e}', '\u{fe0f}']);
    if is_bracketed {
        rest = rest.strip_prefix(')')?;
    } else if runs_on(rest) || text.starts_with('/') && rest.trim_start().starts_with(is_joint) {
        return None;
    }
    *text = rest;
    Some(letter)
}

/// Whether a word goes on here, with anything but a sign such as the `X` for mate.
fn runs_on(text: &str) -> bool {
    let ends = |rest: &str| !rest.starts_with(char::is_alphanumeric);
    !ends(text) && !ENDINGS.iter().any(|ending| text.strip_prefix(ending).is_some_and(ends))
}

fn castling(text: &str) -> Option<(Pattern, &str)> {
    const RING: [char; 3] = ['O', '0', 'o'];
    let ring = |text| str::strip_prefix(str::strip_prefix(text, is_dash).unwrap_or(text), RING);
    let short = ring(text.strip_prefix(RING)?)?;
    Some(ring(short).map_or((Pattern::Castling(File::G), short), |long| (Pattern::Castling(File::C), long)))
}

/// Skips the signs of check and the like. A move must not run on into a word.
fn finished(pattern: Pattern, mut rest: &str) -> Option<(Pattern, &str)> {
    let goes_on = |rest: &str| rest.strip_prefix(is_joint).is_some_and(|mut rest| square(&mut rest).is_some());
    while !rest.is_empty() && !rest.starts_with(' ') && !goes_on(rest) {
        match ENDINGS.iter().find_map(|ending| rest.strip_prefix(ending)) {
            Some(after) => rest = after,
            None if rest.starts_with(char::is_alphanumeric) => return None,
            None => break,
        }
    }
    Some((pattern, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_one_move_read_alike() {
        for forms in [
            &["Q:h7", "Qxh7", "Q×h7", "Qh7", "Qh7:", "Q x h7", "Qxh7+", "Qh7++", "Qh7#!?", "Qh7mate", "Qxh7X"][..],
            &["d4d3", "d4-d3", "d4–d3", "d4 - d3", "d4->d3", "d4 → d3", "d4xd3"],
            &["Pc2c4", "P: c2 -> c4", "P:c2-c4"],
            &["f8=Q", "f8(Q)", "f8Q", "f8/Q", "f8 = Q", "f8 (Q)", "f8(=Q)", "f8Q+", "f8=QX"],
            &["exd6", "e:d6", "ed6", "exd6e.p.", "ed6ep"],
            &["O-O", "0-0", "o-o+", "OO"],
            &["O-O-O", "0–0–0"],
            &["♘f3", "♘ f3", "♘\u{fe0e}f3"],
        ] {
            assert!(Pattern::read(forms[0]).is_some());
            for form in forms {
                assert_eq!(Pattern::read(form), Pattern::read(forms[0]), "{form}");
            }
        }
    }

    #[test]
    fn a_move_ends_where_the_next_thing_begins() {
        for (text, rest) in [
            ("f8/Q:h7", "/Q:h7"),
            ("c5/c4", "/c4"),
            ("Bc5: f2", " f2"),
            ("e4 -- e5", " -- e5"),
            ("e4 (d4)", " (d4)"),
            ("Nh3 = draw", " = draw"),
            ("c5xd5-d6", "-d6"),
        ] {
            assert_eq!(Pattern::scan(text).unwrap().1, rest);
        }
        for word in ["e4xx5", "e9", "Nf", "3e4", "draw", "a4paper", "0-1", "Zf3", "é2"] {
            assert_eq!(Pattern::read(word), None, "{word}");
        }
    }
}
