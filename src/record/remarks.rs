//! Text that may hold moves of the game, or only speak of them: remarks, and what follows a semicolon.

use std::borrow::Cow;

use super::lexer::{Lexer, is_gap, scan_number};
use super::pgn::Note;
use super::score_sheet::ScoreSheet;
use super::word::{Placed, Semicolons, Word};
use crate::notation::pattern::{Pattern, Step};

/// A remark with a word that begins so speaks of moves that were not made.
const HYPOTHETICAL: [&str; 12] =
    ["resign", "view", "because", "threat", "better", "instead", "would", "could", "should", "if", "abbandon", "wegen"];
/// Each opening reads the rest of its line again.
const MOST_OPENED: usize = 100;

/// What is written like a move in some prose.
pub fn patterns(text: &str) -> impl Iterator<Item = Pattern> {
    text.split(|c| is_gap(c) || ".()".contains(c)).filter_map(Pattern::read)
}

/// Whether prose has moves in it, and not just the name of a square.
pub fn holds_moves(text: &str) -> bool {
    let is_square = |pattern| matches!(pattern, Pattern::Step(Step { man: None, file: None, promotion: None, .. }));
    patterns(text).enumerate().any(|(index, pattern)| index > 0 || !is_square(pattern)) || numbered_move(text).is_some()
}

/// Where the first move with a number before it begins.
pub fn numbered_move(text: &str) -> Option<usize> {
    let digits = text.char_indices().filter(|&(at, c)| c.is_ascii_digit() && (at == 0 || text[..at].ends_with(' ')));
    digits.map(|(at, _)| at).take(MOST_OPENED).find(|&at| Pattern::scan(scan_number(&text[at..]).1).is_some())
}

/// One way to take the words of a sheet.
pub struct Reading<'a> {
    pub sheet: Cow<'a, ScoreSheet>,
    /// Whether it takes moves out of remarks. Its faults are then not those of the record.
    pub plays_remarks: bool,
}

/// The ways to take a sheet in a progressive game or in another, the likeliest first.
pub fn readings(sheet: &ScoreSheet, is_progressive: bool) -> Vec<Reading<'_>> {
    let mut plain = Cow::Borrowed(sheet);
    if sheet.words.iter().any(|(_, word)| matches!(word, Word::Semicolon(..))) {
        plain = Cow::Owned(sheet.rewritten(|_, (line, word)| match word {
            Word::Semicolon(_, words) if is_progressive => Some(words.clone()),
            Word::Semicolon(comment, _) => Some(vec![(*line, Word::Note(Note::Comment(comment.clone())))]),
            _ => None,
        }));
    }
    let last_move = plain.words.iter().rposition(|(_, word)| matches!(word, Word::Move { .. }));
    let mut with_remarks = None;
    let mut opened = 0;
    let mut ends_game = true;
    if plain.words.iter().any(|(_, word)| matches!(word, Word::Remark(text) if numbered_move(text).is_some())) {
        let mut warnings = Vec::new();
        let mut sheet = plain.rewritten(|index, placed| {
            let words = open(placed, &mut opened).filter(|_| plain.result_place.is_none_or(|place| index < place))?;
            ends_game &= last_move < Some(index);
            warnings
                .push(format!("line {}: the moves in a remark are taken to be played; braces keep them out", placed.0));
            Some(words)
        });
        if !warnings.is_empty() {
            sheet.warnings.extend(warnings);
            with_remarks = Some(Reading { sheet: Cow::Owned(sheet), plays_remarks: true });
        }
    }
    let mut readings = vec![Reading { sheet: plain, plays_remarks: false }];
    if let Some(with_remarks) = with_remarks {
        // If the game goes on outside the remarks, and can do without them, they only speak of moves.
        readings.insert(usize::from(!ends_game), with_remarks);
    }
    readings
}

/// The words of a remark that goes on with numbered moves.
fn open((line, word): &Placed, opened: &mut usize) -> Option<Vec<Placed>> {
    let Word::Remark(text) = word else { return None };
    let at = numbered_move(text).filter(|_| *opened < MOST_OPENED)?;
    *opened += 1;
    let lower = text.to_lowercase();
    if lower.split_whitespace().any(|word| HYPOTHETICAL.iter().any(|start| word.starts_with(start))) {
        return None;
    }
    let mut words = Lexer::read_alone(*line, &text[at..], Semicolons::Part);
    let &(_, Word::Number { value, resumes }) = words.first()? else { return None };
    words.splice(
        ..1,
        [(*line, Word::Note(Note::Comment(text[..at].trim().into()))), (*line, Word::Due { value, resumes })],
    );
    Some(words.into_iter().flat_map(|placed| open(&placed, opened).unwrap_or(vec![placed])).collect())
}
