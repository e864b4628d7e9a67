//! EPD: the first four fields of a FEN, and then operations such as `bm Ra8#; id "back rank";`.

use super::moves::looks_like_move;

/// The operands of these opcodes are moves, and those of the next are numbers.
const OF_MOVES: [&str; 4] = ["am", "pm", "pv", "sm"];
const OF_NUMBERS: [&str; 7] = ["acd", "acn", "acs", "ce", "fmvn", "hmvc", "rc"];
/// After a semicolon, one of these tells operations from a remark.
const TELLING: [&str; 5] = ["am", "bm", "dm", "fmvn", "hmvc"];

/// A position with operations. A line with a FEN, a semicolon and a remark is one that has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The four fields; or all six, or the three of a short FEN.
    fields: Vec<String>,
    /// Each opcode in small letters, and its operands without their quotes.
    operations: Vec<(String, String)>,
    /// What follows a semicolon right after the fields.
    remark: Option<String>,
}

impl Epd {
    pub fn read(line: &str) -> Epd {
        let head = line.split(';').next().unwrap_or_default();
        let words: Vec<&str> = head.split_whitespace().collect();
        let is_opcode = |count: &usize| {
            // A short FEN ends in a number, where a long one has its castling.
            let is_short = words.get(2).is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            (*count == 3) == is_short && words.get(*count).is_some_and(|word| word.starts_with(starts_opcode))
        };
        let count = [3, 4, 6].into_iter().find(is_opcode).unwrap_or(words.len());
        let rest = words[..count].iter().fold(line, |rest, word| &rest.trim_start()[word.len()..]);
        let remark = rest.trim_start().strip_prefix(';').map(|remark| remark.trim().to_owned());
        let is_telling = |operation: &Operation| match &*operation.opcode {
            "id" => operation.is_quoted,
            opcode => TELLING.contains(&opcode) && operation.is_sure,
        };
        let mut operations = operations(rest);
        if remark.is_some() && !operations.iter().any(is_telling) {
            operations.clear();
        }
        operations.retain(|operation| remark.is_none() || operation.is_sure);
        Epd {
            fields: words[..count].iter().map(|word| word.trim_matches('"').into()).collect(),
            operations: operations.into_iter().map(|operation| (operation.opcode, operation.operands)).collect(),
            remark,
        }
    }

    /// The operands of each operation with this opcode.
    pub fn operands(&self, opcode: &str) -> impl Iterator<Item = &str> {
        self.operations.iter().filter(move |(known, _)| known == opcode).map(|(_, operands)| &**operands)
    }

    /// The operand of `id`, or else the remark.
    pub fn id(&self) -> Option<&str> {
        self.operands("id").next().or(self.remark.as_deref())
    }

    /// Whether it leaves open which move, or which series, is due.
    pub fn lacks_number(&self) -> bool {
        self.lacks_counters() && self.operands("fmvn").next().is_none()
    }

    fn lacks_counters(&self) -> bool {
        self.fields.len() == 4 && !self.operations.is_empty()
    }

    /// The FEN, whose last fields come from `hmvc` and `fmvn`. Without those it is the side's first turn.
    pub fn fen(&self, is_progressive: bool) -> String {
        let fields = self.fields.join(" ");
        if !self.lacks_counters() {
            return fields;
        }
        let first = if is_progressive && self.fields[1] == "b" { "2" } else { "1" };
        let clock = self.operands("hmvc").next().unwrap_or("0");
        format!("{fields} {clock} {}", self.operands("fmvn").next().unwrap_or(first))
    }
}

fn starts_opcode(letter: char) -> bool {
    letter.is_ascii_alphabetic() || letter == '#'
}

struct Operation {
    opcode: String,
    operands: String,
    is_quoted: bool,
    /// Whether it could hardly be anything but an operation.
    is_sure: bool,
}

/// A word, a string in quotes, or a semicolon, and where it stands.
struct Token<'a> {
    text: &'a str,
    start: usize,
}

/// How the quotes of a line are to be taken.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    WithEscapes,
    /// A backslash is a letter like any other, as at the end of a folder's name.
    Plain,
    /// One is missing, so they group nothing.
    Ignored,
}

fn operations(text: &str) -> Vec<Operation> {
    let text = &if text.contains('"') { text.into() } else { text.replace(['“', '”', '„'], "\"") };
    let read = |quoting| Some((quoting, tokens(text, quoting)?));
    let (quoting, tokens) = [Quoting::WithEscapes, Quoting::Plain, Quoting::Ignored]
        .into_iter()
        .find_map(read)
        .expect("no string is left open when quotes are ignored");
    let mut operations = Vec::new();
    for mut rest in tokens.split(|token| token.text == ";") {
        while let Some(first) = rest.first() {
            // People forget the semicolon. But a comment without quotes may hold any word.
            let is_prose = is_comment(first.text) && rest.get(1).is_some_and(|next| !next.text.starts_with('"'));
            let least = if is_mate_length(first.text) { 1 } else { 2 };
            let next = (least..rest.len()).find(|&at| !is_prose && begins_operation(&rest[at..]));
            let (own, later) = rest.split_at(next.unwrap_or(rest.len()));
            operations.push(operation(text, own, quoting));
            rest = later;
        }
    }
    operations
}

/// The operation of these tokens, of which there is at least one.
fn operation(text: &str, tokens: &[Token], quoting: Quoting) -> Operation {
    // A bare `#2` is short for `bm #2`.
    let is_bare = is_mate_length(tokens[0].text);
    let opcode = if is_bare { "bm".into() } else { tokens[0].text.trim_end_matches(':').to_ascii_lowercase() };
    let operands = &tokens[usize::from(!is_bare)..];
    let written = operands
        .first()
        .zip(operands.last())
        .map_or("", |(first, last)| &text[first.start..last.start + last.text.len()]);
    let inside = written.strip_prefix('"').unwrap_or(written);
    let inside = inside.strip_suffix('"').unwrap_or(inside);
    let has_escapes = quoting == Quoting::WithEscapes && written.starts_with('"');
    Operation {
        opcode,
        operands: if has_escapes { unescaped(inside) } else { inside.into() },
        is_quoted: written.starts_with('"'),
        is_sure: !is_bare && begins_operation(tokens),
    }
}

fn unescaped(text: &str) -> String {
    text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join(r"\")
}

/// Whether tokens begin with a known opcode and an operand that fits it. `c4` is a move unless a string follows.
fn begins_operation(tokens: &[Token]) -> bool {
    let [opcode, operand, ..] = tokens else { return false };
    match &*opcode.text.to_ascii_lowercase() {
        "bm" | "dm" | "id" => true,
        opcode if OF_MOVES.contains(&opcode) => {
            operand.text.trim_matches('"').split([',', ' ']).next().is_some_and(looks_like_move)
        }
        opcode if OF_NUMBERS.contains(&opcode) => operand.text.parse::<f64>().is_ok(),
        opcode => (is_comment(opcode) || opcode == "eco") && operand.text.starts_with('"'),
    }
}

fn is_comment(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), [b'c' | b'v', b'0'..=b'9'])
}

fn is_mate_length(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|turns| turns.parse::<i32>().is_ok())
}

/// Nothing if a string is left open.
fn tokens(text: &str, quoting: Quoting) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    let mut in_quotes = false;
    let mut letters = text.char_indices().chain([(text.len(), ' ')]);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' if in_quotes && quoting == Quoting::WithEscapes => _ = letters.next(),
            '"' => in_quotes ^= quoting != Quoting::Ignored,
            _ if in_quotes || letter != ';' && !letter.is_whitespace() => {}
            _ => {
                tokens.extend((start < at).then(|| Token { text: &text[start..at], start }));
                tokens.extend((letter == ';').then_some(Token { text: ";", start: at }));
                start = at + letter.len_utf8();
            }
        }
    }
    (!in_quotes).then_some(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_follow_three_fields_or_four_or_six() {
        let epd = Epd::read("MEN b - - bm Ra8#;\tid \"back; rank\"; noop; hmvc 7;");
        assert_eq!((epd.id(), epd.lacks_number()), (Some("back; rank"), true));
        assert_eq!([epd.fen(false), epd.fen(true)], ["MEN b - - 7 1", "MEN b - - 7 2"]);
        assert_eq!(Epd::read("MEN w - - fmvn 9").fen(true), "MEN w - - 0 9");
        assert_eq!(Epd::read("MEN w - - 3 5 am e4;").fen(true), "MEN w - - 3 5");
        assert_eq!(Epd::read("MEN w 5 bm e4 d4 c4 b4;").fen(true), "MEN w 5");
        assert_eq!(Epd::read("MEN w - e6").fen(true), "MEN w - e6");
    }

    #[test]
    fn a_remark_is_no_operation() {
        for remark in ["id x", "a b c", "am I right?", "D1 20 ;D2 400", "#2", "say \"x"] {
            let epd = Epd::read(&format!("MEN w - - 0 1 ; {remark}"));
            assert_eq!((epd.id(), epd.operations.len()), (Some(remark), 0));
        }
    }

    #[test]
    fn no_slip_hides_an_operation() {
        for (operations, id) in [
            (r#"; bm c4 d4; dm 2; id "two";"#, "two"),
            (r#"0 1;bm c4 d4;dm 2;id "two""#, "two"),
            ("; ending; am I right?; bm c4 d4; dm 2", "ending; am I right?; bm c4 d4; dm 2"),
            (r#"bm c4 d4 dm 2 id "two" c0 "am e4""#, "two"),
            (r#"id two dm 2 BM c4 d4 c1 "x";"#, "two"),
            (r#"c0 "a \"; b"; bm c4 d4; dm 2; id "\"two\" \\";"#, r#""two" \"#),
            (r#"id "C:\suites\"; bm c4 d4; dm 2;"#, r"C:\suites\"),
            (r#"c0 "open; bm c4 d4; dm 2; id "two";"#, "two"),
            (r#"c0 the bm is hard; bm "c4 d4"; dm 2; id "the "best" one";"#, r#"the "best" one"#),
            ("id “a; b”; bm c4 d4; dm 2", "a; b"),
        ] {
            let epd = Epd::read(&format!("MEN w - - {operations}"));
            let all = ["bm", "dm", "am"].map(|opcode| epd.operands(opcode).collect::<Vec<_>>().join("|"));
            assert_eq!((all, epd.id()), (["c4 d4", "2", ""].map(String::from), Some(id)), "{operations}");
        }
    }
}
