//! Moves that a user types or pastes in one piece, in any form that a record may have.

use super::error::RecordFault;
use super::interpret;
use super::setting::ReadOptions;
use super::splitter::ScoreSheets;
use crate::files::decoded_lines;
use crate::notation::pattern::{Letters, Pattern};
use crate::rules::Game;

impl Game {
    /// Plays moves that are written in any form that a record may have. If any cannot be played, none is.
    ///
    /// Without `letters`, the language is the one that makes the moves legal. Unlike a record, the text may have no
    /// prose outside braces, where a mistyped move would be lost.
    ///
    /// ```
    /// let mut game = slavina::Variant::named("progressive-italian").unwrap().new_game();
    /// game.play_score("1) e4 2) e5 Cc6 {Italian letters}", None)?;
    /// assert_eq!(game.turns()[1].to_string(), "e7e5,b8c6");
    /// # Ok::<(), slavina::record::RecordFault>(())
    /// ```
    pub fn play_score(&mut self, text: &str, letters: Option<Letters>) -> Result<(), RecordFault> {
        if letters.is_none() && self.play(text).is_ok() {
            return Ok(());
        }
        let is_english = |word| Pattern::read(word).is_some_and(|pattern| pattern.is_in(Letters::English));
        let words = || text.split_whitespace().flat_map(|turn| turn.split(','));
        if words().next().is_none() || letters.is_none() && words().all(is_english) {
            return Ok(self.play(text)?);
        }
        // A record begins where a series does.
        let made = self.series_moves();
        let score = format!("{} {text}", made.to_string().replace(',', " "));
        let options = ReadOptions {
            variant: Some(self.variant()),
            areas: self.areas().cloned(),
            fen: Some(self.fen()),
            letters,
            ..ReadOptions::default()
        };
        let mut sheets = ScoreSheets::new(decoded_lines(score.as_bytes(), None), options.clone()).map_while(Result::ok);
        let is_printed = letters.is_some()
            || words().any(|word| !is_english(word) && Pattern::read(word).is_some())
            || text.contains(". ")
            || text.starts_with(|c: char| c.is_ascii_digit());
        let refusal = |cause| self.clone().play(text).err().filter(|_| !is_printed).map_or(cause, RecordFault::from);
        let (Some(sheet), None) = (sheets.next(), sheets.next()) else {
            return Err(refusal(RecordFault::Malformed("these are not the moves of one game".into())));
        };
        let prose = sheet.title.clone().or_else(|| sheet.prose().map(String::from));
        let record = interpret::record(sheet, &options).map_err(|error| refusal(error.cause))?;
        if let Some(prose) = prose {
            return Err(refusal(RecordFault::Malformed(format!("{prose:?} is not a move"))));
        } else if record.game.variant() != self.variant() || record.game.at_start().fen() != self.fen() {
            return Err(RecordFault::Malformed("its tags name another game or position; --load reads those".into()));
        }
        record.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        record.game.moves().skip(made.len()).for_each(|mv| self.push(mv));
        Ok(())
    }
}
