//! Moves that a user types or pastes in one piece, in any form that a record may have.

use super::interpret;
use super::setting::Defaults;
use super::splitter::ScoreSheets;
use crate::files::decoded_lines;
use crate::notation::pattern::{Letters, Pattern};
use crate::rules::Game;

/// The game after the moves of `text`. Unlike a record, it may have no prose outside braces, where a mistyped move
/// would be lost.
pub fn play_score(game: &Game, text: &str, letters: Option<Letters>) -> Result<Game, String> {
    let mut plain = game.clone();
    let played = plain.play(text).map(|()| plain).map_err(|error| error.to_string());
    let is_english = |word| Pattern::read(word).is_some_and(|pattern| pattern.is_in(Letters::English));
    let words = || text.split_whitespace().flat_map(|turn| turn.split(','));
    if words().next().is_none() || letters.is_none() && words().all(is_english) {
        return played;
    }
    // A record begins where a series does.
    let made = game.series_moves();
    let score = format!("{} {text}", made.to_string().replace(',', " "));
    let defaults =
        Defaults { variant: Some(game.variant()), areas: game.areas().cloned(), fen: Some(game.fen()), letters };
    let mut sheets = ScoreSheets::new(decoded_lines(score.as_bytes(), None), defaults.clone()).map_while(Result::ok);
    let is_printed = letters.is_some()
        || words().any(|word| !is_english(word) && Pattern::read(word).is_some())
        || text.contains(". ")
        || text.starts_with(|c: char| c.is_ascii_digit());
    let refusal = |cause: String| played.as_ref().err().filter(|_| !is_printed).cloned().unwrap_or(cause);
    let (Some(sheet), None) = (sheets.next(), sheets.next()) else {
        return Err(refusal("these are not the moves of one game".into()));
    };
    let prose = sheet.title.clone().or_else(|| sheet.prose().map(String::from));
    let record = interpret::record(sheet, &defaults).map_err(|error| refusal(error.cause.to_string()))?;
    if let Some(prose) = prose {
        return Err(refusal(format!("{prose:?} is not a move")));
    } else if record.game.variant() != game.variant() || record.game.at_start().fen() != game.fen() {
        return Err("its tags name another game or position; --load reads those".into());
    }
    record.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    let mut game = game.clone();
    record.game.moves().skip(made.len()).for_each(|mv| game.push(mv));
    Ok(game)
}
