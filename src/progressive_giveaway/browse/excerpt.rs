//! As much of the proofs below a position as fits into a page that needs no program.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU16;

use foldhash::{HashMap, HashSet};

use super::page::{BookPage, Browser};
use crate::progressive_giveaway::book::{Book, Survey, USUAL_MOVES, list_turns};
use crate::progressive_giveaway::proof::{BishopRule, Claim, drawn_ending};
use crate::progressive_giveaway::prover::Prover;
use crate::progressive_giveaway::sampler::Tools;
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn};
use crate::search::{Budget, Meter, Stop};

/// About 3 MB, and some seconds of finding again what the book leaves out.
const MOST_ANSWERS: usize = 120_000;
const MOST_NODES: u64 = 150_000_000;
const MOST_SURVEYS: usize = 40;
/// A series is counted by so many moves, to tell when it is due.
const GLANCE: u64 = 20_000;
const RECENT_TURNS: usize = 32;
const WALK_MEMORY: usize = 16 << 20;

#[derive(Default)]
pub struct Excerpt {
    /// The turn of the side to move, and the claim that it upholds. It is empty in a drawn ending.
    pub answers: Vec<(Position, Claim, Turn)>,
    /// The positions that are open, if something is known of their turns.
    pub surveys: Vec<(Position, Survey)>,
}

struct Gathering<'a> {
    prover: Prover<'a>,
    excerpt: Excerpt,
    met: HashSet<(Claim, Position)>,
    /// The positions where the other side is to move, by the number of lines that are as wide. So a narrow proof goes to
    /// its end before a wide one goes on.
    defences: BTreeMap<(u64, usize), (Claim, Position)>,
    recent: HashMap<u16, Vec<Turn>>,
}

/// The excerpt below a game, whose page is known.
pub fn excerpt(browser: &Browser, game: &Game, page: &BookPage) -> Excerpt {
    let (tables, start) = (browser.solver().tables(), game.position());
    let (budget, deepest) = (Budget::new(Stop::default(), None, MOST_NODES), AtomicU16::new(0));
    let prover = Prover::new(tables, Meter::new(&budget), Tools::new(WALK_MEMORY, 0), &deepest);
    let (excerpt, met, defences, recent) = Default::default();
    let mut gathering = Gathering { prover, excerpt, met, defences, recent };
    for claim in page.bounds.claims(game.side()) {
        gathering.add(claim, start, page.best.clone(), 1);
    }
    if !page.bounds.has_winner() {
        gathering.add_open(&tables.book, start);
    }
    while let Some(((width, _), (claim, position))) = gathering.defences.pop_first() {
        if gathering.is_full() {
            break;
        }
        for (_, end) in gathering.turns(&position, 4 * USUAL_MOVES).0 {
            gathering.add(claim, &end, None, width);
        }
    }
    gathering.excerpt
}

impl Gathering<'_> {
    fn is_full(&mut self) -> bool {
        self.excerpt.answers.len() >= MOST_ANSWERS || !self.prover.meter.has_time()
    }

    fn turns(&mut self, position: &Position, most_moves: u64) -> (Vec<(Turn, Position)>, bool) {
        let mut moves = 0;
        let turns = list_turns(position, |made| {
            moves = made;
            made <= most_moves
        });
        self.prover.meter.count(moves);
        turns
    }

    /// Goes down the open lines, and takes in what is proven beside them.
    fn add_open(&mut self, book: &Book, start: &Position) {
        let (mut open, mut looks) = (std::collections::VecDeque::from([(*start, 1u64)]), 0..MOST_SURVEYS);
        while let Some(((position, width), _)) = open.pop_front().zip(looks.next()) {
            let Some(survey) = book.survey(&position, USUAL_MOVES).filter(Survey::is_known) else { continue };
            let wider = width.saturating_mul((survey.lost.len() + survey.open.len()) as u64);
            for turn in survey.lost.iter().chain(&survey.open) {
                let claims = turn.bounds.seen_by(turn.end.side(), position.side()).claims(turn.end.side());
                claims.for_each(|claim| self.add(claim, &turn.end, None, wider));
            }
            let below = width.saturating_mul(survey.open.len() as u64);
            open.extend(survey.undecided().map(|turn| (turn.end, below)));
            self.excerpt.surveys.push((position, survey));
        }
    }

    /// Takes in a claim that holds. Its `turn` is looked for if it is needed and not given.
    fn add(&mut self, claim: Claim, position: &Position, turn: Option<Turn>, width: u64) {
        if RULES.outcome(position).is_some() || self.is_full() || !self.met.insert((claim, *position)) {
            return;
        }
        if position.side() != claim.side {
            let (turns, is_all) = self.turns(position, GLANCE);
            let count = turns.iter().filter(|(_, end)| RULES.outcome(end).is_none()).count() as u64;
            if count > 0 || !is_all {
                let width = width.saturating_mul(if is_all { count } else { 10 * GLANCE });
                self.defences.insert((width, self.met.len()), (claim, *position));
            }
        } else if drawn_ending(claim, position.board(), BishopRule::Wide).is_some() {
            self.excerpt.answers.push((*position, claim, Turn::default()));
        } else {
            let recent = self.recent.entry(position.series()).or_default();
            let turn = turn.or_else(|| self.prover.tables.turn(position, claim));
            let Some(turn) = turn.or_else(|| self.prover.guide(claim, position, recent)) else { return };
            recent.retain(|other| *other != turn);
            recent.insert(0, turn.clone());
            recent.truncate(RECENT_TURNS);
            let end = RULES.play_all(position, &turn);
            self.excerpt.answers.push((*position, claim, turn));
            self.add(claim, &end, None, width);
        }
    }
}
