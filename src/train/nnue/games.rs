//! Games as lines of a file of samples, and the examples that they give.
//!
//! A line is a [`Scored`] position. The game may follow: `; move score move score ..`, each score that of the position
//! after the move, for the side that is then to move.

use std::fmt;

use super::run::{LONGEST_RUN, Run};
use crate::alphabeta::nnue::Inputs;
use crate::board::{Color, Layout, Move};
use crate::rules::{Game, Position, Rules};
use crate::search::expectation;
use crate::train::scored::Scored;

/// See [`Fitting::lambda`](crate::train::Fitting::lambda).
pub const USUAL_LAMBDA: f32 = 0.85;
/// With that lambda, a greater change of the expected result comes from a blunder, which says little about the position
/// before it.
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

/// The rules that allow every move of the games that share a network, and its inputs, on a layout.
pub type OnLayout<I> = fn(Layout) -> (Box<dyn Rules>, I);

/// What adds the runs of a line to a list, unless it is no sample.
pub fn reader<I: Inputs>(on_layout: OnLayout<I>, lambda: f32) -> impl FnMut(&str, &mut Vec<Run<I>>) -> Option<()> {
    let mut layout = String::from("none");
    let (mut rules, mut inputs) = on_layout(Layout::EMPTY);
    move |line, runs| {
        let first = Scored::read(&*rules, line)?;
        if first.layout != layout {
            (rules, inputs) = on_layout(first.layout.parse().ok()?);
            layout = first.layout.into();
        }
        let mut plies = read_plies(&*rules, &first)?;
        look_ahead(&mut plies, lambda);
        runs.extend(plies.chunks(LONGEST_RUN).rev().map(|plies| run_of(inputs, plies)).filter(|run| run.count() > 0));
        Some(())
    }
}

/// A position of a game.
struct ScoredPly {
    position: Position,
    /// The result that the mover should expect.
    target: f32,
    best: Option<Move>,
    is_quiet: bool,
}

fn read_plies(rules: &dyn Rules, first: &Scored) -> Option<Vec<ScoredPly>> {
    let mut position = first.position;
    let mut score = first.score;
    let mut words = first.rest.split_ascii_whitespace();
    let mut plies = Vec::new();
    loop {
        let best = words.next().map(|word| read_move(rules, &position, word).ok_or(())).transpose().ok()?;
        let is_quiet = best.is_none_or(|mv| is_quiet(rules, &position, mv));
        plies.push(ScoredPly { position, target: expectation(score as f32), best, is_quiet });
        let Some((mv, next)) = best.zip(words.next()) else { return Some(plies) };
        position = rules.play(&position, mv);
        score = next.parse().ok()?;
    }
}

/// Corrects each target by those after it.
fn look_ahead(plies: &mut [ScoredPly], lambda: f32) {
    // Sound play drifts by the root of the plies that are looked at.
    let greatest = GREATEST_SURPRISE * ((1.0 - USUAL_LAMBDA) / (1.0 - lambda)).sqrt();
    let mut later = None;
    for ply in plies.iter_mut().rev() {
        let surprise = later.map_or(0.0, |theirs: f32| 1.0 - theirs - ply.target);
        ply.target += lambda * surprise.clamp(-greatest, greatest);
        later = Some(ply.target);
    }
}

fn run_of<I>(inputs: I, plies: &[ScoredPly]) -> Run<I> {
    let target = |ply: &ScoredPly| ply.is_quiet.then_some(ply.target);
    let first = &plies[0].position;
    let mut run = Run::new(inputs, *first.board(), first.side(), target(&plies[0]));
    for (mv, next) in plies.iter().filter_map(|ply| ply.best).zip(&plies[1..]) {
        run.push(mv, target(next));
    }
    run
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
