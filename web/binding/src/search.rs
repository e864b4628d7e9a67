//! The calls that search. They run in a worker.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use slavina::progressive_chess::MateFinder;
use slavina::record::{Review, TurnReview};
use slavina::{Clock, Color, Engine, Game, Limits, Line, Options, Purpose, Report, Turn, Variant};

use crate::game::{Spec, coordinates, steps};
use crate::value::value;
use crate::{Answer, post_progress};

/// A module never gives memory back, and a phone has little.
const HASH_MB: u32 = 64;

thread_local! {
    /// It is kept for what it has proven.
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

/// The times are in milliseconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    game: Spec,
    purpose: Option<String>,
    movetime: u64,
    /// The time left, and the increment.
    clock: Option<[u64; 2]>,
    level: Option<u32>,
    lines: Option<u32>,
    #[serde(default)]
    with_book: bool,
}

impl Search {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.hash = HASH_MB;
        options.own_book = self.with_book;
        options.skill = self.level.unwrap_or(options.skill);
        options.multipv = self.lines.unwrap_or(options.multipv);
        options
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.movetime = Some(Duration::from_millis(self.movetime));
        limits.clock = self.clock.map(|[remaining, increment]| {
            let mut clock = Clock::default();
            clock.remaining = Duration::from_millis(remaining);
            clock.increment = Duration::from_millis(increment);
            clock
        });
        limits
    }

    fn with_engine<T>(&self, work: impl FnOnce(&mut Engine, &Game) -> T) -> Answer<T> {
        let game = self.game.game()?;
        let mut engine = ENGINE.take().map_or_else(|| Engine::new(game.variant(), self.options()), Ok)?;
        engine.set_options(self.options())?;
        let result = work(&mut engine, &game);
        ENGINE.set(Some(engine));
        Ok(result)
    }
}

pub fn search(request: Search) -> Answer<Value> {
    let purpose = match request.purpose.as_deref() {
        Some("play") => Purpose::Play,
        Some("solve") => Purpose::Solve,
        _ => Purpose::Analyse,
    };
    request.with_engine(|engine, game| {
        let on_progress = |report: &Report| describe(game, report).iter().for_each(post_progress);
        describe(game, &engine.search(game, purpose, &request.limits(), on_progress))
    })?
}

fn describe(game: &Game, report: &Report) -> Answer<Value> {
    let line = |line: &Line| {
        Ok(json!({
            "value": value(game.side(), line.verdict, Some(line.score)),
            "isSafe": line.safe,
            "turn": coordinates(line.turns[0].iter().copied()),
            "steps": steps(game, line.turns.iter().flat_map(|turn| turn.iter().copied()))?,
        }))
    };
    Ok(json!({
        "value": value(game.side(), report.verdict, Some(report.score())),
        "lines": report.lines.iter().map(line).collect::<Answer<Vec<_>>>()?,
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.time.as_secs_f64(),
    }))
}

pub fn mate(request: Search) -> Answer<Value> {
    mate_in(&request.game.game()?, &request)
}

/// The mate that the other side would have if the series ended here.
pub fn threat(request: Search) -> Answer<Value> {
    mate_in(&request.game.game()?.after_passing().ok_or("a side that is in check must get out of it first")?, &request)
}

fn mate_in(game: &Game, request: &Search) -> Answer<Value> {
    let mates = MateFinder::new(request.options())?.find(game, &request.limits());
    let mates = mates.ok_or("the mate finder is for progressive chess")?;
    Ok(json!({
        "exists": mates.exists(),
        "steps": steps(game, mates.turns.iter().take(1).flat_map(|turn| turn.iter().copied()))?,
        "isShortest": mates.is_shortest,
        "isItalian": mates.is_italian,
    }))
}

/// Its progress is the number of turns that have had their first search.
pub fn review(request: Search) -> Answer<Vec<Value>> {
    let moves = |turns: &[Turn]| coordinates(turns.iter().flat_map(|turn| turn.iter().copied()));
    let describe = |turn: &TurnReview| {
        let for_white = |points: f64| if turn.side() == Color::White { points } else { 1.0 - points };
        json!({
            "length": turn.turn.len(),
            "value": value(turn.side(), turn.after.verdict, turn.after.score),
            "points": turn.after.points().map(for_white),
            "sign": turn.sign(),
            "sentence": turn.to_string(),
            "better": moves(&turn.better),
            "refutation": moves(&turn.refutation),
        })
    };
    let mut searched = 0;
    let on_turn = || {
        searched += 1;
        post_progress(&json!(searched));
    };
    let review = request.with_engine(|engine, game| Review::new(engine, game, &request.limits(), on_turn))?;
    Ok(review.turns().iter().map(describe).collect())
}

#[derive(Deserialize)]
pub struct FairStart {
    game: Spec,
    seed: u64,
}

pub fn fair_start(FairStart { game, seed }: FairStart) -> Answer<Spec> {
    Ok(Spec::start_of(&game.game()?.fair_start(seed)?))
}

/// The searches of `slavina bench`.
pub fn bench(variant: String) -> Answer<Value> {
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for searched in Engine::bench(Variant::read(&variant)?) {
        let (_, report) = searched?;
        nodes += report.nodes;
        time += report.time;
    }
    Ok(json!({ "nodes": nodes, "seconds": time.as_secs_f64() }))
}
