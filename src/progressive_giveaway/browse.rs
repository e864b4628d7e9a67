//! What the opening book knows of a position. The last turns that it leaves out of its proofs are found again here.

use super::book::{Book, LAST_SERIES_WHOLE, Lost, Survey, Win};
use super::proof::GameValue;
use super::solver::Solver;
use crate::rules::Game;
use crate::search::{BookAdvice, EngineError, Limits, Options, Verdict};

/// Far more than a turn that the book has left out needs.
const MOST_NODES: u64 = 50_000_000;
const HASH_MB: u32 = 64;

#[derive(Default)]
pub struct BookPage {
    /// For the side to move.
    pub value: Option<GameValue>,
    /// The most series that a win or a loss takes.
    pub within: Option<u32>,
    pub win: Option<Win>,
    /// Empty if no turn is known to lose, or if they are too many to list.
    pub survey: Survey,
}

impl BookPage {
    pub fn into_advice(self) -> BookAdvice {
        match self.win {
            Some(win) => BookAdvice::Wins(win.turn),
            None if self.within.is_some() => BookAdvice::Loses,
            None => BookAdvice::Open(self.survey.open),
        }
    }
}

/// The page for a game of Progressive Giveaway.
pub fn browse(game: &Game) -> Result<BookPage, EngineError> {
    if let Some(outcome) = game.outcome() {
        return Ok(BookPage { value: Some(GameValue::of(outcome.winner(), game.side())), ..BookPage::default() });
    }
    let mut solver = Solver::new(Options { hash: HASH_MB, ..Options::default() })?;
    solver.set_wins_only(true);
    let (win, loss) = follow_proof(&mut solver, game);
    if let Some(win) = win {
        return Ok(BookPage {
            value: Some(GameValue::Win),
            within: Some(win.length),
            win: Some(win),
            ..BookPage::default()
        });
    }
    let mut survey = Book::built_in().survey(game.position()).filter(|survey| survey.is_known() || loss.is_some());
    // Up to that series the book has every refutation, so what it lacks is open.
    if let Some(survey) = survey.as_mut().filter(|_| game.position().series() > LAST_SERIES_WHOLE) {
        refute(&mut solver, game, survey);
    }
    let survey = survey.filter(|survey| survey.open.is_empty() || loss.is_none()).unwrap_or_default();
    let toughest = survey.lost.iter().map(|lost| lost.length).max().filter(|_| survey.open.is_empty());
    let within = toughest.or(loss);
    Ok(BookPage { value: within.map(|_| GameValue::Loss), within, win: None, survey })
}

/// The win of the side to move, or else the length of its loss, if the game has kept to a proof.
fn follow_proof(solver: &mut Solver, game: &Game) -> (Option<Win>, Option<u32>) {
    let (mut so_far, mut loss, mut is_won) = (game.at_start(), None, false);
    for turn in game.turns() {
        let (start, win) = (*so_far.position(), win_in(solver, &so_far, is_won));
        so_far.push_all(&turn);
        if so_far.position().moves_made() > 0 {
            let rest = |win: Win| Some(Win { turn: win.turn.strip_prefix(&turn[..])?.into(), ..win });
            return (win.and_then(rest), loss);
        }
        let kept = win.filter(|win| game.rules().play_all(&start, &win.turn) == *so_far.position());
        (is_won, loss) = (loss.is_some(), kept.map(|win| win.length - 1));
    }
    (win_in(solver, game, is_won), loss)
}

/// The book's win, or the search's if the position `is_won` by a proof.
fn win_in(solver: &mut Solver, game: &Game, is_won: bool) -> Option<Win> {
    Book::built_in().win_in(game).or_else(|| is_won.then(|| find_win(solver, game))?)
}

fn find_win(solver: &mut Solver, game: &Game) -> Option<Win> {
    let report = solver.solve(game, &Limits { nodes: Some(MOST_NODES), ..Limits::default() }).ok()?;
    let Verdict::Win(length) = report.verdict else { return None };
    Some(Win { turn: report.best()?.clone(), length })
}

/// Refutes the open turns, up to the first that holds out: then the position lies in no proof.
fn refute(solver: &mut Solver, game: &Game, survey: &mut Survey) {
    while let Some(turn) = survey.open.last() {
        let mut next = game.clone();
        next.push_all(turn);
        let Some(win) = find_win(solver, &next).filter(|_| next.side() != game.side()) else { return };
        survey.lost.extend(survey.open.pop().map(|turn| Lost { turn, reply: Some(win.turn), length: win.length + 1 }));
    }
}
