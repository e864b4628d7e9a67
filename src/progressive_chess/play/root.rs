//! One round at the root: a hunt for mate, and then the search of the turns that look best.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::candidates::SeriesCandidates;
use super::choice::Choice;
use super::contenders::{Contender, Contenders};
use super::round::Round;
use super::score::ALL_TRIED_LOSE;
use super::tables::{Hunted, SeriesTables};
use super::threats::Threats;
use super::tree::{FULL_WINDOW, Tree};
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess, Rules};
use crate::search::{INFINITE, Idea, Line, Verdict};

/// What lasts from one round to the next.
pub struct SeriesRoot<'a> {
    pub rules: ProgressiveChess,
    pub tables: &'a SeriesTables,
    pub position: &'a Position,
    /// The number of lines to report.
    pub wanted: usize,
    /// For the mover's own mate.
    pub hunt: Hunt,
    /// One for each thread.
    pub trees: Vec<Mutex<Tree<'a>>>,
    pub verdict: Verdict,
    pub contenders: Contenders<'a>,
    /// The number of different turns, once a beam has had room for all.
    pub turns: Option<usize>,
}

impl SeriesRoot<'_> {
    /// With a turn in hand from the start, the search can end at any moment.
    pub fn begin(&mut self) {
        let greedy = self.trees[0].lock().candidates(self.position, 1, &Threats::default());
        let greedy = greedy.expect("the narrowest beam always finishes");
        let end = &greedy.ends[0];
        let line = Line { turns: vec![greedy.turn(end)], ..Line::empty(self.verdict, end.estimate) };
        self.contenders.add(Contender::new(line, end.position, false));
    }

    /// Searches one round on every thread, with so many nodes for the mover's own mate. Returns whether it was finished.
    pub fn search(&mut self, round: Round, hunt_nodes: u64) -> bool {
        debug_assert!(round.depth() > 0);
        debug_assert!(self.wanted > 0);

        self.hunt_own_mate(hunt_nodes);
        if self.verdict == Verdict::Win(1) && self.wanted == 1 {
            return true;
        }
        // The beam runs on one thread, so the others go on with the hunt.
        let candidates = rayon::broadcast(|thread| {
            let mut tree = self.trees[thread.index()].lock();
            if thread.index() == 0 {
                return tree.candidates(self.position, round.width(), &Threats::default());
            }
            if self.tables.hunted(self.position) != Hunted::ToTheEnd {
                self.hunt.work(&mut tree.meter, round.hunt() / 2);
            }
            None
        });
        self.note_own_mate();
        let Some(candidates) = candidates.into_iter().flatten().next() else { return false };
        let is_finished = self.choose(&candidates, round) && self.vary(&candidates, round);
        self.notice_win();
        is_finished
    }

    /// Gives the hunt for the mover's own mate so many more `nodes` on each thread.
    pub fn hunt_own_mate(&mut self, nodes: u64) {
        if self.tables.hunted(self.position) != Hunted::ToTheEnd {
            rayon::broadcast(|thread| self.hunt.work(&mut self.trees[thread.index()].lock().meter, nodes));
            self.note_own_mate();
        }
    }

    fn note_own_mate(&mut self) {
        match self.hunt.finding() {
            Finding::Mate(turn) => {
                let end = self.rules.play_all(self.position, &turn);
                self.contenders.add(Contender::new(Line::mating(turn), end, true));
                self.notice_win();
            }
            Finding::NoMate => self.tables.add_hunt(self.position, Hunted::ToTheEnd, self.nodes()),
            Finding::Open => {}
        }
    }

    /// Whether the limits let every thread go on.
    pub fn has_time(&self) -> bool {
        self.trees.iter().all(|tree| tree.lock().meter.has_time_now())
    }

    /// Whether the hunt for the mover's own mate has not come to an end.
    pub fn may_have_mate(&self) -> bool {
        self.hunt.finding() == Finding::Open && self.tables.hunted(self.position) != Hunted::ToTheEnd
    }

    /// The nodes so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.trees.iter().map(|tree| tree.lock().meter.nodes()).sum()
    }

    /// A turn that is proven to win proves the position.
    pub fn notice_win(&mut self) {
        if let Some(win @ Verdict::Win(_)) = self.contenders.iter().next().map(|best| best.line.verdict) {
            self.verdict = win;
        }
    }

    /// Judges the best turns of the last round, and then the candidates. Returns whether it was finished.
    fn choose(&mut self, candidates: &SeriesCandidates, round: Round) -> bool {
        let mut earlier = self.contenders.advice();
        let favourites = self.contenders.favourites();
        let others: Vec<_> = favourites.into_iter().filter(|it| earlier.iter().all(|old| old.end != it.end)).collect();
        earlier.extend(others);
        let is_new = |position| earlier.iter().all(|old| old.end != position);
        let new: Vec<_> = candidates.ends.iter().filter(|end| is_new(end.position)).collect();
        let candidate = |index: usize| match index.checked_sub(earlier.len()) {
            None => Some((earlier[index].end, earlier[index].line.turns[0].clone())),
            Some(index) => new.get(index).map(|end| (end.position, candidates.turn(end))),
        };

        let choice = Mutex::new(Choice::new(round, self.wanted, self.wanted.max(earlier.len()) - 1));
        let judged = Mutex::new(Contenders::new(self.tables, self.wanted));
        earlier.iter().for_each(|old| judged.lock().add(old.clone()));
        let next = AtomicUsize::new(0);
        let unfinished = rayon::broadcast(|thread| {
            let mut tree = self.trees[thread.index()].lock();
            let next_alpha = || Some(choice.lock()).filter(|choice| choice.wants_more()).map(|choice| choice.alpha());
            while let Some(alpha) = next_alpha() {
                let index = next.fetch_add(1, Relaxed);
                let Some((end, turn)) = candidate(index) else { break };
                let alpha = if index < earlier.len() { -INFINITE } else { alpha };
                let Some((line, was_searched)) = tree.judge(self.position, &end, turn, round, [alpha, INFINITE]) else {
                    return Some(index);
                };
                judged.lock().add(Contender::new(line.clone(), end, line.rank() > alpha));
                choice.lock().add(line, was_searched);
            }
            None
        });
        let unfinished = unfinished.into_iter().flatten().min();

        let turns = candidates.is_complete().then_some(earlier.len() + new.len());
        self.turns = self.turns.or(turns);
        let verdict = choice.into_inner().verdict(turns);
        if verdict != Verdict::Unknown {
            self.verdict = verdict;
        }
        // Until the earlier best have been judged again, the new estimates cannot be held against theirs.
        if unfinished.is_none_or(|index| index >= earlier.len()) {
            self.contenders = judged.into_inner();
        } else {
            let judged = judged.into_inner();
            judged
                .iter()
                .filter(|it| it.line.verdict != Verdict::Unknown)
                .for_each(|it| self.contenders.add(it.clone()));
        }
        if !self.contenders.has_survivor()
            && self.verdict == Verdict::Unknown
            && let Some((end, turn)) = candidate(unfinished.unwrap_or(next.into_inner()))
        {
            self.contenders.add(Contender::new(Line::unsearched(turn, ALL_TRIED_LOSE), end, false));
        }
        unfinished.is_none()
    }

    /// For several lines, judges the likeliest candidates that are no twins of the contenders, and gives the favourites
    /// exact scores. Returns whether it was finished.
    fn vary(&mut self, candidates: &SeriesCandidates, round: Round) -> bool {
        if self.wanted == 1 {
            return true;
        }
        let mut tree = self.trees[0].lock();
        let mut ends = candidates.ends.iter();
        for _ in 0..round.most_turns() + self.wanted {
            if !tree.meter.has_time_now() {
                return false;
            }
            let ideas = self.contenders.ideas();
            let inexact = self.contenders.favourites().into_iter().find(|favourite| !favourite.is_exact);
            let new_idea = || {
                let mut turns = ends.by_ref().map(|end| (end.position, candidates.turn(end)));
                turns.find(|(end, turn)| {
                    let new = Idea { turn, end: *end, verdict: Verdict::Unknown };
                    !ideas.iter().any(|old| old.idea().is_twin_of(&new))
                        && self.contenders.iter().all(|old| old.end != *end)
                })
            };
            let inexact = inexact.map(|favourite| (favourite.end, favourite.line.turns[0].clone()));
            let Some((end, turn)) = inexact.or_else(|| (ideas.len() < self.wanted).then(new_idea)?) else { break };
            let Some((line, _)) = tree.judge(self.position, &end, turn, round, FULL_WINDOW) else { return false };
            self.contenders.add(Contender::new(line, end, true));
        }
        true
    }

    /// The lines to report, the best first.
    pub fn lines(&self) -> Vec<Line> {
        let is_proven = self.verdict != Verdict::Unknown;
        let chosen = if is_proven { self.contenders.favourites() } else { self.contenders.advice() };
        let mut lines: Vec<Line> = chosen.into_iter().map(|contender| contender.line).collect();
        // The first line speaks for the position, which is not lost while there are turns that were not tried.
        if !is_proven && lines[0].is_lost() {
            lines[0].verdict = Verdict::Unknown;
            lines[0].score = ALL_TRIED_LOSE;
        }
        lines[1..].sort_by_key(Line::is_lost);
        lines
    }
}
