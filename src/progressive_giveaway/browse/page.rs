//! What is proven of one position.

use std::sync::Arc;

use rayon::ThreadPool;

use crate::progressive_giveaway::book::{Book, LAST_SERIES_WHOLE, ProvenClaim, Survey, SurveyedTurn, USUAL_MOVES};
use crate::progressive_giveaway::proof::{Aim, Bounds, Claim, GameValue};
use crate::progressive_giveaway::solver::{Solver, Target};
use crate::rules::{Game, Turn};
use crate::search::{BookAdvice, EngineError, Limits, Options, Verdict, new_pool};

/// Far more than a turn that the book has left out needs.
const MOST_NODES: u64 = 50_000_000;
const HASH_MB: u32 = 64;

#[derive(Default)]
pub struct BookPage {
    pub bounds: Bounds,
    /// The most series that a win or a loss takes.
    pub within: Option<u32>,
    /// A turn that wins, or else one that is proven not to lose.
    pub best: Option<Turn>,
    /// Empty if the book knows nothing of any turn, or if they are too many to list.
    pub survey: Survey,
}

/// The page for a game of Progressive Giveaway, in short.
pub fn advise(game: &Game, options: &Options) -> Result<BookAdvice, EngineError> {
    let page = Browser::new(options)?.page(game);
    Ok(match (page.best, page.bounds.value()) {
        (Some(turn), Some(GameValue::Win)) => BookAdvice::Wins(turn),
        (Some(turn), _) => BookAdvice::Draws(turn),
        _ if page.within.is_some() => BookAdvice::Loses,
        _ => BookAdvice::Open(page.survey.open.into_iter().map(|open| open.turn).collect()),
    })
}

pub struct Browser {
    /// With one thread, it finds the same turn each time.
    solver: Solver,
    checkers: Arc<ThreadPool>,
}

impl Browser {
    /// With the books of these options. If they allow none, it has the built-in one all the same.
    pub fn new(options: &Options) -> Result<Browser, EngineError> {
        let own_book = options.own_book || options.store.is_none();
        let solver = Solver::new(Options { hash: HASH_MB, threads: 1, own_book, ..options.clone() })?;
        Ok(Browser { solver, checkers: Arc::new(new_pool(options.threads)?) })
    }

    pub(super) fn solver(&self) -> &Solver {
        &self.solver
    }

    fn book(&self) -> &Book {
        &self.solver.tables().book
    }

    pub fn page(&mut self, game: &Game) -> BookPage {
        Arc::clone(&self.checkers).install(|| self.look_up(game))
    }

    fn look_up(&mut self, game: &Game) -> BookPage {
        let (position, mover) = (game.position(), game.side());
        if game.outcome().is_some() {
            return BookPage { bounds: self.book().bounds(position).0, ..BookPage::default() };
        }
        self.book().approach(game, usize::MAX);
        let held = self.follow(game);
        let mut bounds = Bounds::of_all(held.iter().map(|&(claim, _)| claim), mover);
        let own = held.iter().find(|(claim, _)| claim.side == mover).and_then(|&(claim, _)| self.answer(game, claim));
        let length = own.as_ref().map(|own| own.length).or(held.first().map(|&(_, length)| length));
        let mut page = BookPage { bounds, within: length.filter(|_| bounds.has_winner()), ..BookPage::default() };
        page.best = own.and_then(|own| own.turn);
        let is_lost = bounds.at_most == GameValue::Loss;
        let survey = (bounds.at_least < GameValue::Win).then(|| self.book().survey(position, USUAL_MOVES)).flatten();
        let Some(mut survey) = survey.filter(|survey| survey.is_known() || is_lost) else { return page };
        // Up to that series the book has every refutation, so what it lacks is open.
        if position.series() > LAST_SERIES_WHOLE && bounds.at_least == GameValue::Loss && survey.best().is_none() {
            self.refute(game, &mut survey);
        }
        if is_lost && !survey.open.is_empty() {
            return page;
        }
        let (sum, length) = survey.bounds();
        bounds = bounds.and(sum);
        let best = survey.best().map(|best| best.turn.clone()).or(page.best);
        BookPage { bounds, within: bounds.has_winner().then_some(length), best, survey }
    }

    /// The claims that hold, with their lengths: those of the book, and those of a proof that the game has kept to.
    fn follow(&mut self, game: &Game) -> Vec<(Claim, u32)> {
        let (mut so_far, mut held) = (game.at_start(), Vec::new());
        for turn in game.turns() {
            let before = so_far.clone();
            so_far.push_all(&turn);
            let is_whole = so_far.position().moves_made() == 0;
            let is_kept = |own: &Turn| match is_whole {
                true => game.rules().play_all(before.position(), own) == *so_far.position(),
                false => own.starts_with(&turn),
            };
            let carried = self.with_book(&before, held).into_iter().filter_map(|(claim, mut length)| {
                if claim.side == before.side() {
                    length = self.answer(&before, claim).filter(|own| own.turn.as_ref().is_some_and(is_kept))?.length;
                }
                Some((claim, length.saturating_sub(is_whole.into())))
            });
            held = carried.collect();
        }
        self.with_book(game, held)
    }

    fn with_book(&self, game: &Game, held: Vec<(Claim, u32)>) -> Vec<(Claim, u32)> {
        let (known, length) = self.book().bounds(game.position());
        let bounds = known.and(Bounds::of_all(held.iter().map(|&(claim, _)| claim), game.side()));
        let length = held.first().filter(|_| !known.has_winner()).map_or(length, |&(_, length)| length);
        bounds.claims(game.side()).map(|claim| (claim, length)).collect()
    }

    /// The turn for a claim of the side to move that is known to hold.
    fn answer(&mut self, game: &Game, claim: Claim) -> Option<ProvenClaim> {
        let mut start = game.clone();
        let made = game.series_moves();
        made.iter().for_each(|_| _ = start.undo_move());
        let rest = |known: ProvenClaim| known.after(&made);
        let known = self.book().upholds_in(claim, game);
        known.or_else(|| self.search(&start, claim).and_then(rest)).or_else(|| self.search(game, claim))
    }

    fn search(&mut self, game: &Game, claim: Claim) -> Option<ProvenClaim> {
        self.solver.set_target(if claim.aim == Aim::Win { Target::Win } else { Target::AtLeastDraw });
        let report = self.solver.solve(game, &Limits { nodes: Some(MOST_NODES), ..Limits::default() }).ok()?;
        let length = if let Verdict::Win(length) = report.verdict { length } else { 0 };
        let is_proven = self.solver.bounds().implies(Bounds::of(claim, game.side()));
        is_proven.then(|| ProvenClaim { turn: report.best().cloned(), length })
    }

    /// Refutes the open turns, up to the first that holds out: then the position lies in no proof.
    fn refute(&mut self, game: &Game, survey: &mut Survey) {
        while let Some(open) = survey.open.last() {
            let mut next = game.clone();
            next.push_all(&open.turn);
            let Some(ProvenClaim { turn: reply, length }) = self.search(&next, Claim::wins(!game.side())) else {
                return;
            };
            let lost = SurveyedTurn { bounds: GameValue::Loss.into(), length: length + 1, reply, ..open.clone() };
            survey.open.pop();
            survey.lost.push(lost);
        }
    }
}
