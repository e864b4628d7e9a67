//! Games in PGN: writing one, and finding the whole games of a file that is being added to.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use crate::files::printable;
use crate::notation::{algebraic, label};
use crate::rules::Game;

/// PGN's export format keeps lines shorter than 80 characters.
const WIDTH: usize = 79;
const ROSTER_TAGS: usize = 7;
/// A file with a longer line is no PGN, and must not fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// What is said of a game between its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// PGN's number for a sign such as `!` or `??`.
    Mark(u8),
    Comment(String),
    /// Other moves, as they were written between the brackets.
    Variation(String),
}

/// The signs that marks 1 to 6 stand for.
pub const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Note {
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
    let (rules, mut position) = (game.rules(), *game.at_start().position());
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
    let (mut words, mut notes) = (Vec::new(), notes.iter().peekable());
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
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
}

pub fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", printable(value).replace('\\', r"\\").replace('"', "\\\""))
}

pub type Tags = HashMap<String, String>;

/// A part of a file, which begins on `line`.
#[derive(Debug, PartialEq, Eq)]
pub enum Piece {
    /// A whole game. Its result ends `end` bytes into the file.
    Game { line: u64, tags: Tags, end: u64 },
    /// The file ends before this game does.
    Torn { line: u64, first_line: String },
}

#[derive(Debug, thiserror::Error)]
pub enum PgnError {
    #[error("line {0}: {1}")]
    Malformed(u64, &'static str),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// The games of a file, one at a time. It does not read their moves.
pub struct Reader<R> {
    input: R,
    lines: u64,
    bytes: u64,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Reader<R> {
        Reader { input, lines: 0, bytes: 0 }
    }

    fn read_piece(&mut self) -> Result<Option<Piece>, PgnError> {
        let (mut first, mut tags) = (None, Tags::new());
        let (mut in_moves, mut in_comment) = (false, false);
        loop {
            let mut bytes = Vec::new();
            let length = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
            if length == 0 {
                return Ok(first.map(|(line, first_line)| Piece::Torn { line, first_line }));
            }
            let end = self.bytes + bytes.trim_ascii_end().len() as u64;
            (self.lines, self.bytes) = (self.lines + 1, self.bytes + length);
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            let malformed = |cause| Err(PgnError::Malformed(self.lines, cause));
            if length == LONGEST_LINE {
                return malformed("the line is too long");
            } else if text.is_empty() {
                continue;
            }
            let (line, _) = *first.get_or_insert_with(|| (self.lines, text.to_owned()));
            if text.starts_with('[') && !in_comment {
                match scan_tag(text).filter(|(.., rest)| rest.is_empty()) {
                    _ if in_moves => return malformed("a game begins before the last one has its result"),
                    Some((name, value, _)) if tags.insert(name.into(), value.clone()).is_none() => {}
                    Some(_) => return malformed("the game has this tag twice"),
                    None if bytes.ends_with(b"\n") => return malformed("this is not a tag such as [Round \"1\"]"),
                    None => {}
                }
            } else if tags.is_empty() {
                return malformed("a game must begin with its tags");
            } else {
                in_moves = true;
                in_comment = text.rfind(['{', '}']).map_or(in_comment, |at| text[at..].starts_with('{'));
                if !in_comment && text.rsplit([' ', '}']).next().is_some_and(|word| RESULTS.contains(&word)) {
                    return Ok(Some(Piece::Game { line, tags, end }));
                }
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Piece, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_piece().transpose()
    }
}

/// The name and the value of the tag that `text` begins with, and what follows it.
pub fn scan_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let named = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        named.split_at(named.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|&at| at > 0)?);
    let (mut letters, mut value) = (rest.trim_start().strip_prefix(QUOTES)?.chars(), String::new());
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
                _ => value.push(quote),
            },
            letter => value.push(letter),
        }
    }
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

    fn pieces(text: &[u8]) -> Result<Vec<Piece>, PgnError> {
        Reader::new(text).collect()
    }

    #[test]
    fn text_stays_text_in_tags_and_comments() {
        let expected = "[White \"a \\\"b\\\" \\\\ \u{e9}\\\"]\"]\n[Black \"two lines\"]\n\n\
                        1. b3 2. c5 c4 {fine} 3. bxc4 {cut} {says ) 1-0 (} 0-1\n\n";
        assert_eq!(sample(), expected);
        let [Piece::Game { tags, .. }] = &pieces(expected.as_bytes()).unwrap()[..] else { panic!("not one game") };
        assert_eq!(tags["White"], NAME);
    }

    #[test]
    fn a_game_cut_at_any_byte_is_torn() {
        let (one, two) = (sample(), sample().repeat(2));
        for cut in one.len() + 1..=two.len() {
            let pieces = pieces(&two.as_bytes()[..cut]).unwrap();
            assert!(matches!(pieces[0], Piece::Game { line: 1, end, .. } if end as usize == one.len() - 2));
            assert_eq!(matches!(pieces[1], Piece::Torn { line: 6, .. }), cut < two.len() - 2, "{cut}");
        }
    }

    #[test]
    fn damage_before_the_end_is_an_error_with_its_line() {
        for (text, message) in [
            ("notes\n", "line 1: a game must begin"),
            ("[A \"b\"]\n[A b]\n", "line 2: this is not a tag"),
            ("[A \"b\"]\n[A \"b\"]\n", "line 2: the game has this tag twice"),
            ("[A \"b\"]\n\n1. e4\n[A \"b\"]\n", "line 4: a game begins before"),
        ] {
            assert!(pieces(text.as_bytes()).unwrap_err().to_string().starts_with(message), "{text}");
        }
    }
}
