//! The games that give the samples.
//!
//! The searches are so short that they often blunder, and the next few searches then show it. Such a move is taken back.
//! That costs one more search, and gives games like those of far longer searches. The line that refuted the move is
//! kept as a short game of its own, since a search meets such positions all the time.

use fastrand::Rng;

use super::games::ScoredGame;
use crate::board::Move;
use crate::rules::{Game, Turn};
use crate::search::{GREATEST_ESTIMATE, Searcher, Task, expectation};
use crate::train::quick_games::{is_clear, random_opening, winner};

/// No search takes more than so many times its nodes, even to finish an iteration.
const OVERRUN: u64 = 20;
/// One game in so many is played out, which shows how to win.
const PLAYED_OUT: u32 = 6;
/// A move is a blunder if its maker's expected result falls by more than this.
const BLUNDER: f32 = 0.15;
/// The moves that may be taken back in one position, and in a whole game.
const TAKEBACKS_A_PLY: usize = 3;
const TAKEBACKS_A_GAME: usize = 100;

/// The game of a seed, after the lines that were taken back in it. There are none if the opening ends the game.
pub fn play_game(start: &Game, searcher: &mut dyn Searcher, nodes: u64, seed: u64) -> Vec<ScoredGame> {
    let mut rng = Rng::with_seed(seed);
    let game = random_opening(start, &mut rng);
    let is_played_out = rng.u32(..PLAYED_OUT) == 0;
    let mut task = Task::analysis(game, nodes.saturating_mul(OVERRUN), 0);
    task.limits.enough_nodes = Some(nodes);
    let mut play = GameInPlay { searcher, task, rng, scores: Vec::new(), taken_back: Vec::new(), games: Vec::new() };
    while play.task.game.outcome().is_none() && !is_clear(&play.scores, is_played_out) {
        play.advance();
    }
    play.give_up_from(0);
    play.games
}

struct GameInPlay<'a> {
    searcher: &'a mut dyn Searcher,
    /// It holds the game.
    task: Task,
    rng: Rng,
    /// For each ply since the opening, its mover's score, and the moves that have been taken back there.
    scores: Vec<i32>,
    taken_back: Vec<Vec<Move>>,
    games: Vec<ScoredGame>,
}

impl GameInPlay<'_> {
    /// Makes the moves up to the next choice, and that one. If its score shows a blunder, that is taken back.
    fn advance(&mut self) {
        let first = self.scores.len();
        let score = loop {
            if let [only] = self.task.game.legal_moves()[..] {
                self.task.game.push(only);
                let goes_on = self.task.game.outcome().is_none();
                self.task.game.undo_move();
                if goes_on {
                    self.push(0, only, Vec::new());
                    continue;
                }
            }
            let (score, best) = self.search(Vec::new());
            self.push(score, best, Vec::new());
            break score;
        };
        self.rescore_from(first, score);
        if first > 0 && self.games.len() < TAKEBACKS_A_GAME {
            self.look_back(first, score);
        }
    }

    /// Goes back over the plies before `end` that hoped for far more than the last `score`, until one has a better move.
    fn look_back(&mut self, end: usize, score: i32) {
        for ply in (0..end).rev() {
            let found = self.as_seen_at(ply, score);
            let shortfall = expectation(self.scores[ply] as f32) - expectation(found as f32);
            if shortfall.abs() <= BLUNDER || shortfall > 0.0 && self.tries_another_move(ply, found) {
                return;
            }
            self.scores[ply] = found;
        }
    }

    /// Whether the move at `ply` has been taken back for one that scores more than `found`.
    fn tries_another_move(&mut self, ply: usize, found: i32) -> bool {
        if self.taken_back[ply].len() == TAKEBACKS_A_PLY {
            return false;
        }
        let later = self.undo_to(ply);
        let tried = [&self.taken_back[ply], &later[..1]].concat();
        let others: Vec<Move> = self.task.game.legal_moves().into_iter().filter(|mv| !tried.contains(mv)).collect();
        let better = (!others.is_empty()).then(|| self.search(others)).filter(|&(score, _)| score > found);
        self.task.game.push_all(&later);
        let Some((score, best)) = better else { return false };
        self.give_up_from(ply + 1);
        self.task.game.undo_move();
        self.scores.pop();
        self.taken_back.pop();
        self.push(score, best, tried);
        true
    }

    /// The score and the best of these `moves`, or of all if there are none.
    fn search(&mut self, moves: Vec<Move>) -> (i32, Move) {
        self.task.seed = self.rng.u64(..);
        self.task.limits.root_moves = moves.into_iter().map(|mv| Turn::from(&[mv][..])).collect();
        let report = self.searcher.search(&self.task, &mut |_| {});
        (report.score().clamp(-GREATEST_ESTIMATE, GREATEST_ESTIMATE), report.best().expect("the game is not over")[0])
    }

    fn push(&mut self, score: i32, mv: Move, taken_back: Vec<Move>) {
        self.scores.push(score);
        self.taken_back.push(taken_back);
        self.task.game.push(mv);
    }

    /// A score of the last ply, for the mover at another.
    fn as_seen_at(&self, ply: usize, score: i32) -> i32 {
        if (self.scores.len() - ply) % 2 == 1 { score } else { -score }
    }

    fn rescore_from(&mut self, first: usize, score: i32) {
        for ply in first..self.scores.len() {
            self.scores[ply] = self.as_seen_at(ply, score);
        }
    }

    /// Takes the game back to the position at `ply`, and returns the moves that were made since.
    fn undo_to(&mut self, ply: usize) -> Vec<Move> {
        let mut moves: Vec<Move> = (ply..self.scores.len()).filter_map(|_| self.task.game.undo_move()).collect();
        moves.reverse();
        moves
    }

    /// Makes the plies from `first` on a game of their own, if there are any.
    fn give_up_from(&mut self, first: usize) {
        let winner = winner(&self.task.game, &self.scores);
        let moves = self.undo_to(first);
        self.taken_back.truncate(first);
        let plies: Vec<_> = self.scores.drain(first..).zip(moves).collect();
        if !plies.is_empty() {
            self.games.push(ScoredGame { start: self.task.game.clone(), plies, winner });
        }
    }
}
