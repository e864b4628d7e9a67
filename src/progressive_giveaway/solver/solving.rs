//! One search for the value of a position. It needs no thread but those of the current rayon pool.

use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::agenda::{Agenda, Target};
use super::keeper::Keeper;
use crate::progressive_giveaway::eval::{Forcing, Status, lead, proof_costs, turn_value};
use crate::progressive_giveaway::prover::node::Branch;
use crate::progressive_giveaway::prover::{Length, ProvenTurn, Prover, SharedSearch, Tables, Work};
use crate::progressive_giveaway::sampler::Sampler;
use crate::proofs::checker::{Bounds, Claim, GameValue};
use crate::rules::{PROGRESSIVE_GIVEAWAY as RULES, Rules, Turn};
use crate::search::{Report, Task};

/// The best turns of a search that are looked at after each job.
const LEADERS: usize = 7;
/// The random turns among which one is sought that keeps a drawn ending.
const HOLDING_TRIES: usize = 1000;

pub struct Solving<'a> {
    pub(super) search: SharedSearch<'a>,
    pub(super) agenda: Mutex<Agenda>,
    /// Without one, what is proven stays in the tables.
    keeper: Option<&'a Keeper<'a>>,
}

impl<'a> Solving<'a> {
    /// It knows at once what the tables and their book do, so that no limit is too short for that.
    pub fn new(task: &'a Task, tables: &'a Tables, target: Target, keeper: Option<&'a Keeper<'a>>) -> Solving<'a> {
        let root = task.game.position();
        let agenda = Mutex::new(Agenda::new(*root, target, keeper.is_some(), task.seed));
        let solving = Solving { search: SharedSearch::new(task, tables), agenda, keeper };
        if task.game.outcome().is_some() {
            return solving;
        }
        match tables.result(&task.game) {
            // The rest of a turn of the book is in no table.
            Some((winner, proof)) => tables.store(root, Claim::wins(winner), proof, 0),
            None => solving.store_any_win([solving.random_turn()]),
        }
        for work in [Work::Win, Work::Loss] {
            let status = tables.status(root, work.claim(root.side())).unwrap_or(Status::Open(1.0));
            let status = solving.conclude(work, status);
            solving.agenda.lock().scheduler.update(work, status);
        }
        solving
    }

    /// Searches until the target is decided or a limit is reached, and calls `report` now and then.
    pub fn run(&self, report: impl FnMut() + Send) {
        if self.search.task.game.outcome().is_none() {
            self.search.run(|prover| self.step(prover), report);
        }
    }

    fn step(&self, prover: &mut Prover) -> ControlFlow<()> {
        self.keeper.map_or(ControlFlow::Continue(()), Keeper::save_parts)?;
        let Some(job) = prover.meter.has_time().then(|| self.agenda.lock().take()).flatten() else {
            return ControlFlow::Break(());
        };
        let (mut status, nodes) = self.search.prove(prover, job);
        if let Some(keeper) = self.keeper {
            keeper.log(self.search.goal(job.work).claim, &job.from, status, nodes);
        }
        if matches!(job.work, Work::Win | Work::Loss) {
            status = self.conclude(job.work, status);
        }
        self.agenda.lock().done(job, status, nodes);
        ControlFlow::Continue(())
    }

    /// Gives the agenda the verdict that the tables have, with its turn. Returns what else it may be told of `work`.
    fn conclude(&self, work: Work, status: Status<Length>) -> Status<Length> {
        let holding = (work == Work::Loss && status == Status::Disproven).then(|| self.holding_turn()).flatten();
        if work == Work::Loss {
            // A turn that is hard to refute may be a win which the sampling has missed.
            self.store_any_win(self.leaders(work).map(|branch| branch.turn).chain(holding.clone()));
        }
        if let Some((winner, ProvenTurn { turn, length })) = self.search.tables.result(&self.search.task.game) {
            let work = if winner == self.search.root.side() { Work::Win } else { Work::Loss };
            self.agenda.lock().conclude(work, Status::Proven(length), turn);
        } else if let Some(turn) = holding {
            self.agenda.lock().conclude(work, status, turn);
        }
        // A full table may have lost the turn of a proof. The search then finds it again.
        if status.is_proven() { Status::Open(1.0) } else { status }
    }

    /// Tells the tables of those turns that win at once, or lead to a win that they know.
    fn store_any_win(&self, turns: impl IntoIterator<Item = Turn>) {
        let SharedSearch { tables, root, .. } = self.search;
        let claim = Claim::wins(root.side());
        let mut forcing = Forcing::default();
        for turn in turns {
            let end = RULES.play_all(root, &turn);
            let forced = || forcing.status(&end, claim.aim, 0.0, &mut 0).with(Length { series: 1, work: 0 });
            if let Status::Proven(length) = tables.status(&end, claim).unwrap_or_else(forced) {
                tables.store(
                    root,
                    claim,
                    ProvenTurn { turn, length: length.after_turn(0) },
                    self.search.budget.nodes(),
                );
            }
        }
    }

    /// A turn that is proven not to lose. The rule of the bishop names none.
    fn holding_turn(&self) -> Option<Turn> {
        let SharedSearch { tables, root, .. } = self.search;
        let claim = Claim::does_not_lose(root.side());
        let holds = |turn: &Turn| tables.status(&RULES.play_all(root, turn), claim).is_some_and(Status::is_proven);
        let mut sampler = Sampler::new(0);
        (tables.turn(root, claim))
            .or_else(|| self.leaders(Work::Loss).find(|it| it.status == Status::Disproven).map(|it| it.turn))
            .or_else(|| (0..HOLDING_TRIES).map(|_| sampler.random_turn(root)).find(holds))
    }

    /// The turns that look best to the search of a claim, best first.
    fn leaders(&self, work: Work) -> impl Iterator<Item = Branch> {
        self.search.tables.leaders(self.search.root, self.search.goal(work), LEADERS).into_iter()
    }

    fn random_turn(&self) -> Turn {
        Sampler::new(self.search.task.seed).random_turn(self.search.root)
    }

    pub fn bounds(&self) -> Bounds {
        let game = &self.search.task.game;
        game.outcome()
            .map_or_else(|| self.agenda.lock().bounds(), |end| GameValue::of(end.winner(), game.side()).into())
    }

    /// Where nothing is proven, its turn is the likeliest to hold out.
    pub fn report(&self) -> Report {
        let search = &self.search;
        let root = search.root;
        if let Some(outcome) = search.task.game.outcome() {
            return Report::game_over(outcome, root.side());
        }
        let agenda = self.agenda.lock();
        let verdict = agenda.verdict();
        let leader = || self.leaders(Work::Loss).chain(self.leaders(Work::Win)).next().map(|branch| branch.turn);
        let turn = agenda.best().cloned().or_else(leader).unwrap_or_else(|| self.random_turn());
        // A claim that has not been searched has only the network's guess.
        let proof_cost = |work: Work, status| match status {
            Status::Disproven => None,
            Status::Open(proof_cost) if agenda.scheduler.spent(work) > 0 => Some(proof_cost),
            _ => Some(proof_costs(root, &mut 0).of(root, work.claim(root.side()).side)),
        };
        let ours = proof_cost(Work::Win, agenda.scheduler.win);
        let theirs = proof_cost(Work::Loss, agenda.scheduler.loss);
        let value = turn_value(ours, theirs, lead(root), root.quiet_series());
        search.report(verdict, vec![search.line(turn, verdict, value)])
    }
}
