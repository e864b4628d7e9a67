//! Playing the text of a variation.

use std::cmp::Reverse;

use super::lexer::Lexer;
use super::pgn::Note;
use super::remarks::numbered_move;
use super::word::{Semicolons, Word};
use crate::board::Color;
use crate::notation::find_move;
use crate::notation::pattern::Letters;
use crate::rules::Game;

/// Each piece of prose before moves has the rest of the text read again.
const MOST_REMARKS: usize = 20;

/// The moves of a [`Note::Variation`], from [`Game::read_variation`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation {
    /// The game from its start, up to where the variation leaves it, and on through the variation's moves.
    pub game: Game,
    /// The moves of that game which come before the variation's first.
    pub start: usize,
    /// Its own notes. As in a record, each comes after so many moves of the game.
    pub notes: Vec<(usize, Note)>,
    /// The text from the first move that cannot be played.
    pub unplayed: String,
}

impl Game {
    /// Plays a variation that follows the last move of this game, as far as it is legal.
    ///
    /// It may take the place of the last turn or of the end of that turn, or go on from here. It begins where its first
    /// number says, and otherwise where most of it is legal, in any language.
    ///
    /// ```
    /// let mut game = slavina::Variant::chess().new_game();
    /// game.play("e4 e5")?;
    /// let variation = game.read_variation("1... c5 {sharp} 2. Nf3 Ke5 3. d4");
    /// assert_eq!(variation.game.at_start().algebraic_line(&variation.game.turns())?, "1. e4 c5 2. Nf3");
    /// assert_eq!(variation.start, 1);
    /// assert_eq!(variation.notes, [(2, slavina::Note::Comment("sharp".into()))]);
    /// assert_eq!(variation.unplayed, "Ke5 3. d4");
    /// # Ok::<(), slavina::MoveError>(())
    /// ```
    pub fn read_variation(&self, text: &str) -> Variation {
        let words = words(text);
        let number = match words.iter().find(|word| !word.is_note()) {
            Some(&Word::Number { value, resumes }) => Some((value, resumes)),
            _ => None,
        };
        let mut forks = self.forks();
        let is_named = |fork: &Game| {
            let is_inside = !fork.series_moves().is_empty();
            let resumes = is_inside || !fork.rules().is_progressive() && fork.side() == Color::Black;
            number == Some((fork.turn_number().into(), resumes))
        };
        forks.sort_by_key(|fork| !is_named(fork));
        let tries =
            forks.iter().flat_map(|fork| Letters::ALL.map(|letters| (is_named(fork), play(fork, &words, letters))));
        let rank = |(is_named, variation): &(bool, Variation)| {
            let played = variation.game.moves().count() - variation.start;
            Reverse((*is_named && played > 0, played))
        };
        tries.min_by_key(rank).expect("a game is one of its own forks").1
    }

    /// Where a variation may begin, the likeliest first: at the start of the last turn, inside it, and here.
    fn forks(&self) -> Vec<Game> {
        let mut forks = Vec::new();
        let mut game = self.clone();
        while game.undo_move().is_some() {
            forks.push(game.clone());
            if game.series_moves().is_empty() {
                forks.rotate_right(1);
                break;
            }
        }
        forks.push(self.clone());
        forks
    }
}

/// Prose becomes a comment, up to the next move that has a number.
fn words(text: &str) -> Vec<Word> {
    let read = |text: &str| Lexer::read_alone(0, text, Semicolons::Part).into_iter().map(|(_, word)| word);
    let mut words: Vec<Word> = read(text).collect();
    for _ in 0..MOST_REMARKS {
        let Some(index) = words.iter().position(|word| matches!(word, Word::Remark(_))) else { break };
        let Some(Word::Remark(remark)) = words.drain(index..).next() else { break };
        let (prose, rest) = remark.split_at(numbered_move(&remark).filter(|&at| at > 0).unwrap_or(remark.len()));
        words.push(Word::Note(Note::Comment(prose.trim().into())));
        words.extend(read(rest));
    }
    words
}

fn play(fork: &Game, words: &[Word], letters: Letters) -> Variation {
    let start = fork.moves().count();
    let mut variation = Variation { game: fork.clone(), start, notes: Vec::new(), unplayed: String::new() };
    let mut made = start;
    for (index, word) in words.iter().enumerate() {
        let game = &mut variation.game;
        let legal = |pattern| find_move(game.rules(), game.position(), pattern, letters).ok();
        let found = if let Word::Move { pattern, .. } = word { pattern.and_then(legal) } else { None };
        match (word, found) {
            (_, Some(mv)) => {
                game.push(mv);
                made += 1;
            }
            (Word::Note(note), _) => variation.notes.push((made, note.clone())),
            (Word::LetterMark { mark, .. }, _) => variation.notes.push((made, Note::Mark(*mark))),
            // XBoard writes passes between the moves of a series.
            (Word::Pass, _) if game.rules().is_progressive() => {}
            (Word::Move { .. } | Word::Pass | Word::Remark(_), _) => {
                let is_numbered = matches!(words[..index].last(), Some(Word::Number { .. }));
                let rest = words[index - usize::from(is_numbered)..].iter().filter_map(written);
                variation.unplayed = rest.collect::<Vec<_>>().join(" ");
                break;
            }
            _ => {}
        }
    }
    variation
}

fn written(word: &Word) -> Option<String> {
    match word {
        Word::Number { value, resumes } => Some(format!("{value}{}", if *resumes { "..." } else { "." })),
        Word::Move { text, .. } => Some(text.to_string()),
        Word::Pass => Some("--".into()),
        Word::Note(Note::Variation(text)) => Some(format!("({text})")),
        Word::Note(note) => note.symbol().or_else(|| note.prose()),
        Word::LetterMark { mark, .. } => Note::Mark(*mark).symbol(),
        Word::Remark(text) => Some(text.clone()),
        Word::Result(result) => Some(result.to_string()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::variant::Variant;

    #[test]
    fn a_variation_begins_where_its_number_or_its_moves_say() {
        for (variant, moves, text, expected, unplayed) in [
            ("chess", "e4 e5", "c5 Nf3", "1. e4 c5 2. Nf3", ""),
            ("chess", "e4 e5", "2. Cf3 Cc6", "1. e4 e5 2. Nf3 Nc6", ""),
            ("chess", "e4", "better is 1. d4 d5 and then 2. c4", "1. d4 d5 2. c4", ""),
            ("chess", "e4", "1. d4 -- 2. c4 $1", "1. d4", "-- 2. c4 !"),
            ("chess", "e4", "1. Ke2 e5", "1. e4", "1. Ke2 e5"),
            ("chess", "", "1. d4", "1. d4", ""),
            ("progressive-italian", "e4 e5 Nc6", "2. d5 dxe4", "1. e4 2. d5 dxe4", ""),
            ("progressive-italian", "e4 e5 Nc6", "d5 d4", "1. e4 2. d5 d4", ""),
            ("progressive-italian", "e4 e5 Nc6", "2... f6", "1. e4 2. e5 f6", ""),
            ("progressive-italian", "e4 e5 Nc6", "3. Bc4 Qh5", "1. e4 2. e5 Nc6 3. Bc4 Qh5", ""),
            ("progressive-italian", "e4 e5 Nc6 d4", "3. Bc4", "1. e4 2. e5 Nc6 3. Bc4", ""),
        ] {
            let mut game = Variant::named(variant).unwrap().new_game();
            game.play(moves).unwrap();
            let mut read = game.read_variation(text);
            if read.start == read.game.moves().count() {
                read.game = game.clone();
            }
            assert_eq!(game.at_start().algebraic_line(&read.game.turns()).unwrap(), expected, "{text}");
            assert_eq!(read.unplayed, unplayed, "{text}");
        }
    }
}
