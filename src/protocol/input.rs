//! Cutting the input into lines of text, whatever bytes it holds.

use std::io::{self, BufRead, Read};
use std::iter;

/// Ten times the longest turn, which has 999 moves.
const LONGEST_LINE: usize = 1 << 16;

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
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = InputLine> {
    let next = move || read_line(&mut input).inspect_err(|error| log::error!("cannot read the input: {error}")).ok()?;
    iter::from_fn(next).filter(|line| !line.as_ref().is_ok_and(String::is_empty))
}

/// UCI lets a line end in CR, LF or both.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    for byte in input.bytes() {
        match byte? {
            b'\r' | b'\n' => return Ok(Some(line(&bytes))),
            byte if bytes.len() < LONGEST_LINE => bytes.push(byte),
            _ => {}
        }
    }
    Ok((!bytes.is_empty()).then(|| line(&bytes)))
}

fn line(bytes: &[u8]) -> InputLine {
    let text = String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if bytes.len() == LONGEST_LINE {
        Err(Unreadable { cause: "line too long", text })
    } else if str::from_utf8(bytes).is_err() {
        Err(Unreadable { cause: "not UTF-8", text })
    } else {
        Ok(text)
    }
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
