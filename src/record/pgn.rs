//! PGN's export format, and its tags.

use crate::files::printable;
use crate::notation::{algebraic, label};
use crate::rules::Game;

/// PGN's export format keeps lines shorter than 80 characters.
const WIDTH: usize = 79;
const ROSTER_TAGS: usize = 7;
pub const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// What is said of a game between its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// PGN's number for a sign such as `!` or `??`.
    Mark(u8),
    /// Text in braces.
    Comment(String),
    /// Other moves, as they were written between the brackets.
    Variation(String),
}

/// The signs that marks 1 to 6 stand for.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Note {
    /// Its sign, if it is one of the marks from `!` to `?!` that judge a move.
    pub fn sign(&self) -> Option<&'static str> {
        let Note::Mark(number) = self else { return None };
        MARKS.get(usize::from(*number).checked_sub(1)?).copied()
    }

    /// Its text in PGN, in the pieces between which a line may break.
    fn words(&self) -> Vec<String> {
        let text = match self {
            Note::Mark(number) => format!("${number}"),
            Note::Comment(text) if text.is_empty() => String::new(),
            // A comment has no escapes, so its braces become parentheses.
            Note::Comment(text) => format!("{{{}}}", printable(text).trim().replace('{', "(").replace('}', ")")),
            // A semicolon would make a comment of the rest of the line.
            Note::Variation(text) => format!("({})", without_semicolons(&printable(text))),
        };
        let mut words: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match words.last_mut() {
                // Readers take a line that begins so for a tag or an escape.
                Some(last) if word.starts_with(['[', '%']) => last.extend([" ", word]),
                _ => words.push(word.into()),
            }
        }
        words
    }
}

/// Those inside a comment stay.
fn without_semicolons(variation: &str) -> String {
    let mut in_comment = false;
    let change = |c| {
        in_comment = c == '{' || in_comment && c != '}';
        if c == ';' && !in_comment { ' ' } else { c }
    };
    variation.chars().map(change).collect()
}

/// The words of one move, and the number such as `2... ` that it needs if a note or nothing comes before it.
#[derive(Clone, Default)]
pub struct WrittenMove {
    pub resumption: String,
    pub words: Vec<String>,
}

/// A game, and the blank line that parts it from the next. Each note comes after so many moves, and they are in order.
pub fn write(tags: &[(&str, String)], game: &Game, notes: &[(usize, Note)], result: &str) -> String {
    let rules = game.rules();
    let mut position = *game.at_start().position();
    let written = |mv| {
        let number = label(rules, &position, false);
        let resumption = label(rules, &position, !rules.is_progressive());
        let resumption = if number.is_empty() { resumption } else { String::new() };
        let words = vec![number + &algebraic(rules, &position, mv)];
        position = rules.play(&position, mv);
        WrittenMove { resumption, words }
    };
    lay_out(tags, game.moves().map(written), notes, result)
}

/// The same, given the words for each move. The tags begin with PGN's seven, and the others are put in order.
pub fn lay_out(
    tags: &[(&str, String)],
    moves: impl Iterator<Item = WrittenMove>,
    notes: &[(usize, Note)],
    result: &str,
) -> String {
    let mut words = Vec::new();
    let mut notes = notes.iter().peekable();
    let result = WrittenMove { words: vec![result.into()], ..WrittenMove::default() };
    for (made, mut written) in moves.chain([result]).enumerate() {
        let before = words.len();
        while let Some((_, note)) = notes.next_if(|(after, _)| *after <= made) {
            words.extend(note.words());
        }
        if let Some(first) = written.words.first_mut().filter(|_| made == 0 || words.len() > before) {
            first.insert_str(0, &written.resumption);
        }
        words.extend(written.words);
    }
    let mut tags = tags.to_vec();
    let others = ROSTER_TAGS.min(tags.len());
    tags[others..].sort_by_key(|&(name, _)| name);
    tags.dedup_by_key(|&mut (name, _)| name);
    let mut text: String = tags.iter().map(|(name, value)| tag_line(name, value) + "\n").collect();
    let mut column = WIDTH;
    for word in words {
        let fits = column + 1 + word.len() <= WIDTH;
        column = if fits { column + 1 + word.len() } else { word.len() };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n\n"
}

/// Today, as the tag `Date` has it.
#[cfg(not(target_family = "wasm"))]
pub fn today() -> String {
    let elapsed = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    (jiff::Timestamp::UNIX_EPOCH + elapsed).strftime("%Y.%m.%d").to_string()
}

pub fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", printable(value).replace('\\', r"\\").replace('"', "\\\""))
}

/// The name and the value of the tag that `text` begins with, and what follows it.
pub fn scan_tag(text: &str) -> Option<(&str, String, &str)> {
    let named = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        named.split_at(named.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|&at| at > 0)?);
    let mut letters = rest.trim_start().strip_prefix(QUOTES)?.chars();
    let mut value = String::new();
    loop {
        match letters.next()? {
            // People forget to double a backslash at the end.
            '\\' if letters.as_str().strip_prefix("\"]").is_some_and(is_past_tag) => value.push('\\'),
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            // People forget to escape the quotes inside a value.
            quote if QUOTES.contains(&quote) => match letters.as_str().trim_start().strip_prefix(']') {
                Some(rest) if quote == '"' || !rest.contains('"') || rest.trim_start().starts_with('[') => {
                    return Some((name, value, rest));
                }
                // The closing bracket is missing, and the next tag is on the same line.
                _ if opens_tag(letters.as_str().trim_start()) => return Some((name, value, letters.as_str())),
                _ => value.push(quote),
            },
            // The closing quote is missing, and the next tag is on the same line.
            ']' if opens_tag(letters.as_str().trim_start()) => return Some((name, value, letters.as_str())),
            letter => value.push(letter),
        }
    }
}

/// Whether `text` begins like `[Round "`, and goes on.
pub fn opens_tag(text: &str) -> bool {
    let named = text.strip_prefix('[').filter(|named| named.starts_with(|c: char| c.is_ascii_uppercase()));
    let rest =
        named.map(|named| named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_').trim_start());
    rest.and_then(|rest| rest.strip_prefix(QUOTES)).is_some_and(|value| !value.starts_with(']'))
}

/// Whether what follows a `"]` can be no more of the same tag: it has no quote, or begins with another tag.
fn is_past_tag(rest: &str) -> bool {
    rest.split_once('"').is_none_or(|(before, after)| {
        before.trim_start().starts_with('[') && !before.ends_with('\\') && after.contains('"')
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    const NAME: &str = "a \"b\" \\ \u{e9}\"]";

    fn sample() -> String {
        let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
        game.play("b3 c5 c4 bxc4").unwrap();
        let tags = [("White", NAME.into()), ("Black", "two\nlines".into())];
        let comments = [(1, ""), (3, "fine"), (4, "cut"), (4, "says } 1-0 {\n")];
        write(&tags, &game, &comments.map(|(after, text)| (after, Note::Comment(text.into()))), "0-1")
    }

    #[test]
    fn text_stays_text_in_tags_and_comments() {
        let expected = "[White \"a \\\"b\\\" \\\\ \u{e9}\\\"]\"]\n[Black \"two lines\"]\n\n\
                        1. b3 2. c5 c4 {fine} 3. bxc4 {cut} {says ) 1-0 (} 0-1\n\n";
        assert_eq!(sample(), expected);
        assert_eq!(scan_tag(expected.lines().next().unwrap()), Some(("White", NAME.into(), "")));
    }
}
