//! `play`: a game against the engine in the terminal.

mod screen;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use slavina::files::{Destination, printable};
use slavina::progressive_chess::MateFinder;
use slavina::record::{Record, today};
use slavina::{Color, Engine, Game, Limits, Options, Purpose, Report, Verdict, looks_like_move};

use super::annotate;
use crate::cli::flags::{Flags, cores, within};
use crate::cli::load::LoadArgs;
use crate::cli::output::print;
use crate::cli::prompt::{self, Prompt};
use crate::cli::prose;
use crate::cli::random_start::random_start;
use screen::{REVIEW_HINT, help};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Play Black [default: White; in a given position, the side to move]
    #[arg(long, conflicts_with = "white")]
    black: bool,
    /// Play White
    #[arg(long)]
    white: bool,
    /// The engine's strength, from 0 for a beginner to 20
    #[arg(long, value_name = "N", value_parser = within(Options::SKILL), default_value_t = Options::default().skill)]
    skill: u32,
    #[command(flatten)]
    load: LoadArgs,
    /// Start from a random position in which no winner is known
    #[arg(long, conflicts_with = "load")]
    random: bool,
}

struct TerminalGame {
    record: Record,
    human: Color,
    engine: Engine,
    limits: Limits,
    /// The file that this game was last saved in, and its text. While it still has that, it may be written again.
    file: Option<(PathBuf, String)>,
    flags: Flags,
    /// The position that each new game draws its random start from, if it does.
    random_from: Option<Game>,
    /// Whether the board is shown from the side of the engine.
    is_flipped: bool,
}

pub fn run(args: &PlayArgs, flags: &Flags) -> anyhow::Result<()> {
    let random_from = args.random.then(|| flags.game()).transpose()?;
    let seed = flags.seed_or_random();
    let record = match (&args.load.load, &random_from) {
        (Some(file), _) => {
            let mut record = args.load.read(file, flags, None)?;
            record.result = None;
            record.game = Flags { loaded: Some(record.game), ..flags.clone() }.game()?;
            record
        }
        (None, Some(start)) => Record::new(random_start(start, seed)?),
        (None, None) => Record::new(flags.game()?),
    };
    let chosen = [(args.white, Color::White), (args.black, Color::Black)].into_iter().find(|&(is_given, _)| is_given);
    let mut options = flags.options(cores());
    options.skill = args.skill;
    options.seed = seed;
    options.multipv = 1;
    let mut table = TerminalGame {
        human: chosen.map_or(record.game.side(), |(_, side)| side),
        engine: Engine::new(record.game.variant(), options)?,
        limits: flags.limits_or(DEFAULT_TIME),
        file: None,
        flags: flags.clone(),
        random_from,
        is_flipped: false,
        record,
    };
    let mut prompt = Prompt::new(screen::COMMANDS.map(|(name, ..)| name).into())?;
    print(&screen::welcome(&table.record, args.skill))?;
    table.carry_on()?;
    while let Some(line) = prompt.read(table.game())? {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match table.obey(&word.to_lowercase(), argument.trim(), &line) {
            Ok(Response::Text(text)) => print(&(text + "\n"))?,
            Ok(Response::Board) => table.carry_on()?,
            Ok(Response::Quit) => break,
            Err(error) => print(&format!("{}\n", printable(&format!("{error:#}"))))?,
        }
    }
    Ok(())
}

enum Response {
    Text(String),
    Board,
    Quit,
}

impl TerminalGame {
    fn game(&self) -> &Game {
        &self.record.game
    }

    fn is_over(&self) -> bool {
        self.record.score() != "*"
    }

    /// Lets the engine play if it is its turn, and shows the board.
    fn carry_on(&mut self) -> anyhow::Result<()> {
        if !self.is_over() && self.game().side() != self.human {
            let report = self.engine.search(&self.record.game, Purpose::Play, &self.limits, |_| {});
            let game = self.game();
            let line = report.lines.first().context("the engine has no turn")?;
            let boast = matches!(report.verdict, Verdict::Win(2..)).then(|| prose::value(game, report.verdict, line));
            let turn = game.algebraic_line(&line.turns[..1])?;
            print(&format!("\nSlavina plays {turn}{}\n", boast.map_or(String::new(), |text| format!("   ({text})"))))?;
            self.record.game.play_turn(&line.turns[0])?;
        }
        Ok(print(&screen::position(self.game(), if self.is_flipped { !self.human } else { self.human }))?)
    }

    fn obey(&mut self, command: &str, argument: &str, line: &str) -> anyhow::Result<Response> {
        let game = self.game();
        match command {
            "quit" | "exit" => return Ok(Response::Quit),
            "help" | "?" => return Ok(Response::Text(help())),
            "moves" => return Ok(Response::Text(prompt::legal_moves(game).join(" "))),
            "fen" => return Ok(Response::Text(game.fen_and_moves())),
            "history" => {
                return Ok(Response::Text(game.at_start().algebraic_line(&game.turns())?));
            }
            "save" => return self.save(argument).map(Response::Text),
            "skill" => return self.set_skill(argument).map(Response::Text),
            "eval" => return Ok(Response::Text(self.eval())),
            "review" => return Ok(Response::Text(self.review())),
            "board" => {}
            "flip" => self.is_flipped ^= true,
            "load" => self.load(argument)?,
            "undo" => self.undo()?,
            "new" => self.restart(argument)?,
            _ if self.is_over() => bail!("The game is over. You can review, undo, save, start a new one, or quit."),
            "hint" => return self.hint().map(Response::Text),
            "threat" => return self.threat().map(Response::Text),
            "go" => self.human = !self.human,
            "resign" => {
                self.record.result = Some(if self.human == Color::White { "0-1" } else { "1-0" });
                return Ok(Response::Text(format!("{}: {:?} resigns\n{REVIEW_HINT}", self.record.score(), self.human)));
            }
            _ => self.play(line)?,
        }
        Ok(Response::Board)
    }

    /// Makes all the moves of a line, or none.
    fn play(&mut self, line: &str) -> anyhow::Result<()> {
        let is_number = |word: &str| word.trim_end_matches(['.', ')']).bytes().all(|byte| byte.is_ascii_digit());
        let words: Vec<&str> =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !is_number(word)).collect();
        ensure!(
            words.first().is_some_and(|word| looks_like_move(word)),
            "{line:?} is no move and no command. Try help."
        );
        let spelt = |word: &&str| self.flags.letters.map_or(word.to_string(), |letters| letters.in_english(word));
        let turn = self.game().read_turn(&words.iter().map(spelt).collect::<Vec<_>>().join(","))?;
        Ok(self.record.game.play_turn(&turn)?)
    }

    fn undo(&mut self) -> anyhow::Result<()> {
        let mut game = self.game().clone();
        if self.record.result.take().is_some() {
            return Ok(());
        } else if game.side() == self.human && !game.series_moves().is_empty() {
            game.undo_move();
        } else {
            while game.undo_turn() && game.side() != self.human {}
        }
        let made = game.moves().count();
        ensure!(game.side() == self.human && made < self.game().moves().count(), "You have no move to take back.");
        self.record.go_back_to(game);
        Ok(())
    }

    fn restart(&mut self, manner: &str) -> anyhow::Result<()> {
        ensure!(matches!(manner, "" | "random"), "Type new, or new random.");
        if manner == "random" && self.random_from.is_none() {
            self.random_from = Some(self.game().at_start());
        }
        let mut options = self.engine.options().clone();
        options.seed = options.seed.wrapping_add(1);
        let start =
            self.random_from.as_ref().map_or(Ok(self.game().at_start()), |start| random_start(start, options.seed))?;
        self.record = Record::new(start);
        self.file = None;
        self.engine.forget();
        Ok(self.engine.set_options(options)?)
    }

    fn load(&mut self, name: &str) -> anyhow::Result<()> {
        let file = file_name(name).filter(|file| file != Path::new("-")).context("Give a name: load game.pgn")?;
        let record = LoadArgs::default().read(&file, &Flags { fen: None, ..self.flags.clone() }, None)?;
        self.human = record.game.side();
        self.file = None;
        self.random_from = None;
        self.record = record;
        self.record.result = None;
        self.engine.forget();
        Ok(())
    }

    /// The position at full strength.
    fn analyse(&mut self) -> Report {
        let report = self.engine.analyse(&self.record.game, &self.limits);
        // A weakened opponent must not play from what that has proven.
        if self.engine.options().is_weakened() {
            self.engine.forget();
        }
        report
    }

    fn eval(&mut self) -> String {
        let report = self.game().outcome().is_none().then(|| self.analyse());
        let value = |report: Report| Some(prose::value(self.game(), report.verdict, report.lines.first()?));
        report.and_then(value).unwrap_or_else(|| self.game().state())
    }

    fn review(&mut self) -> String {
        let review = annotate::review(&mut self.engine, &self.record.game, &self.flags);
        self.engine.forget();
        let verdict = if review.turns().iter().all(|turn| turn.mistake.is_none()) { "No error was found." } else { "" };
        format!("{review}{}\n{verdict}", self.record.state()).trim_end().into()
    }

    fn set_skill(&mut self, level: &str) -> anyhow::Result<String> {
        let mut options = self.engine.options().clone();
        if !level.is_empty() {
            options.set("Skill", level)?;
            self.engine.set_options(options)?;
            self.engine.forget();
        }
        Ok(format!("The skill is {} of {}.", self.engine.options().skill, Options::SKILL.end()))
    }

    fn hint(&mut self) -> anyhow::Result<String> {
        let report = self.analyse();
        let game = self.game();
        let line = report.lines.first().context("There is no move.")?;
        let turn = game.algebraic(&line.turns[0])?;
        Ok(format!("Try {turn}   ({}{})", prose::value(game, report.verdict, line), prose::safety_remark(game, line)))
    }

    /// The mate that the opponent would have if the series ended here.
    fn threat(&self) -> anyhow::Result<String> {
        ensure!(self.game().is_progressive_chess(), "Threats are shown in progressive chess only.");
        let passed = self.game().after_passing().context("You are in check. Get out of it first, and ask again.")?;
        let finder = MateFinder::new(self.engine.options().clone())?;
        let mates = finder.find(&passed, &self.limits).context("This is not progressive chess.")?;
        let side = passed.side();
        Ok(match (mates.turns.first(), mates.is_complete) {
            (Some(mate), _) => format!("{side:?} threatens {}", passed.algebraic(mate)?),
            (None, true) => format!("As the men stand now, {side:?} has no mate in the next series."),
            (None, false) => format!("No mate by {side:?} was found in the time, but there may be one."),
        })
    }

    fn save(&mut self, name: &str) -> anyhow::Result<String> {
        let (last_file, last_text) = self.file.clone().unzip();
        let file = file_name(name).or(last_file).context("Give a name: save game.pgn")?;
        let place = Destination::claim(&file, self.flags.force, move |head| {
            let is_ours = last_text.as_ref().is_some_and(|text| text.as_bytes().starts_with(head));
            is_ours.then_some(()).ok_or("it does not hold this game as it was last saved".into())
        })?;
        let mut record = self.record.clone();
        for (side, tag) in [(Color::White, "White"), (Color::Black, "Black")] {
            let name = if side == self.human { "Player" } else { "Slavina" };
            record.tags.push((tag.into(), name.into()));
        }
        record.tags.push(("Date".into(), today()));
        let text = record.pgn();
        place.write(text.as_bytes())?;
        Ok(format!("Saved in {}.", self.file.insert((file, text)).0.display()))
    }
}

/// No shell has seen this name.
fn file_name(typed: &str) -> Option<PathBuf> {
    let name = Some(typed.trim_matches(['"', '\''])).filter(|name| !name.is_empty())?;
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.or_else(|| Some(name.into()))
}
