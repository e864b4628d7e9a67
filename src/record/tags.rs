//! Tags as people type them: without quotes or a bracket, in small letters, or as a bare FEN.

use super::pgn::{Note, QUOTES, opens_tag, scan_tag};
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
    // A bracket that is missing is taken to stand before the next tag, or at the end of the line.
    let closing = text.find(']');
    let end = closing.unwrap_or(text.len());
    let (inside, rest) =
        match text[..end].match_indices('[').map(|(at, _)| at).find(|&at| at > 0 && opens_tag(&text[at..])) {
            Some(at) => (&text[1..at], &text[at..]),
            None => (&text[1..end], text.get(end + 1..).unwrap_or_default()),
        };
    let (name, value) = name_and_value(inside.trim());
    let is_name = name.starts_with(|c: char| c.is_ascii_uppercase());
    let is_tag = match known(&name) {
        Some(name) if SURE.contains(&name) => true,
        _ if opens_tag(text) || is_name && inside.contains(QUOTES) && !context.is_past_tags => true,
        Some(_) => !context.is_past_tags,
        None => !context.is_past_tags && context.has_tags && is_name && !value.is_empty(),
    };
    match closing {
        _ if is_first && is_tag => (Word::Tag(known(&name).map_or(name, String::from), value.into()), rest),
        Some(_) => (Word::Note(Note::Comment(inside.into())), rest),
        None => (Word::Tag(String::new(), text.chars().take(60).collect()), ""),
    }
}

/// The two parts of a tag that has a slip in it. The name keeps only what PGN allows in one.
fn name_and_value(inside: &str) -> (String, &str) {
    let opening_quote = inside.match_indices(QUOTES).next().filter(|_| inside.matches(QUOTES).count() > 1);
    let gap = || inside.find(|c| " \t:=".contains(c) || QUOTES.contains(&c));
    let (name, value) = inside.split_at(opening_quote.map(|(at, _)| at).or_else(gap).unwrap_or(inside.len()));
    let value = value.trim_start_matches([' ', '\t', ':', '=']);
    // Another kind of bracket may stand in place of the right one.
    let value = value.strip_suffix([')', '}', '[']).filter(|value| value.ends_with(QUOTES)).unwrap_or(value);
    let value = value.trim_matches(|c| QUOTES.contains(&c) || "'‘’".contains(c));
    (name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', ""), value)
}

/// The tag on a line such as `Round "1"]`, which lacks its first bracket.
pub fn unopened_tag(line: &str) -> Option<Word> {
    let mended = (line.ends_with("\"]") && !line.starts_with('[')).then(|| format!("[{line}"))?;
    let (name, value, _) = scan_tag(&mended).filter(|(.., rest)| opens_tag(&mended) && rest.is_empty())?;
    Some(Word::Tag(known(name).unwrap_or(name).into(), value))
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
