//! Cutting the input into lines of text, whatever bytes it holds.

use std::io::BufRead;

use crate::files::{Lines, TextLine, UNDECODED};

/// Ten times the longest turn, which has 999 moves.
const LONGEST_LINE: usize = 65_535;

/// A line without the white space around it.
pub type InputLine = Result<String, Unreadable>;

/// A line that cannot be a command in any protocol.
#[derive(Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub cause: &'static str,
    /// What could be made of it.
    pub text: String,
}

/// The lines that are not blank. A failure to read ends them.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = InputLine> {
    let lines = Lines::new(input, LONGEST_LINE);
    let lines = lines.map_while(|line| line.inspect_err(|error| log::error!("cannot read the input: {error}")).ok());
    lines.filter(|line| !line.text.is_empty()).map(|TextLine { text, is_cut, .. }| match is_cut {
        true => Err(Unreadable { cause: "line too long", text }),
        false if text.contains(UNDECODED) => Err(Unreadable { cause: "not UTF-8", text }),
        false => Ok(text),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_does_not_spoil_the_next() {
        let input = [b"\xef\xbb\xbfnew\r\n\r\n \n\xff\n", &[b'x'; 3 * LONGEST_LINE][..], b"\n force\rgo"].concat();
        let read: Vec<_> = lines(&input[..]).map(|line| line.map_err(|bad| bad.cause)).collect();
        assert_eq!(
            read,
            [Ok("new".into()), Err("not UTF-8"), Err("line too long"), Ok("force".into()), Ok("go".into())]
        );
    }
}
