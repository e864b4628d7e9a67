//! Tags as people type them: without quotes, in small letters, or as a bare FEN.

use super::pgn::{Note, scan_tag};
use super::word::{LineContext, Word};

/// These are tags even without quotes, wherever they stand. `[White resigns]` after the moves is a remark.
const SURE: [&str; 9] = ["Event", "Site", "Date", "Round", "Result", "Variant", "Areas", "SetUp", "FEN"];
const PLAYERS: [&str; 2] = ["White", "Black"];

/// A tag, or a remark in square brackets, and what follows it. `is_first` says that only tags are before it on its
/// line.
pub fn scan_bracket<'a>(text: &'a str, is_first: bool, context: &LineContext) -> (Word, &'a str) {
    if let Some((name, value, rest)) = scan_tag(text) {
        return (Word::Tag(known(name).unwrap_or(name).into(), value), rest);
    }
    let Some((inside, rest)) = text[1..].split_once(']').filter(|(inside, _)| !inside.contains('"')) else {
        return (Word::Tag(String::new(), text.chars().take(60).collect()), "");
    };
    let (name, value) = inside.trim().split_once([' ', '\t', ':', '=']).unwrap_or((inside, ""));
    let value = value.trim_start_matches([' ', ':', '=']).trim().trim_matches(['\'', '‘', '’']);
    let is_name = name.starts_with(|c: char| c.is_ascii_uppercase()) && name.chars().all(|c| c.is_ascii_alphanumeric());
    let is_tag = match known(name) {
        Some(name) if SURE.contains(&name) => is_first,
        Some(_) => is_first && !context.is_past_tags,
        None => is_first && !context.is_past_tags && context.has_tags && is_name && !value.is_empty(),
    };
    let tag = || Word::Tag(known(name).unwrap_or(name).into(), value.into());
    (if is_tag { tag() } else { Word::Note(Note::Comment(inside.into())) }, rest)
}

fn known(name: &str) -> Option<&'static str> {
    SURE.into_iter().chain(PLAYERS).find(|known| known.eq_ignore_ascii_case(name))
}

/// The tag for a line that is a FEN, with or without that word before it.
pub fn bare_fen(line: &str) -> Option<Word> {
    let named = line.get(..3).filter(|name| name.eq_ignore_ascii_case("FEN"));
    let fen = line[named.map_or(0, str::len)..].trim_start_matches([' ', ':', '=']).trim_matches('"');
    let (board, rest) = fen.split_once(' ')?;
    let is_board = board.bytes().all(|byte| b"pnbrqkPNBRQK12345678/".contains(&byte)) && board.split('/').count() == 8;
    (is_board && rest.starts_with(['w', 'b'])).then(|| Word::Tag("FEN".into(), fen.into()))
}

/// Raised only if a later release must read a record differently. Every release reads all the earlier formats.
pub const FORMAT: &str = "1";
pub const FORMAT_TAG: &str = "SlavinaRecord";
pub fn known_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    let value = tags.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim());
    value.filter(|value| !matches!(*value, "" | "?" | "-"))
}

pub fn title(tags: &[(String, String)]) -> Option<String> {
    let [white, black, event] = ["White", "Black", "Event"].map(|name| known_tag(tags, name));
    let players = white.or(black).map(|_| format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?")));
    match (players, event) {
        (Some(players), Some(event)) => Some(format!("{players} ({event})")),
        (players, event) => players.or(event.map(String::from)),
    }
}
