//! Quick games of progressive chess. They are short, so every position that their searches work on is a sample.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::sample;
use crate::board::{Move, Piece};
use crate::progressive_chess::eval::{SeriesNetwork, probability};
use crate::progressive_chess::play::{Lesson, SeriesSearcher, best_of_beam};
use crate::proofs::book::StoreViews;
use crate::proofs::few_men::FewMen;
use crate::rules::{Game, Position, ProgressiveChess, Rules};
use crate::search::{Purpose, Searcher, Task, Verdict};

const NODES: u64 = 20_000;
const MEMORY: usize = 1 << 24;
/// The best turns all have about the same value, however many men they take. Spoilt ones show what a man is worth. Each
/// gets one part in so many of the nodes.
const SPOILT: u64 = 3;
const SPOILT_PART: u64 = 12;
/// The game goes on with a spoilt turn once in so many.
const SLIPS_ONE_IN: u32 = 8;
/// One game in so many loses men at random after its first turns, so that there are enough endings.
const THINNED_ONE_IN: u32 = 5;
/// The positions of one search that teach the chance of a mate. Those of a wide search are much alike.
const MATE_SAMPLES: usize = 32;
/// The weight of the later course of the game in the result of a position that is played, beside its own value.
const HINDSIGHT: f32 = 0.7;
/// One position in so many teaches the policy the best turn of a beam this wide. Most beams of the search are too narrow
/// to find more than the policy knows.
const TURNS_ONE_IN: u32 = 6;
const TEACHING_WIDTH: usize = 64;
const LAST_SERIES: u16 = 20;

pub fn play_game(start: &Game, network: &Arc<SeriesNetwork>, nodes: Option<u64>, seed: u64) -> Vec<String> {
    let Some(rules) = ProgressiveChess::of(start.rules()) else { return Vec::new() };
    let nodes = nodes.unwrap_or(NODES);
    let mut rng = Rng::with_seed(seed);
    let mut searcher = SeriesSearcher::new(rules, Arc::clone(network), &StoreViews::default(), MEMORY);
    searcher.lessons = Some(Default::default());
    // For each position, the last lesson, and whether it teaches the chance of a mate.
    let mut lessons = BTreeMap::<u64, (Lesson, bool)>::new();
    let mut search = |game: &Game, nodes, rng: &mut Rng| {
        let report = searcher
            .search(&Task { purpose: Purpose::Solve, ..Task::analysis(game.clone(), nodes, seed) }, &mut |_| {});
        let mut new = std::mem::take(searcher.lessons.as_mut().expect("they are kept").get_mut());
        rng.shuffle(&mut new);
        lessons.extend(new.into_iter().enumerate().map(|(index, it)| (it.position.key(), (it, index < MATE_SAMPLES))));
        report
    };

    let mut game = start.clone();
    for _ in 0..rng.usize(..4) {
        rng.choice(game.legal_moves()).into_iter().for_each(|mv| game.push(mv));
    }
    let mut thinned_at = (rng.u32(..THINNED_ONE_IN) == 0).then(|| rng.u16(4..7));
    // The positions that were searched, and whether the game went on with the best turn.
    let mut played = Vec::new();
    while game.outcome().is_none() && game.position().series() <= LAST_SERIES {
        let is_ending = FewMen::covers(game.position().board());
        let report = search(&game, if is_ending { 4 * nodes } else { nodes }, &mut rng);
        let best = report.best().expect("the game is not over");
        let is_over = report.verdict != Verdict::Unknown;
        let is_thinned = thinned_at.take_if(|&mut series| series == game.position().series()).is_some();
        let slips = rng.u32(..SLIPS_ONE_IN) == 0;
        played.push((*game.position(), !slips && !is_thinned));
        for next in (0..SPOILT).map(|_| spoilt(&game, best, &mut rng)).collect::<Vec<_>>() {
            if next.outcome().is_none() && !is_over && !FewMen::covers(next.position().board()) {
                search(&next, nodes / SPOILT_PART, &mut rng);
            }
        }
        if is_thinned {
            game = thinned(&game, rules, &mut rng);
        } else if is_over {
            break;
        } else if slips {
            game = spoilt(&game, best, &mut rng);
        } else {
            game.push_all(best);
        }
    }

    let results = hindsight(&played, &lessons);
    let line = |(key, (lesson, teaches_mate)): (u64, (Lesson, bool))| {
        let result = results.get(&key).copied().unwrap_or(probability(lesson.rest));
        let is_of_use = lesson.position.moves_made() == 0 && (teaches_mate || lesson.nodes > 0);
        let start = &lesson.position;
        let teaches_turn =
            is_of_use && lesson.nodes > 0 && !FewMen::covers(start.board()) && rng.u32(..TURNS_ONE_IN) == 0;
        let turn = teaches_turn.then(|| best_of_beam(rules, network, start, TEACHING_WIDTH));
        is_of_use.then(|| sample::write(rules, &lesson, teaches_mate, result, turn))
    };
    lessons.into_iter().filter_map(line).collect()
}

/// The expected result of each position that was played, by what came of it.
fn hindsight(played: &[(Position, bool)], lessons: &BTreeMap<u64, (Lesson, bool)>) -> BTreeMap<u64, f32> {
    let mut results = BTreeMap::new();
    let mut later = None;
    for &(position, is_followed) in played.iter().rev() {
        let Some(&(Lesson { mate, rest, .. }, _)) = lessons.get(&position.key()) else {
            later = None;
            continue;
        };
        let own = probability(rest);
        let result = later.filter(|_| is_followed).map_or(own, |later: f32| own + HINDSIGHT * (1.0 - later - own));
        results.insert(position.key(), result);
        later = Some(mate + (1.0 - mate) * result);
    }
    results
}

/// The game after a turn in which one move is left to chance, and so is each later one that this makes illegal.
fn spoilt(start: &Game, turn: &[Move], rng: &mut Rng) -> Game {
    let mut game = start.clone();
    let slip = rng.usize(..turn.len());
    for index in 0.. {
        let legal = game.legal_moves();
        let planned = turn.get(index).filter(|mv| index != slip && legal.contains(mv)).copied();
        match planned.or_else(|| rng.choice(legal)).filter(|_| game.side() == start.side()) {
            Some(mv) => game.push(mv),
            None => break,
        }
    }
    game
}

/// A game from the same position some series later, without most of its pieces and some of its pawns.
fn thinned(game: &Game, rules: ProgressiveChess, rng: &mut Rng) -> Game {
    let board = game.position().board();
    let pawns_kept = rng.f32();
    let is_kept = |&square: &_| match board.piece_on(square) {
        Some(Piece::King) => true,
        Some(Piece::Pawn) => rng.f32() < pawns_kept,
        _ => rng.u8(..5) == 0,
    };
    let board = board.only(board.occupied().iter().filter(is_kept).collect());
    let position = Position::at_series(board, game.position().series() + 2 * rng.u16(1..4), Default::default(), 0);
    rules.set_up(position).map_or_else(|_| game.clone(), |position| Game::new(rules.name(), Arc::new(rules), position))
}
