//! The games that puzzles come from, and the choice of a varied set.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::finder::{PuzzleFinder, random_turn};
use super::puzzle::Puzzle;
use crate::board::{Piece, Square};
use crate::engine::Engine;
use crate::rules::Game;
use crate::search::{EngineError, Limits, Options, Purpose};
use crate::variant::Variant;

/// The players make sensible turns, and still overlook things.
const SKILLS: RangeInclusive<u32> = 4..=9;
const HASH: u32 = 16;
/// The series that the puzzles take in turn. In Progressive Giveaway a side has too many men to lose before the fifth.
const SERIES_OF_MATES: [usize; 12] = [4, 5, 3, 6, 4, 5, 6, 4, 5, 3, 6, 7];
const SERIES_OF_GIVEAWAY: [usize; 8] = [7, 8, 6, 7, 5, 8, 6, 9];
/// The games that one puzzle may take. Then the next series has its turn.
const MOST_GAMES: usize = 300;
/// At most one puzzle in so many has the same last move of its first turn.
const LAST_MOVE_SHARE: usize = 20;

/// Why no puzzles can be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// This variant has one move a turn.
    #[error("puzzles are made only for the progressive games, and {0} is not one")]
    NotProgressive(&'static str),
    /// The engine could not be started.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Plays games against itself on one thread, and takes at most one puzzle from each. See [the example](super).
pub struct PuzzleMaker {
    variant: &'static Variant,
    player: Engine,
    finder: PuzzleFinder,
    rng: Rng,
}

impl PuzzleMaker {
    /// The same seed gives the same puzzles.
    pub fn new(variant: &'static Variant, seed: u64) -> Result<PuzzleMaker, PuzzleError> {
        if !variant.is_progressive() {
            return Err(PuzzleError::NotProgressive(variant.name()));
        }
        let options = Options { hash: HASH, own_book: false, ..Options::default() };
        let finder = PuzzleFinder::new(variant, &options)?;
        Ok(PuzzleMaker { variant, player: Engine::new(variant, options)?, finder, rng: Rng::with_seed(seed) })
    }

    /// So many puzzles, the easiest first, or fewer if its games stop giving new ones. It calls `on_puzzle` for each.
    pub fn make(&mut self, count: usize, mut on_puzzle: impl FnMut()) -> Vec<Puzzle> {
        let mut puzzles = Vec::new();
        let is_chess = self.variant.new_game().is_progressive_chess();
        let round: &[usize] = if is_chess { &SERIES_OF_MATES } else { &SERIES_OF_GIVEAWAY };
        let mut failures = 0;
        for &series in round.iter().cycle() {
            if puzzles.len() == count || failures == round.len() {
                break;
            }
            let mut found = (0..MOST_GAMES).filter_map(|_| {
                let game = self.play_up_to(series)?;
                self.finder.find(&game, &mut self.rng)
            });
            failures += 1;
            if let Some(puzzle) = found.find(|puzzle| adds_variety(puzzle, &puzzles, count)) {
                puzzles.push(puzzle);
                failures = 0;
                on_puzzle();
            }
        }
        puzzles.sort_by_cached_key(Puzzle::grade);
        puzzles
    }

    /// A game with a random first move, unless it ends before this series.
    fn play_up_to(&mut self, series: usize) -> Option<Game> {
        let mut game = self.variant.new_game();
        game.push_all(&random_turn(&game, &mut self.rng));
        let options = Options { skill: self.rng.u32(SKILLS), seed: self.rng.u64(1..), ..self.player.options().clone() };
        self.player.set_options(options).expect("the threads and the files are the same");
        for _ in 2..series {
            let report = self.player.search(&game, Purpose::Play, &Limits::default(), |_| {});
            game.push_all(report.best()?);
        }
        game.outcome().is_none().then_some(game)
    }
}

/// Whether a set that is to have `count` puzzles has room for one like this.
fn adds_variety(puzzle: &Puzzle, others: &[Puzzle], count: usize) -> bool {
    let last = last_move(puzzle);
    let men_go_to = |puzzle: &Puzzle| {
        let mut squares: Vec<Square> = puzzle.line[0].iter().map(|mv| mv.to()).collect();
        squares.sort();
        squares
    };
    let squares = men_go_to(puzzle);
    others.iter().all(|other| other.game.position() != puzzle.game.position() && men_go_to(other) != squares)
        && others.iter().filter(|other| last_move(other) == last).count() < count.div_ceil(LAST_MOVE_SHARE)
}

/// The man who ends the first turn, and his square.
fn last_move(puzzle: &Puzzle) -> Option<(Piece, Square)> {
    let square = puzzle.line[0].last()?.to();
    let end = puzzle.game.rules().play_all(puzzle.game.position(), &puzzle.line[0]);
    Some((end.board().piece_on(square)?, square))
}
