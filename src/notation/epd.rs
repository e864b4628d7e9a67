//! EPD: the first four fields of a FEN, and then operations such as `bm Ra8#; id "back rank";`.

#[derive(Debug, PartialEq, Eq)]
pub struct Epd {
    /// The four fields, or all six, which some programs write.
    fields: Vec<String>,
    /// Each opcode, and its operands without their quotes.
    operations: Vec<(String, String)>,
}

impl Epd {
    /// Nothing unless an operation follows the fields.
    pub fn read(line: &str) -> Option<Epd> {
        let words: Vec<&str> = line.split(';').next()?.split_whitespace().take(7).collect();
        let count = if words.get(4)?.starts_with(|c: char| c.is_ascii_alphabetic()) { 4 } else { 6 };
        words.get(count).filter(|opcode| opcode.starts_with(|c: char| c.is_ascii_alphabetic()))?;
        let rest = words[..count].iter().try_fold(line, |rest, word| rest.trim_start().strip_prefix(word))?;
        let mut in_quotes = false;
        let operations = rest.split(|c| {
            in_quotes ^= c == '"';
            c == ';' && !in_quotes
        });
        let operation = |text: &str| {
            let (opcode, operands) = text.trim().split_once(char::is_whitespace)?;
            Some((opcode.into(), operands.trim().trim_matches('"').into()))
        };
        let fields = words[..count].iter().map(|&word| word.into()).collect();
        Some(Epd { fields, operations: operations.filter_map(operation).collect() })
    }

    pub fn operands(&self, opcode: &str) -> Option<&str> {
        self.operations.iter().find(|(known, _)| known == opcode).map(|(_, operands)| &**operands)
    }

    /// Whether it says which move, or which series, is due.
    pub fn has_number(&self) -> bool {
        self.fields.len() == 6 || self.operands("fmvn").is_some()
    }

    /// The FEN, whose last fields come from `hmvc` and `fmvn`. Without those it is the side's first turn.
    pub fn fen(&self, is_progressive: bool) -> String {
        let first = if is_progressive && self.fields[1] == "b" { "2" } else { "1" };
        let counters = [self.operands("hmvc").unwrap_or("0"), self.operands("fmvn").unwrap_or(first)];
        self.fields.iter().map(String::as_str).chain(counters).take(6).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operations_follow_four_fields_or_six() {
        let epd = Epd::read("MEN b - - bm Ra8#;\tid \"back; rank\"; noop; hmvc 7;").unwrap();
        assert_eq!((epd.operands("id"), epd.has_number()), (Some("back; rank"), false));
        assert_eq!([epd.fen(false), epd.fen(true)], ["MEN b - - 7 1", "MEN b - - 7 2"]);
        assert_eq!(Epd::read("MEN w - - fmvn 9").unwrap().fen(true), "MEN w - - 0 9");
        assert_eq!(Epd::read("MEN w - - 3 5 am e4;").unwrap().fen(true), "MEN w - - 3 5");
        assert_eq!(["MEN w - - ; id x", "MEN w - - 0 1", "MEN w 5 ; a b c"].map(Epd::read), [None, None, None]);
    }
}
