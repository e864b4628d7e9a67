//! The state of the conversation, and what each command does to it.

use std::fmt::Display;
use std::mem;
use std::sync::mpsc::Sender;
use std::time::Duration;

use vampirc_uci::UciMessage;

use super::command::{SetUp, UciCommand};
use super::go::Go;
use super::replies::{self, ANALYSE_MODE, CLEAR_HASH, ELO, LIMIT_STRENGTH, PONDER, SHOW_WDL, VARIANT};
use super::strength::{Strength, elo_range};
use crate::engine::Engine;
use crate::engine::background::Event;
use crate::protocol::common::{Message, NO_POSITION, Preset};
use crate::protocol::searches::{SearchJob, Searches};
use crate::rules::{Game, MayGoOn, Position, Turn};
use crate::search::{Limits, Options, Report};
use crate::variant::Variant;

/// A pass, which some programs put between the moves of a series.
const NULL_MOVE: &str = "0000";
const NO_MOVE: &str = "(none)";

pub struct UciSession {
    searches: Searches,
    variant: &'static Variant,
    /// Unless `is_refused`: then it is only the last good one.
    game: Game,
    is_refused: bool,
    /// The `go` that has not had its `bestmove` yet.
    go: Option<Go>,
    /// Where the engine last chose a series, and what it found.
    plan: Option<(Position, Report)>,
    analyse_mode: bool,
    shows_wdl: bool,
    strength: Strength,
    replies: String,
}

impl UciSession {
    pub fn new(engine: Engine, preset: Preset, news: Sender<Message>) -> UciSession {
        let variant = preset.variant.unwrap_or(Variant::chess());
        let game = preset.position.unwrap_or_else(|| variant.new_game().restarted_on(&engine.options().areas));
        let strength = Strength::new(engine.options().skill);
        let searches = Searches::new(engine, news);
        UciSession {
            searches,
            variant,
            game,
            is_refused: false,
            go: None,
            plan: None,
            analyse_mode: false,
            shows_wdl: false,
            strength,
            replies: String::new(),
        }
    }

    fn options(&self) -> &Options {
        self.searches.engine().options()
    }

    /// The same with the user's own `Skill`, which a limited strength overrules.
    fn options_as_set(&self) -> Options {
        Options { skill: self.strength.skill, ..self.options().clone() }
    }

    fn set_options(&mut self, options: Options, strength: Strength) -> Result<(), String> {
        let options = Options { skill: strength.level(), ..options };
        self.searches.idle_engine().set_options(options).map_err(|error| error.to_string())?;
        self.strength = strength;
        self.plan = None;
        Ok(())
    }

    fn thinking(&self, report: &Report) -> Vec<UciMessage> {
        replies::thinking(report, self.options().whole_turn, self.shows_wdl.then_some(self.variant))
    }

    fn say(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        self.replies.extend(lines.into_iter().map(|line| format!("{line}\n")));
    }

    fn complain(&mut self, error: impl Display) {
        self.say([replies::remark(&format!("error: {error}"))]);
    }

    pub fn take_replies(&mut self) -> String {
        mem::take(&mut self.replies)
    }

    pub fn owes_move(&self) -> bool {
        self.go.is_some()
    }

    /// Whether that move may never come without a `stop`.
    pub fn is_endless(&self) -> bool {
        self.go.as_ref().is_some_and(|go| !go.limits(&self.game).is_bounded())
    }

    /// Whether that move is about to come, because the search was told to end.
    pub fn is_stopping(&self) -> bool {
        self.searches.current().is_some_and(|search| search.is_hurried)
    }

    fn game(&self) -> Result<&Game, String> {
        if self.is_refused { Err(NO_POSITION.into()) } else { Ok(&self.game) }
    }

    fn set_game(&mut self, game: Result<Game, String>) -> Result<(), String> {
        self.is_refused = game.is_err();
        self.game = game?;
        Ok(())
    }

    pub fn perft(&mut self, turns: u32, may_go_on: MayGoOn) {
        match self.game().and_then(|game| replies::perft(game, turns, may_go_on).map_err(|error| error.to_string())) {
            Ok(lines) => self.say(lines),
            Err(error) => self.complain(error),
        }
    }

    pub fn answer(&mut self, command: Result<UciCommand, String>) {
        log::debug!("obeying {command:?}");
        if let Err(error) = command.and_then(|command| self.obey(command)) {
            self.complain(error);
        }
    }

    fn obey(&mut self, command: UciCommand) -> Result<(), String> {
        match command {
            // The last two need the input, so the loop that reads it obeys them.
            UciCommand::Ignored | UciCommand::Quit | UciCommand::Perft(_) => {}
            UciCommand::Uci => self.say(replies::introduction(&self.options_as_set(), self.variant)),
            UciCommand::IsReady => self.say([UciMessage::ReadyOk]),
            UciCommand::SetOption { name, value } => {
                self.set_option(&name, &value).map_err(|error| format!("option {name}: {error}"))?;
            }
            UciCommand::NewGame => self.start(self.variant),
            UciCommand::Position(set_up) => self.set_game(set_up.and_then(|set_up| self.game_at(set_up)))?,
            UciCommand::Go(go) => self.search(*go),
            UciCommand::Stop => _ = self.stop(),
            UciCommand::PonderHit => self.ponderhit(),
            UciCommand::Board => self.say([self.game()?.diagram(), format!("Fen: {}", self.game.fen_and_moves())]),
        }
        Ok(())
    }

    fn start(&mut self, variant: &'static Variant) {
        self.searches.idle_engine().set_variant(variant);
        self.variant = variant;
        self.plan = None;
        self.is_refused = false;
        self.game = variant.new_game().restarted_on(&self.options().areas);
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        let check = || value.to_lowercase().parse::<bool>().map_err(|_| "it takes true or false");
        if is(VARIANT) {
            self.start(Variant::read(value).map_err(|error| error.to_string())?);
        } else if is(ANALYSE_MODE) {
            self.analyse_mode = check()?;
        } else if is(SHOW_WDL) {
            self.shows_wdl = check()?;
        } else if is(LIMIT_STRENGTH) {
            self.set_options(self.options().clone(), Strength { is_limited: check()?, ..self.strength })?;
        } else if is(ELO) {
            let (least, most) = elo_range().into_inner();
            let takes = format!("it takes a number from {least} to {most}");
            let wanted: u32 = value.parse().map_err(|_| &takes)?;
            let elo = wanted.clamp(least, most);
            self.say((elo != wanted).then(|| replies::remark(&format!("{ELO}: {takes}, so it is set to {elo}"))));
            self.set_options(self.options().clone(), Strength { elo, ..self.strength })?;
        } else if is(PONDER) {
            // Only `go ponder` matters.
            check()?;
        } else if is(CLEAR_HASH) {
            self.searches.idle_engine().forget();
            self.plan = None;
        } else {
            let mut options = self.options_as_set();
            let note = options.set_nearest(name, value).map_err(|error| error.to_string())?;
            self.say(note.map(|note| replies::remark(&note)));
            let is_laid_anew = self.game.areas().is_some() && options.areas != self.options().areas;
            let strength = Strength { skill: options.skill, ..self.strength };
            self.set_options(options, strength)?;
            if is_laid_anew {
                self.searches.idle_engine().forget();
                if let Ok(old) = self.game() {
                    let moves = old.moves().map(|mv| mv.to_string()).collect();
                    let again = self.game_at(SetUp { fen: Some(old.at_start().fen()), moves });
                    self.set_game(again).map_err(|error| format!("it is set, but the position is lost: {error}"))?;
                }
            }
        }
        Ok(())
    }

    fn game_at(&self, SetUp { fen, moves }: SetUp) -> Result<Game, String> {
        let start = fen.map_or_else(|| Ok(self.variant.new_game()), |fen| self.variant.game_from_fen(&fen));
        let mut game = start.map_err(|error| format!("the FEN: {error}"))?.restarted_on(&self.options().areas);
        for text in &moves {
            if text != NULL_MOVE {
                game.push_all(&game.read_turn(text).map_err(|error| error.to_string())?);
            } else if game.position().moves_made() == 0 {
                return Err(format!("{NULL_MOVE} may stand only between the moves of a series"));
            }
        }
        Ok(game)
    }

    fn search(&mut self, go: Go) {
        if self.is_refused {
            self.complain(NO_POSITION);
            self.go = Some(go);
            self.finish();
            return;
        }
        let mut root_moves: Vec<Turn> = Vec::new();
        for text in &go.searchmoves {
            match self.game.read_turn(text) {
                Ok(turn) if root_moves.contains(&turn) => {}
                Ok(turn) => root_moves.push(turn),
                Err(error) => self.complain(format!("searchmoves: {error}")),
            }
        }
        let is_analysis = self.analyse_mode || go.infinite || go.mate.is_some() || !root_moves.is_empty();
        if let Some(report) = self.planned().filter(|_| !is_analysis && !go.ponder) {
            self.say(self.thinking(&report));
            return self.send_move(&report);
        }
        let limits = Limits { root_moves, ..go.limits(&self.game) };
        // A player spends little on a forced move. Who gives no time wants the search that they asked for.
        let is_timed = limits.movetime.is_some() || limits.clock.is_some() || go.ponder;
        let is_studied = !is_timed && !self.options().is_weakened() && self.game.legal_moves().len() == 1;
        self.searches.start(
            if is_analysis || is_studied { SearchJob::Analyse } else { SearchJob::Move },
            &self.game,
            &limits,
        );
        self.go = Some(go);
    }

    /// The rest of the plan, if the game has kept to it.
    fn planned(&self) -> Option<Report> {
        let (start, report) = self.plan.as_ref()?;
        let mut line = report.lines.first()?.clone();
        let made = usize::from(self.game.position().moves_made().checked_sub(start.moves_made())?);
        let (done, rest) = line.turns[0].split_at_checked(made)?;
        let is_kept =
            !done.is_empty() && !rest.is_empty() && self.game.rules().play_all(start, done) == *self.game.position();
        line.turns[0] = rest.into();
        is_kept.then(|| Report { lines: vec![line], nodes: 0, time: Duration::ZERO, ..*report })
    }

    /// Ends the search with its best move, as soon as can be. Returns whether that move is out already.
    pub fn stop(&mut self) -> bool {
        let Some(go) = &mut self.go else { return false };
        go.ponder = false;
        go.infinite = false;
        self.searches.hurry();
        self.finish()
    }

    fn ponderhit(&mut self) {
        let Some(go) = self.go.as_mut().filter(|go| go.ponder) else { return };
        go.ponder = false;
        // The clock starts now. What the pondering has found is in the tables.
        if !self.finish()
            && let Some(go) = self.go.take()
        {
            self.search(go);
        }
    }

    /// Takes in news from the search with this number.
    pub fn hear(&mut self, number: u64, event: Event) {
        if let Event::RootMove { depth, mv, place } = event {
            self.say(self.searches.is_current(number).then(|| replies::current_move(depth, mv, place)));
        } else if let Some(report) = self.searches.hear(number, event).and_then(|search| search.report.clone()) {
            self.say(self.thinking(&report));
            self.finish();
        }
    }

    /// Sends the move if the search has ended, unless UCI wants it held back. Returns whether it did.
    fn finish(&mut self) -> bool {
        if self.go.as_ref().is_none_or(|go| go.ponder || go.infinite) {
            return false;
        } else if self.is_refused {
            self.say([format!("bestmove {NO_MOVE}")]);
            self.go = None;
            return true;
        }
        let report = self.searches.current().filter(|search| search.ended).and_then(|search| search.report.clone());
        let Some(report) = report else { return false };
        self.send_move(&report);
        self.searches.cancel();
        self.go = None;
        self.plan = Some((*self.game.position(), report));
        true
    }

    fn send_move(&mut self, report: &Report) {
        let line = match report.lines.first().map(|line| &line.turns[..]) {
            Some([turn, ..]) if self.variant.is_progressive() && !self.options().whole_turn => turn[0].to_string(),
            Some([turn, reply, ..]) => format!("{turn} ponder {reply}"),
            Some([turn]) => turn.to_string(),
            _ => {
                self.say(replies::game_over(&self.game));
                NO_MOVE.into()
            }
        };
        self.say([format!("bestmove {line}")]);
    }
}
