//! The ways to write a game's result.

use std::sync::LazyLock;

use crate::notation::pattern::is_dash;

/// Both players have lost. PGN has no such result, and among moves it is castling.
pub const DOUBLE_FORFEIT: &str = "0-0";

/// Each way to write a result, without spaces and with plain dashes, and what PGN writes for it.
static RESULTS: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let draws = ["1/2", "½", "0.5", "0,5"].map(|half| (half, half, "1/2-1/2"));
    let scores = [("1", "0", "1-0"), ("0", "1", "0-1")].into_iter().chain(draws);
    let pairs = scores.flat_map(|(white, black, pgn)| ['-', ':'].map(|sign| (format!("{white}{sign}{black}"), pgn)));
    pairs.chain([("1/2".into(), "1/2-1/2"), ("½".into(), "1/2-1/2")]).collect()
});

/// The result that `text` begins with, and what follows it.
pub fn scan_result(text: &str) -> Option<(&'static str, &str)> {
    let after = |form: &str| {
        form.chars().try_fold(text, |rest, wanted| match wanted {
            '-' => rest.trim_start().strip_prefix(is_dash).map(str::trim_start),
            ':' => rest.trim_start().strip_prefix(':').map(str::trim_start),
            _ => rest.strip_prefix(wanted),
        })
    };
    // Most words that begin like a result are the numbers of moves.
    if !text.starts_with(['0', '1', '½'])
        || text.starts_with('1') && text[1..].starts_with(|c| matches!(c, '.' | '0'..='9'))
    {
        return None;
    }
    let ends_word = |rest: &&str| !rest.starts_with(|c: char| c.is_alphanumeric() || is_dash(c));
    RESULTS.iter().find_map(|(form, result)| Some((*result, after(form).filter(ends_word)?)))
}

/// Each result that a text mentions, and how it is written there.
fn mentioned(text: &str) -> impl DoubleEndedIterator<Item = (&'static str, &str)> {
    let starts = text.char_indices().filter(|&(at, _)| !text[..at].ends_with(|c: char| !c.is_whitespace() && c != '('));
    starts.filter_map(|(at, _)| {
        scan_result(&text[at..]).map(|(result, rest)| (result, &text[at..text.len() - rest.len()]))
    })
}

/// The last result that a remark mentions.
pub fn result_in(text: &str) -> Option<&'static str> {
    mentioned(text).next_back().map(|(result, _)| result).or(text.ends_with(" *").then_some("*"))
}

/// The same for a title, where a lone `1/2` is more likely the first of two games.
pub fn result_in_title(text: &str) -> Option<&'static str> {
    mentioned(text).rfind(|(_, written)| written.contains(|c| is_dash(c) || c == ':')).map(|(result, _)| result)
}

pub fn is_double_forfeit(text: &str) -> bool {
    text.replace(is_dash, "-").replace(' ', "") == DOUBLE_FORFEIT
}
