//! What the engine does by itself: searching, moving, passing, and ending the game.

use std::mem;
use std::time::Duration;

use super::plies::PASS;
use super::session::{Mode, XboardSession};
use super::thinking::{self, LineStyle};
use crate::engine::background::Event;
use crate::protocol::searches::{CurrentSearch, SearchJob};
use crate::rules::{Outcome, Turn};
use crate::search::{Limits, Purpose, Report, Verdict};

/// A hint is searched while the input waits.
const HINT_TIME: Duration = Duration::from_millis(300);
/// A draw offer may come on the engine's own time, so it gets little more than a look into the tables.
const DRAW_NODES: u64 = 200_000;

impl XboardSession {
    pub fn is_thinking(&self) -> bool {
        self.searches.current().is_some_and(|search| search.job == SearchJob::Move)
    }

    /// Ends what would go on for ever. Returns whether there is nothing more to wait for.
    pub fn wind_down(&mut self) -> bool {
        let awaited = self.searches.current().filter(|search| search.job != SearchJob::Ponder && !search.ended);
        let awaited = awaited.map(|search| search.job);
        if awaited == Some(SearchJob::Analyse) {
            self.searches.hurry();
        }
        awaited.is_none()
    }

    pub(super) fn pass_is_due(&self) -> bool {
        !self.options().whole_turn && self.plies.pass_is_due()
    }

    pub(super) fn may_pass(&self) -> bool {
        !self.options().whole_turn && self.plies.may_pass()
    }

    /// Sends the passes and the planned moves that are due now.
    pub fn make_due_moves(&mut self) {
        while let Mode::Play(side) = self.mode {
            let misleads = self.plan.front().is_some_and(|&mv| self.plies.is_false_en_passant(mv));
            if self.pass_is_due() || misleads && self.may_pass() {
                if self.plies.shown_side() == side {
                    self.timing.step(self.steps());
                } else if self.computer {
                    break;
                }
                self.send_pass();
            } else if self.plan.is_empty() {
                break;
            } else {
                self.send_planned();
            }
        }
    }

    pub(super) fn send_pass(&mut self) {
        self.say(format!("move {PASS}"));
        self.plies.pass();
    }

    fn send_planned(&mut self) {
        self.timing.step(self.steps());
        if self.options().whole_turn {
            let turn = Turn::from(&*mem::take(&mut self.plan).make_contiguous());
            self.say(format!("move {turn}"));
            turn.iter().for_each(|&mv| self.plies.push(mv));
        } else if let Some(mv) = self.plan.pop_front() {
            let legs = self.plies.legs(mv);
            self.plies.push(mv);
            // This is the protocol's claim before the move. One after it could lose a race with an engine's reply.
            if self.computer && matches!(self.game().outcome(), Some(Outcome::Repetition | Outcome::FiftyMoves)) {
                self.say("offer draw");
            }
            self.say_all(legs.into_iter().map(|leg| format!("move {leg}")));
            // A user cannot be asked to pass.
            if !self.computer && self.plies.risks_false_en_passant() && self.game().outcome().is_none() {
                self.send_pass();
            }
        }
        self.announce_end();
    }

    /// Claims the result if the game is over. XBoard judges nothing, so a game ends only by a claim.
    pub(super) fn announce_end(&mut self) {
        let Some(outcome) = self.game().outcome() else { return };
        // A claim in analysis would become the result of the game that is being looked at.
        self.say(match self.mode {
            Mode::Analyse => thinking::remark(&format!("{}: {outcome}", outcome.score())),
            _ => format!("{} {{{outcome}}}", outcome.score()),
        });
    }

    /// Starts, changes or ends the search, to suit the mode and the position.
    pub fn start_due_search(&mut self) {
        let Some(job) = self.due_job() else { return self.searches.cancel() };
        if !self.searches.current().is_some_and(|search| search.is_for(job, self.game())) {
            let limits = match job {
                SearchJob::Move => self.timing.limits(self.game(), self.steps(), self.options().whole_turn),
                SearchJob::Ponder | SearchJob::Analyse => Limits::default(),
            };
            self.searches.start(job, self.plies.game(), &limits);
        }
    }

    fn due_job(&self) -> Option<SearchJob> {
        match self.mode {
            Mode::Force | Mode::Paused(_) => None,
            Mode::Analyse => (!self.is_refused).then_some(SearchJob::Analyse),
            Mode::Play(_) if self.game().outcome().is_some() => None,
            Mode::Play(side) if side == self.game().side() => {
                (self.plan.is_empty() && !self.pass_is_due()).then_some(SearchJob::Move)
            }
            // What it proved on the opponent's time would give a weakened engine its strength back.
            Mode::Play(_) => (self.ponder && !self.options().is_weakened()).then_some(SearchJob::Ponder),
        }
    }

    /// Takes in news from the search with this number.
    pub fn hear(&mut self, number: u64, event: Event) {
        let shown = self.searches.current().and_then(|search| Some(search.report.as_ref()?.lines.clone()));
        let Some(search @ CurrentSearch { job, ended, report: Some(report), .. }) = self.searches.hear(number, event)
        else {
            return;
        };
        let job = *job;
        let ended = *ended;
        let report = report.clone();
        let elapsed = search.elapsed();
        let is_conclusive =
            job == SearchJob::Analyse && ended && (!search.is_hurried || report.verdict != Verdict::Unknown);
        if self.post || job == SearchJob::Analyse {
            let viewer = if let Mode::Play(side) = self.mode { side } else { self.shown_side() };
            let style = LineStyle { viewer, whole_turns: self.options().whole_turn, series: self.shown_series() };
            if !is_conclusive || shown.as_ref() != Some(&report.lines) {
                self.say_all(thinking::lines(&report, &self.plies, style));
            }
            self.say_all(is_conclusive.then(|| thinking::conclusion(&report, &self.plies, style)));
        }
        if job == SearchJob::Move && ended {
            self.searches.cancel();
            self.timing.charge(elapsed, report.nodes);
            self.decide(&report);
        }
    }

    fn decide(&mut self, report: &Report) {
        if mem::take(&mut self.draw_offered) && report.verdict == Verdict::Draw {
            self.say("offer draw");
        }
        if self.options().resign && matches!(report.verdict, Verdict::Loss(_)) {
            self.say("resign");
            self.mode = Mode::Force;
        } else {
            self.plan = report.best().expect("a game that is not over has a turn").iter().copied().collect();
        }
    }

    /// Accepts a draw that is proven now, or else by the next search for a move.
    pub(super) fn consider_draw(&mut self) {
        let proven = match self.game().outcome() {
            Some(outcome) => outcome.leaves_moves(),
            None if self.is_thinking() => false,
            None => {
                let limits = Limits { nodes: Some(DRAW_NODES), ..Limits::default() };
                self.searches.idle_engine().search(self.plies.game(), Purpose::Solve, &limits, |_| {}).verdict
                    == Verdict::Draw
            }
        };
        self.draw_offered = !proven;
        if proven {
            self.say("offer draw");
        }
    }

    pub(super) fn hint(&mut self) {
        if self.game().outcome().is_some() {
            return;
        }
        let known = self.searches.current().and_then(|search| search.report.clone());
        let report = known.filter(|report| report.best().is_some()).unwrap_or_else(|| {
            let limits = Limits { movetime: Some(HINT_TIME), depth: self.timing.depth, ..Limits::default() };
            self.searches.idle_engine().search(self.plies.game(), Purpose::Analyse, &limits, |_| {})
        });
        let write = |turn: &Turn| if self.options().whole_turn { turn.to_string() } else { turn[0].to_string() };
        self.say_all(report.best().map(|turn| format!("Hint: {}", write(turn))));
    }

    pub(super) fn report_status(&mut self) {
        if self.mode == Mode::Analyse {
            let search = self.searches.current();
            let report = search.and_then(|search| search.report.as_ref());
            let running = search.filter(|search| !search.ended).map(CurrentSearch::elapsed);
            let elapsed = running.or(report.map(|report| report.time)).unwrap_or_default();
            self.say(thinking::status(report, running.is_none(), elapsed, self.game()));
        }
    }
}
