//! Games as lines of a file of samples, and the examples that they give.
//!
//! A line is a [`Scored`] position. The game may follow: `; move score move score ..`, each score that of the position
//! after the move, for the side that is then to move.

use std::fmt;

use rayon::prelude::*;

use super::model::Example;
use crate::alphabeta::nnue::Inputs;
use crate::board::{Color, Layout, Move};
use crate::rules::{Game, Position, Rules};
use crate::search::expectation;
use crate::train::scored::Scored;

/// As in TD(λ): each later score of the game counts so many times as much as the one before it.
const LAMBDA: f32 = 0.85;
/// A greater change of the expected result comes from a blunder, which says little about the position before it.
const GREATEST_SURPRISE: f32 = 0.1;

/// A game of self-play.
pub struct ScoredGame {
    /// It stands at the first position that was searched.
    pub start: Game,
    /// The score of each position, and the move that was made in it. Never empty.
    pub plies: Vec<(i32, Move)>,
    pub winner: Option<Color>,
}

impl fmt::Display for ScoredGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = self.start.areas().unwrap_or(&Layout::EMPTY);
        let result = self.winner.map_or(0.5, |winner| f32::from(winner == self.start.side()));
        write!(f, "{} ; {layout} ; {} ; {result} ; {}", self.start.fen(), self.plies[0].0, self.plies[0].1)?;
        self.plies[1..].iter().try_for_each(|(score, mv)| write!(f, " {score} {mv}"))
    }
}

/// The scores in a line.
pub fn count(line: &str) -> usize {
    1 + line.splitn(5, ';').nth(4).map_or(0, |game| game.split_ascii_whitespace().count() / 2)
}

/// The examples of all the lines, in their order, or the index of the first line that is no sample.
pub fn read<I: Inputs>(lines: &[&str], game: fn(Layout) -> (Box<dyn Rules>, I)) -> Result<Vec<Example<I>>, usize> {
    const CHUNK: usize = 256;
    let read_chunk = |(chunk, lines): (usize, &[&str])| {
        let mut examples = Vec::new();
        let mut last = ("none", game(Layout::EMPTY));
        for (index, line) in (chunk * CHUNK..).zip(lines) {
            let scored = Scored::read(&*last.1.0, line).ok_or(index)?;
            if scored.layout != last.0 {
                last = (scored.layout, game(scored.layout.parse().or(Err(index))?));
            }
            add_examples(&*last.1.0, last.1.1, &scored, &mut examples).ok_or(index)?;
        }
        Ok::<_, usize>(examples)
    };
    let mut examples = Vec::new();
    // A few chunks at a time, so that the examples are never held twice.
    for (part, lines) in lines.chunks(CHUNK * CHUNK).enumerate() {
        let chunks: Vec<_> =
            (part * CHUNK..(part + 1) * CHUNK).into_par_iter().zip(lines.par_chunks(CHUNK)).map(read_chunk).collect();
        for chunk in chunks {
            examples.extend(chunk?);
        }
    }
    Ok(examples)
}

fn add_examples<I: Inputs>(rules: &dyn Rules, inputs: I, first: &Scored, examples: &mut Vec<Example<I>>) -> Option<()> {
    let mut position = first.position;
    let mut score = first.score;
    let mut words = first.rest.split_ascii_whitespace();
    let mut plies = Vec::new();
    loop {
        let mv = words.next().map(|word| read_move(rules, &position, word).ok_or(())).transpose().ok()?;
        plies.push((position, expectation(score as f32), mv.is_none_or(|mv| is_quiet(rules, &position, mv))));
        let Some((mv, next)) = mv.zip(words.next()) else { break };
        position = rules.play(&position, mv);
        score = next.parse().ok()?;
    }
    let mut later = None;
    for (position, expected, is_quiet) in plies.into_iter().rev() {
        let surprise = later.map_or(0.0, |theirs: f32| 1.0 - theirs - expected);
        let target = expected + LAMBDA * surprise.clamp(-GREATEST_SURPRISE, GREATEST_SURPRISE);
        later = Some(target);
        examples.extend(is_quiet.then_some(Example {
            board: *position.board(),
            side: position.side(),
            inputs,
            target,
        }));
    }
    Some(())
}

/// Files hold millions of moves, all in coordinates, so this is far quicker than the reader for what people type.
fn read_move(rules: &dyn Rules, position: &Position, word: &str) -> Option<Move> {
    let squares = (word.get(..2)?.parse().ok()?, word.get(2..4)?.parse().ok()?);
    let promotion = Some(&word[4..]).filter(|letter| !letter.is_empty()).map(str::parse).transpose().ok()?;
    rules.legal_moves(position).into_iter().find(|mv| (mv.from(), mv.to()) == squares && mv.promotion() == promotion)
}

/// The search asks for an estimate only where no check or capture is pending.
fn is_quiet(rules: &dyn Rules, position: &Position, best: Move) -> bool {
    !rules.is_check(position) && !position.theirs().has(best.victim()) && best.promotion().is_none()
}
