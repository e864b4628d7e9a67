//! Games in PGN: writing one, and finding the games of a file with their tags.

use std::collections::HashMap;
use std::io::{self, BufRead, Read};

use super::algebraic;
use crate::board::Color;
use crate::rules::Game;

/// PGN's export format keeps lines shorter than 80 characters. Only a comment is never broken.
const WIDTH: usize = 79;
/// A file with a longer line is no PGN, and must not fill the memory.
const LONGEST_LINE: u64 = 1 << 20;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

/// All that is written of a game.
pub struct Sheet<'a> {
    /// In the order that they are written.
    pub tags: &'a [(&'a str, String)],
    pub game: &'a Game,
    /// Whether each series has a number, as in `1. b3 2. c5 c4`, or each move of White.
    pub progressive: bool,
    /// One for each turn from the first. Any may be empty or missing.
    pub comments: &'a [String],
    /// A comment before the result.
    pub last_word: &'a str,
    pub result: &'a str,
}

/// The game, and the blank line that parts it from the next.
pub fn write(sheet: &Sheet) -> String {
    let mut text: String = sheet.tags.iter().map(|(name, value)| tag_line(name, value) + "\n").collect();
    let mut column = WIDTH;
    for word in words(sheet) {
        let length = word.chars().count();
        let fits = column + 1 + length <= WIDTH;
        column = if fits { column + 1 + length } else { length };
        text.extend([if fits { " " } else { "\n" }, &word]);
    }
    text + "\n\n"
}

pub fn tag_line(name: &str, value: &str) -> String {
    format!("[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " "))
}

/// A comment has no escapes, so its braces become parentheses.
fn comment(text: &str) -> Option<String> {
    let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
    (!text.is_empty()).then(|| format!("{{{text}}}"))
}

fn words(&Sheet { game, progressive, comments, last_word, result, .. }: &Sheet) -> Vec<String> {
    let mut position = *game.at_start().position();
    let (mut words, mut comments) = (Vec::new(), comments.iter());
    let mut moves = game.moves().peekable();
    while let Some(mv) = moves.next() {
        let (turn, side) = (position.series(), position.side());
        let number = match side {
            _ if position.moves_made() > 0 => String::new(),
            _ if progressive => format!("{turn}. "),
            Color::White => format!("{}. ", turn.div_ceil(2)),
            Color::Black if words.is_empty() => format!("{}... ", turn.div_ceil(2)),
            Color::Black => String::new(),
        };
        words.push(number + &algebraic(game.rules(), &position, mv));
        position = game.rules().play(&position, mv);
        if position.side() != side || moves.peek().is_none() {
            words.extend(comments.next().and_then(|text| comment(text)));
        }
    }
    words.extend(comment(last_word));
    words.push(result.into());
    words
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
                match read_tag(text) {
                    _ if in_moves => return malformed("a game begins before the last one has its result"),
                    Some((name, value)) if tags.insert(name.into(), value.clone()).is_none() => {}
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

fn read_tag(line: &str) -> Option<(&str, String)> {
    let (name, quoted) = line.strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    let (mut letters, mut value) = (quoted.chars(), String::new());
    while let Some(letter) = letters.next() {
        value.push(if letter == '\\' { letters.next()? } else { letter });
    }
    Some((name, value))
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
        let comments = ["", "fine", "cut"].map(String::from);
        let last_word = "says } 1-0 {\n";
        write(&Sheet { tags: &tags, game: &game, progressive: true, comments: &comments, last_word, result: "0-1" })
    }

    fn pieces(text: &[u8]) -> Result<Vec<Piece>, PgnError> {
        Reader::new(text).collect()
    }

    #[test]
    fn text_stays_text_in_tags_and_comments() {
        let expected = "[White \"a \\\"b\\\" \\\\ \u{e9}\\\"]\"]\n[Black \"two lines\"]\n\n\
                        1. b3 2. c5 c4 {fine} 3. bxc4 {cut} {says ) 1-0 ( } 0-1\n\n";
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
