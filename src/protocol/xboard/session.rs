//! The state of the conversation, and what each command does to it. What the engine then does by itself is in `play`.

use std::collections::VecDeque;
use std::mem;
use std::sync::mpsc::Sender;

use super::command::XboardCommand;
use super::inbox::XboardRequest;
use super::mouse::Mouse;
use super::plies::{PASS, Plies};
use super::refusal::Refusal;
use super::setboard::{BoardChange, ShownFen};
use super::timing::Timing;
use super::{book, extension, features, thinking};
use crate::board::{Color, Move, Square};
use crate::engine::Engine;
use crate::protocol::common::{Message, NO_POSITION, Preset};
use crate::protocol::searches::Searches;
use crate::rules::{Game, MayGoOn, Position};
use crate::search::Options;
use crate::variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Force,
    /// The engine plays this side.
    Play(Color),
    /// The same, but the position has changed under the engine, and it waits to be told to go on. If it moved at
    /// once, nobody could take back more than its last move.
    Paused(Color),
    Analyse,
}

pub struct XboardSession {
    pub(super) searches: Searches,
    pub(super) plies: Plies,
    pub(super) mode: Mode,
    pub(super) timing: Timing,
    /// The moves still to make of the series that the engine has chosen.
    pub(super) plan: VecDeque<Move>,
    /// Whether the opponent is an engine, which sends its own passes.
    pub(super) computer: bool,
    pub(super) ponder: bool,
    pub(super) post: bool,
    pub(super) draw_offered: bool,
    /// Whether the last `setboard` was refused. Then there is no position, and `plies` is only the last good one.
    pub(super) is_refused: bool,
    preset: Preset,
    variant: &'static Variant,
    /// The FEN that the game began with, if `Series` has a say in it.
    set_up: Option<ShownFen>,
    mouse: Mouse,
    /// Whether the other end is a GUI, which shows its user no reason for a refusal unless it is told to.
    has_mouse: bool,
    /// Whether the last command was `put`, so that a move now comes from the mouse.
    after_put: bool,
    /// The game whose rules the user has been told.
    introduced: Option<&'static Variant>,
    /// Where the user was last told how the series stands.
    guided_at: Option<Position>,
    /// The seed while `random` is off.
    seed: u64,
    replies: String,
}

impl XboardSession {
    pub fn new(engine: Engine, preset: Preset, news: Sender<Message>) -> XboardSession {
        let variant = preset.variant.unwrap_or(Variant::chess());
        let game = variant.new_game().restarted_on(&engine.options().areas);
        XboardSession {
            seed: engine.options().seed,
            searches: Searches::new(engine, news),
            plies: Plies::new(game, 1),
            mode: Mode::Paused(Color::Black),
            timing: Timing::new(),
            plan: VecDeque::new(),
            computer: false,
            ponder: false,
            post: false,
            draw_offered: false,
            is_refused: false,
            preset,
            variant,
            set_up: None,
            mouse: Mouse::default(),
            has_mouse: false,
            after_put: false,
            introduced: None,
            guided_at: None,
            replies: String::new(),
        }
    }

    pub(super) fn game(&self) -> &Game {
        self.plies.game()
    }

    pub(super) fn options(&self) -> &Options {
        self.searches.engine().options()
    }

    /// The side that the GUI takes to be on move.
    pub(super) fn shown_side(&self) -> Color {
        if self.options().whole_turn { self.game().side() } else { self.plies.shown_side() }
    }

    /// What the clocks have counted so far.
    pub(super) fn steps(&self) -> u32 {
        if self.options().whole_turn { self.game().turns_made().into() } else { self.plies.count() }
    }

    pub(super) fn say(&mut self, line: impl AsRef<str>) {
        self.replies.extend([line.as_ref(), "\n"]);
    }

    pub(super) fn say_all(&mut self, lines: impl IntoIterator<Item = String>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn take_replies(&mut self) -> String {
        mem::take(&mut self.replies)
    }

    /// `may_go_on` can end a `perft`.
    pub fn answer(&mut self, XboardRequest { line, command }: XboardRequest, may_go_on: MayGoOn) {
        log::debug!("obeying {line:?}");
        let after_put = match command {
            Ok(XboardCommand::Put(_)) => true,
            // XBoard sends these whenever it likes, also while the user chooses what to promote to.
            Ok(XboardCommand::Status | XboardCommand::Ignored) => self.after_put,
            _ => false,
        };
        if let Err(refusal) = command.and_then(|command| self.obey(command, may_go_on)) {
            self.say(refusal.reply(&line));
            if let Refusal::Move(cause) = refusal {
                self.tell_user(&format!("Illegal move: {cause}"));
            }
        }
        self.after_put = after_put;
    }

    fn obey(&mut self, command: XboardCommand, may_go_on: MayGoOn) -> Result<(), Refusal> {
        match command {
            XboardCommand::Usermove(_) if self.is_refused => return Err(Refusal::Move(NO_POSITION.into())),
            XboardCommand::Analyze if self.is_refused => {
                self.mode = Mode::Analyse;
                self.say(thinking::remark(NO_POSITION));
            }
            XboardCommand::Status | XboardCommand::Draw | XboardCommand::Put(_) if self.is_refused => {}
            command if self.is_refused && command.needs_position() => return Err(Refusal::command(NO_POSITION)),
            // The inbox has already acted on the last two.
            XboardCommand::Ignored | XboardCommand::Quit | XboardCommand::MoveNow => {}
            XboardCommand::HasMouse => self.has_mouse = true,
            XboardCommand::Protover => self.say_all(features::features(self.options(), self.preset.variant)),
            XboardCommand::Ping(token) => self.say(format!("pong {token}")),
            XboardCommand::New => self.new_game()?,
            XboardCommand::Variant(name) => self.choose_variant(&name)?,
            XboardCommand::Setboard(fen) => {
                let set = fen.map_err(Refusal::position).and_then(|fen| self.setboard(&fen));
                self.is_refused = set.is_err();
                set.inspect_err(|_| self.pause())?;
            }
            XboardCommand::Usermove(text) if text == PASS && self.may_pass() => self.hear_pass(),
            XboardCommand::Usermove(text) if text == PASS => return Err(Refusal::Move("no pass is due".into())),
            XboardCommand::Usermove(text) => self.usermove(&text)?,
            XboardCommand::Undo => self.undo()?,
            XboardCommand::Remove => self.remove()?,
            XboardCommand::Force | XboardCommand::Result => self.enter(Mode::Force),
            XboardCommand::Go => self.enter(Mode::Play(self.shown_side())),
            XboardCommand::Playother => self.enter(Mode::Play(!self.shown_side())),
            XboardCommand::Analyze => self.enter(Mode::Analyse),
            XboardCommand::Exit if self.mode == Mode::Analyse => self.enter(Mode::Force),
            XboardCommand::Exit => {}
            XboardCommand::Status => self.report_status(),
            XboardCommand::Draw => self.consider_draw(),
            XboardCommand::Hint => self.hint(),
            XboardCommand::Book => self.say(book::page(self.game(), self.searches.engine()).map_err(Refusal::command)?),
            XboardCommand::Control(control) => self.timing.set_control(control, self.steps()),
            XboardCommand::Time(remaining) => self.timing.set_remaining(remaining),
            XboardCommand::Depth(depth) => self.timing.depth = Some(depth),
            XboardCommand::NodeRate(rate) => self.timing.node_rate = rate,
            XboardCommand::Ponder(on) => self.ponder = on,
            XboardCommand::Post(on) => self.post = on,
            XboardCommand::Computer => self.computer = true,
            XboardCommand::Random => {
                let seed = if self.options().seed == self.seed { fastrand::u64(..) } else { self.seed };
                self.set_options(Options { seed, ..self.options().clone() })?;
            }
            XboardCommand::Option { name, value } => self.set_option(&name, &value)?,
            XboardCommand::Lift(square) => {
                self.lift(square);
                self.mouse.objection(&self.plies).inspect(|reason| self.tell_user(reason));
            }
            XboardCommand::Put(square) => self.say_all(self.mouse.put(&self.plies, square)),
            XboardCommand::Rules => self.introduce(),
            XboardCommand::Board => self.say_all(extension::board(self.game())),
            XboardCommand::Fen => self.say(extension::fen(self.game())),
            XboardCommand::Moves => self.say(extension::moves(self.game())),
            XboardCommand::Perft(turns) => self.say(extension::perft(self.game(), turns, may_go_on)?),
        }
        Ok(())
    }

    fn enter(&mut self, mode: Mode) {
        self.mode = mode;
        self.plan.clear();
        if mode != Mode::Force {
            self.announce_end();
        }
    }

    /// Stops the engine from playing until it is told to go on.
    pub fn pause(&mut self) {
        if let Mode::Play(side) = self.mode {
            self.mode = Mode::Paused(side);
        }
        self.searches.cancel();
        self.plan.clear();
        self.draw_offered = false;
    }

    fn resume(&mut self) {
        if let Mode::Paused(side) = self.mode {
            self.mode = Mode::Play(side);
        }
    }

    /// Goes to a position that no move has led to.
    fn jump_to(&mut self, plies: Plies) {
        self.pause();
        self.plies = plies;
        self.is_refused = false;
        self.mouse = Mouse::default();
        self.guided_at = None;
    }

    fn new_game(&mut self) -> Result<(), Refusal> {
        self.set_options(Options { seed: self.seed, ..self.options().clone() })?;
        self.start(self.preset.variant.unwrap_or(Variant::chess()));
        self.timing.new_game();
        self.computer = false;
        if self.mode != Mode::Analyse {
            self.mode = Mode::Paused(Color::Black);
        }
        Ok(())
    }

    fn choose_variant(&mut self, name: &str) -> Result<(), Refusal> {
        let known = features::variant(name, self.preset.variant);
        let (variant, definition) = known.ok_or_else(|| Refusal::command("unsupported variant"))?;
        self.start(variant);
        self.say_all(definition);
        Ok(())
    }

    fn start(&mut self, variant: &'static Variant) {
        self.begin(variant.new_game());
        self.searches.idle_engine().set_variant(variant);
        self.variant = variant;
        self.set_up = None;
    }

    /// Begins a game at the start of this one, on the layout of `Areas`.
    fn begin(&mut self, game: Game) {
        let number = if game.rules().is_progressive() { 1 } else { game.position().series().div_ceil(2) };
        let game = game.restarted_on(&self.options().areas);
        if game.areas() != self.game().areas() {
            self.searches.idle_engine().forget();
        }
        self.jump_to(Plies::new(game, number.into()));
    }

    fn setboard(&mut self, text: &str) -> Result<(), Refusal> {
        let with_passes = !self.options().whole_turn;
        let fen = ShownFen::read(text);
        let shown = fen.as_ref().ok().filter(|_| with_passes);
        let step =
            shown.and_then(|fen| fen.step_from(&self.plies, self.set_up.is_some(), self.preset.position.as_ref()));
        match step.filter(|_| !self.is_refused) {
            Some(BoardChange::Pass) => self.hear_pass(),
            Some(BoardChange::Back(earlier)) => self.jump_to(earlier),
            None if with_passes && self.variant.is_progressive() => self.set_up(fen.map_err(Refusal::position)?)?,
            None => {
                self.begin(self.variant.game_from_fen(text).map_err(Refusal::position)?);
                self.set_up = None;
            }
        }
        Ok(())
    }

    fn set_up(&mut self, fen: ShownFen) -> Result<(), Refusal> {
        let (plies, assumption) = fen
            .start(self.variant, self.options().series as u16, self.preset.position.as_ref())
            .map_err(Refusal::position)?;
        // Every step back to the start sets it up again, and once is enough to be told.
        if plies.game().position() != self.game().at_start().position() {
            self.say_all(assumption.map(|text| format!("telluser {text}")));
        }
        self.jump_to(plies);
        self.set_up = Some(fen);
        Ok(())
    }

    fn usermove(&mut self, text: &str) -> Result<(), Refusal> {
        let turn = self.plies.read(text).map_err(|error| Refusal::Move(error.reason.to_string()))?;
        if let Mode::Play(_) | Mode::Paused(_) = self.mode {
            self.mode = Mode::Play(!self.game().side());
        } else if self.mode == Mode::Force {
            self.draw_offered = false;
        }
        self.plan.clear();
        turn.iter().for_each(|&mv| self.plies.push(mv));
        self.announce_end();
        // Passing after every move would keep a user who steps through a game from ever going back.
        if self.after_put && self.pass_is_due() {
            self.send_pass();
        }
        Ok(())
    }

    fn tell_user(&mut self, text: &str) {
        self.say_all((self.has_mouse && !self.computer).then(|| format!("telluser {text}")));
    }

    fn hear_pass(&mut self) {
        self.plies.pass();
        self.resume();
        // XBoard clears the analysis at every ply, so it has to be shown again.
        if self.mode == Mode::Analyse {
            self.searches.cancel();
        }
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let mut plies = self.plies.clone();
        let undone = if self.options().whole_turn { plies.undo_turn() } else { plies.undo() };
        self.take_back(undone.then_some(plies))
    }

    fn remove(&mut self) -> Result<(), Refusal> {
        if self.options().whole_turn {
            let mut plies = self.plies.clone();
            let undone = plies.undo_turn() && (plies.game().side() == self.game().side() || plies.undo_turn());
            return self.take_back(undone.then_some(plies));
        }
        self.take_back(self.plies.number().checked_sub(2).and_then(|number| self.plies.back_at(number)))?;
        self.guide_user();
        Ok(())
    }

    fn take_back(&mut self, earlier: Option<Plies>) -> Result<(), Refusal> {
        self.jump_to(earlier.ok_or_else(|| Refusal::command("nothing to take back"))?);
        Ok(())
    }

    fn lift(&mut self, square: Square) {
        // Outside a game, or after taking back, no move of the engine's has brought these passes.
        let is_risky = |mv: Move| mv.from() == square && self.plies.is_false_en_passant(mv);
        if self.may_pass() && self.game().legal_moves().into_iter().any(is_risky) {
            self.send_pass();
            self.send_pass();
        }
        let highlight = self.mouse.lift(&self.plies, square);
        self.say(highlight);
        // XBoard shows the user as on move inside the engine's series, and a click is all that it lets them do.
        if self.pass_is_due() && self.game().position().theirs().has(square) {
            self.computer = false;
            self.resume();
        } else {
            self.guide_user();
        }
    }

    /// Tells the user where the series stands, which XBoard cannot.
    fn guide_user(&mut self) {
        let (Mode::Play(engine) | Mode::Paused(engine)) = self.mode else { return };
        if self.post && self.variant.is_progressive() {
            let position = *self.game().position();
            let progress = format!("series {0}: move {1} of {0}", position.series(), position.moves_made() + 1);
            self.guided_at = Some(position);
            self.say(thinking::remark(if engine == position.side() {
                "retract again, or click a man"
            } else {
                &progress
            }));
        }
    }

    /// The same without being asked, once for each move that is due from the user.
    pub fn prompt_user(&mut self) {
        let is_users_move = self.mode == Mode::Play(!self.game().side()) && self.has_mouse && !self.computer;
        if is_users_move && self.guided_at.as_ref() != Some(self.game().position()) && self.game().outcome().is_none() {
            self.guide_user();
        }
    }

    /// The series that a thinking line is to name. XBoard's own move number says nothing of it.
    pub(super) fn shown_series(&self) -> Option<u16> {
        (self.has_mouse && self.variant.is_progressive()).then(|| self.game().position().series())
    }

    /// XBoard repeats the commands that it starts an engine with for each game, and once is enough to be told.
    fn introduce(&mut self) {
        if self.introduced.replace(self.variant) != Some(self.variant) {
            self.say(extension::rules(self.variant));
        }
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Refusal> {
        let mut options = self.options().clone();
        let note = options.set_nearest(name, value).map_err(Refusal::command)?;
        self.say_all(note.map(|note| format!("# {note}")));
        let renumbered = options.series != self.options().series && self.plies.count() == 0 && !self.is_refused;
        let is_laid_anew =
            self.game().turns_made() == 0 && self.game().areas().is_some_and(|areas| *areas != options.areas);
        self.set_options(options)?;
        if is_laid_anew {
            self.plies.lay_out(&self.searches.engine().options().areas);
            self.plan.clear();
            self.searches.idle_engine().forget();
        }
        // Users learn that they need `Series` only when they have set up the position.
        if let Some(fen) = self.set_up.take_if(|_| renumbered) {
            self.set_up(fen)?;
        }
        Ok(())
    }

    fn set_options(&mut self, options: Options) -> Result<(), Refusal> {
        self.searches.idle_engine().set_options(options).map_err(Refusal::command)
    }
}
