//! The rounds at the root.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::candidates::SeriesCandidates;
use super::choice::Choice;
use super::round::Round;
use super::tree::{NodeKnowledge, Tree, mating};
use crate::progressive_chess::mate::{Finding, Hunt};
use crate::rules::{Position, ProgressiveChess, Rules, Turn};
use crate::search::{
    Budget, INFINITE, Idea, Line, Meter, OnProgress, Purpose, Report, Searcher, ShardedTable, Task, Verdict, varied,
};

/// No round is begun for an only turn after so many nodes.
const ONLY_TURN_NODES: u64 = 100_000;

pub struct SeriesSearcher {
    rules: ProgressiveChess,
    notes: ShardedTable<NodeKnowledge>,
    /// A quarter each for the notes and the hunt at the root, and the rest for the threads.
    memory: usize,
}

impl SeriesSearcher {
    pub fn new(rules: ProgressiveChess, memory: usize) -> SeriesSearcher {
        SeriesSearcher { rules, notes: ShardedTable::new(memory / 4), memory }
    }
}

impl Searcher for SeriesSearcher {
    fn search(&mut self, task: &Task, progress: OnProgress) -> Report {
        let (position, budget, threads) = (task.game.position(), Budget::of(task), rayon::current_num_threads());
        // A game that is drawn for lack of men may be played on.
        let outcome = self.rules.outcome(position);
        if let Some(outcome) = outcome.filter(|outcome| !outcome.leaves_moves()) {
            return Report::game_over(outcome, position.side());
        }
        let tree = |_| Tree {
            rules: self.rules,
            notes: &self.notes,
            meter: Meter::new(&budget),
            killers: Default::default(),
            memory: self.memory / 4 / threads,
            seed: task.seed,
        };
        let mut root = SeriesRoot {
            position,
            wanted: task.lines.max(1),
            hunt: Hunt::new(self.rules, position, self.memory / 4, threads),
            trees: (0..threads).map(tree).map(Mutex::new).collect(),
            verdict: if outcome.is_some() { Verdict::Draw } else { Verdict::Unknown },
            lines: Vec::new(),
            has_choice: true,
        };
        root.begin();
        let mut depth = 1;
        let report = |root: &SeriesRoot, depth| {
            root.trees.iter().for_each(|tree| _ = tree.lock().meter.hand_in());
            Report {
                verdict: root.verdict,
                lines: root.lines.clone(),
                depth,
                nodes: budget.nodes(),
                time: task.started.elapsed(),
            }
        };
        for round in Round::rounds(&task.limits) {
            if root.verdict != Verdict::Unknown
                || task.limits.mate == Some(1) && root.hunt.finding() == Finding::NoMate
                || task.purpose == Purpose::Play && !root.has_choice && has_scored_only_turn(task, &budget)
                || !root.search(round)
            {
                break;
            }
            depth = round.depth();
            progress(&report(&root, depth));
        }
        report(&root, depth)
    }
}

/// Whether the short search that an only turn gets is over.
fn has_scored_only_turn(task: &Task, budget: &Budget) -> bool {
    let limits = task.limits.for_only_turn(task.limits.time(task.game.position().series()), ONLY_TURN_NODES);
    limits.nodes.is_some_and(|nodes| budget.nodes() >= nodes)
        || limits.movetime.is_some_and(|time| task.started.elapsed() >= time)
}

/// What lasts from one round to the next.
struct SeriesRoot<'a> {
    position: &'a Position,
    wanted: usize,
    hunt: Hunt,
    /// One for each thread.
    trees: Vec<Mutex<Tree<'a>>>,
    verdict: Verdict,
    lines: Vec<Line>,
    has_choice: bool,
}

impl SeriesRoot<'_> {
    /// With a turn in hand from the start, the search can end at any moment.
    fn begin(&mut self) {
        let greedy = self.trees[0].lock().candidates(self.position, 1).expect("the narrowest beam always finishes");
        let end = &greedy.ends[0];
        self.lines = vec![Line { turns: vec![greedy.turn(end)], ..Line::empty(self.verdict, end.estimate) }];
    }

    /// Searches one round on every thread. Returns whether it was finished.
    fn search(&mut self, round: Round) -> bool {
        let found = rayon::broadcast(|thread| {
            let mut tree = self.trees[thread.index()].lock();
            let is_mate = matches!(self.hunt.work(&mut tree.meter, round.hunt() / 2), Finding::Mate(_));
            match thread.index() {
                _ if is_mate && self.wanted == 1 => None,
                0 => tree.candidates(self.position, round.width()),
                _ => {
                    self.hunt.work(&mut tree.meter, round.hunt() / 2);
                    None
                }
            }
        });
        let mut earlier: Vec<Turn> = self.lines.iter().map(|line| line.turns[0].clone()).collect();
        let mate = match self.hunt.finding() {
            Finding::Mate(turn) => Some(turn),
            _ => None,
        };
        if let Some(turn) = &mate {
            (self.verdict, self.lines, earlier) = (Verdict::Win(1), vec![mating(turn.clone())], vec![turn.clone()]);
        }
        match found.into_iter().flatten().next() {
            Some(candidates) => self.choose(&candidates, earlier, round),
            None => mate.is_some(),
        }
    }

    /// Judges the likeliest candidates that are no twins of the lines, and lets them take the places of twins. If time
    /// runs out first, the `previous` round's lines do that.
    fn vary(&mut self, candidates: &SeriesCandidates, previous: Vec<Line>, round: Round) {
        let mut tree = self.trees[0].lock();
        let (rules, start, mut pool) = (tree.rules, self.position, std::mem::take(&mut self.lines));
        let has_twin = |turn: &Turn, lines: &[Line]| {
            let new = Idea { turn, end: rules.play_all(start, turn), verdict: Verdict::Unknown };
            let mut others = lines.iter().filter(|line| !matches!(line.verdict, Verdict::Loss(_)));
            lines.iter().any(|line| idea(rules, start, line).end == new.end)
                || others.any(|line| idea(rules, start, line).is_twin_of(&new))
        };
        let ideas = |pool: &[Line]| {
            let is_new = |at: &usize| !has_twin(&pool[*at].turns[0], &pool[..*at]);
            (0..pool.len()).filter(is_new).filter(|&at| !matches!(pool[at].verdict, Verdict::Loss(_))).count()
        };
        let earlier: Vec<Turn> = previous.iter().map(|line| line.turns[0].clone()).collect();
        let (mut tries, mut is_finished) = (round.patience() + self.wanted, true);
        for turn in earlier.into_iter().chain(candidates.ends.iter().map(|end| candidates.turn(end))) {
            if has_twin(&turn, &pool) {
                continue;
            } else if tries == 0 || ideas(&pool) >= self.wanted {
                break;
            }
            let Some((line, _)) = tree.judge(start, &rules.play_all(start, &turn), turn, round, [-INFINITE, INFINITE])
            else {
                is_finished = false;
                break;
            };
            tries -= 1;
            pool.push(line);
        }
        for line in previous.into_iter().filter(|_| !is_finished) {
            if line.rank() <= pool[0].rank() && !has_twin(&line.turns[0], &pool) {
                pool.push(line);
            }
        }
        pool.sort_by_key(|line| -line.rank());
        if let win @ Verdict::Win(_) = pool[0].verdict {
            self.verdict = win;
        }
        let ranked: Vec<Idea> = pool.iter().map(|line| idea(rules, start, line)).collect();
        self.lines = varied(&ranked, self.wanted).into_iter().map(|index| pool[index].clone()).collect();
    }

    /// Judges the `earlier` best turns, and then those of the candidates.
    fn choose(&mut self, candidates: &SeriesCandidates, earlier: Vec<Turn>, round: Round) -> bool {
        let rules = self.trees[0].lock().rules;
        let earlier: Vec<(Position, Turn)> =
            earlier.into_iter().map(|turn| (rules.play_all(self.position, &turn), turn)).collect();
        let others: Vec<_> =
            candidates.ends.iter().filter(|end| earlier.iter().all(|it| it.0 != end.position)).collect();
        let candidate = |index: usize| match index.checked_sub(earlier.len()) {
            None => Some(earlier[index].clone()),
            Some(index) => others.get(index).map(|end| (end.position, candidates.turn(end))),
        };
        let (choice, next) = (Mutex::new(Choice::new(round, self.wanted)), AtomicUsize::new(0));
        let unfinished = rayon::broadcast(|thread| {
            let mut tree = self.trees[thread.index()].lock();
            let next_bar = || Some(choice.lock()).filter(|choice| choice.wants_more()).map(|choice| choice.bar());
            while let Some(bar) = next_bar() {
                let index = next.fetch_add(1, Relaxed);
                let Some((end, turn)) = candidate(index) else { break };
                match tree.judge(self.position, &end, turn, round, [bar, INFINITE]) {
                    Some((line, was_searched)) => choice.lock().add(line, was_searched),
                    None => return Some(index),
                }
            }
            None
        });
        let unfinished = unfinished.into_iter().flatten().min();
        let turns = candidates.is_complete().then_some(earlier.len() + others.len());
        let unrefuted = candidate(unfinished.unwrap_or(next.into_inner())).map(|(_, turn)| turn);
        let (verdict, lines) = choice.into_inner().conclude(turns, unrefuted);
        // Until the earlier best have been judged again, there is nothing to hold the new lines against.
        if unfinished.is_none_or(|index| index >= earlier.len()) || verdict != Verdict::Unknown {
            let previous = std::mem::replace(&mut self.lines, lines);
            self.verdict = verdict;
            if self.wanted > 1 {
                self.vary(candidates, previous, round);
            }
        }
        self.has_choice = turns != Some(1);
        unfinished.is_none()
    }
}

fn idea<'a>(rules: ProgressiveChess, start: &Position, line: &'a Line) -> Idea<'a> {
    Idea { turn: &line.turns[0], end: rules.play_all(start, &line.turns[0]), verdict: line.verdict }
}
