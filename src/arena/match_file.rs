//! The PGN file of a match: adding games as they end, and reading them back to resume.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::ending::{Cause, Ending};
use super::openings::written_moves;
use super::plan::{FinishedGame, Match, engine_with};
use super::player::{Opinion, WIN};
use super::referee::{Played, TurnNote};
use crate::board::Color;
use crate::files::lock;
use crate::record::pgn::{self, Piece, Tags};
use crate::rules::Game;

/// Raised only if a later release must read the tags differently. Every release reads all the earlier formats.
const FORMAT: &str = "1";
const FORMAT_TAG: &str = "SlavinaMatch";
const EVENT: &str = "Slavina match";

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct MatchFileError {
    path: PathBuf,
    cause: String,
}

/// What becomes of a file that is not empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldGames {
    Refuse,
    Resume,
    Replace,
}

pub struct MatchFile {
    path: PathBuf,
    /// A new file is made only once the engines have started, so that a bad call leaves nothing behind.
    file: Option<File>,
    /// Where the last whole game ends.
    end: u64,
}

impl MatchFile {
    /// Opens the record of a match, and returns the games in it. Nothing is written yet.
    pub fn open(path: &Path, of: &Match, old: OldGames) -> Result<(MatchFile, Vec<FinishedGame>), MatchFileError> {
        let mut record = MatchFile { path: path.into(), file: None, end: 0 };
        let entries = match OpenOptions::new().read(true).write(true).open(path) {
            Ok(file) => record.read(file, of, old),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error.to_string()),
        };
        entries.map_err(|cause| record.error(cause)).map(|entries| (record, entries))
    }

    fn read(&mut self, file: File, of: &Match, old: OldGames) -> Result<Vec<FinishedGame>, String> {
        let about = file.metadata().map_err(|error| error.to_string())?;
        if !about.is_file() {
            return Err("it is not a plain file".into());
        }
        lock(&file).map_err(|error| error.to_string())?;
        if old == OldGames::Replace {
            self.file = Some(file);
            return Ok(Vec::new());
        } else if old == OldGames::Refuse && about.len() > 0 {
            return Err("the file exists; give --resume to go on with its match, another name, or --force".into());
        }
        let identity = identity(of);
        let (mut entries, mut seen) = (Vec::new(), HashSet::new());
        for piece in pgn::Reader::new(BufReader::new(&file)) {
            match piece.map_err(|error| error.to_string())? {
                Piece::Game { line, tags, end } => {
                    let entry = read_entry(&tags, &identity, of).map_err(|cause| format!("line {line}: {cause}"))?;
                    if !seen.insert(entry.game) {
                        return Err(format!("line {line}: round {} is there twice", round(entry.game)));
                    }
                    entries.push(entry);
                    self.end = end;
                }
                Piece::Torn { line, first_line } if pgn::tag_line("Event", EVENT).starts_with(&first_line) => {
                    log::warn!(
                        "{}: the game from line {line} is cut short, so it is played again",
                        self.path.display()
                    );
                }
                Piece::Torn { line, .. } => return Err(format!("line {line}: this is not a game of a Slavina match")),
            }
        }
        self.file = Some(file);
        Ok(entries)
    }

    /// Makes the file if it is new, and drops a torn last game.
    pub(super) fn prepare(&mut self) -> Result<(), MatchFileError> {
        let separator = if self.end > 0 { "\n\n" } else { "" };
        self.add(separator)
    }

    pub(super) fn add(&mut self, text: &str) -> Result<(), MatchFileError> {
        self.write(text).map_err(|error| self.error(format!("cannot write: {error}")))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = File::create_new(&self.path)?;
                lock(&file)?;
                none.insert(file)
            }
        };
        let written = file.seek(SeekFrom::Start(self.end)).and_then(|_| file.write_all(text.as_bytes()));
        if written.is_ok() {
            self.end += text.len() as u64;
        }
        written.and(file.set_len(self.end))
    }

    fn error(&self, cause: String) -> MatchFileError {
        MatchFileError { path: self.path.clone(), cause }
    }
}

/// The tags that all the games of a match share, and that tell it from any other.
pub(super) fn identity(of: &Match) -> Vec<(&'static str, String)> {
    let mut tags = vec![("Variant", of.conditions.variant.name().into())];
    tags.extend(of.conditions.areas.clone().map(|areas| ("Areas", areas)));
    tags.extend([
        ("FirstEngine", of.engines[0].to_string()),
        ("SecondEngine", of.engines[1].to_string()),
        ("Openings", of.openings.to_string()),
        ("Books", if of.conditions.books { "allowed" } else { "off" }.into()),
        ("Adjudication", of.adjudication.to_string()),
    ]);
    tags
}

/// `3.2` is the second game of the third pair.
fn round(game: u32) -> String {
    format!("{}.{}", game / 2 + 1, game % 2 + 1)
}

fn read_round(text: &str) -> Option<u32> {
    let (pair, game) = text.split_once('.')?;
    let first = pair.parse::<u32>().ok()?.checked_sub(1)?.checked_mul(2)?;
    Some(first + ["1", "2"].iter().position(|&known| known == game)? as u32)
}

fn read_entry(tags: &Tags, identity: &[(&str, String)], of: &Match) -> Result<FinishedGame, String> {
    match tags.get(FORMAT_TAG) {
        Some(format) if format == FORMAT => {}
        Some(format) => return Err(format!("the game has format {format:?}, which needs a later release of Slavina")),
        None => return Err("this is not a game of a Slavina match".into()),
    }
    let tag = |name: &str| tags.get(name).ok_or_else(|| format!("the game has no tag {name}"));
    for (name, ours) in identity {
        let theirs = tag(name)?;
        if theirs != ours {
            return Err(format!("the game is from another match: its {name} is {theirs:?}, not {ours:?}"));
        }
    }
    let unreadable = |name: &str| format!("the tag {name} cannot be {:?}", tags[name]);
    let winner = match tag("Result")?.as_str() {
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        "1/2-1/2" => None,
        _ => return Err(unreadable("Result")),
    };
    let cause = Cause::named(tag("Cause")?).ok_or_else(|| unreadable("Cause"))?;
    let entry = FinishedGame {
        game: read_round(tag("Round")?).ok_or_else(|| unreadable("Round"))?,
        ending: Ending { winner, cause, reason: tag("Reason")?.clone() },
        fen: tags.get("FEN").cloned(),
        opening: tags.get("OpeningMoves").cloned().unwrap_or_default(),
    };
    entry.opening(of).map(|_| entry)
}

impl FinishedGame {
    pub(super) fn new(game: u32, opening: &Game, ending: Ending, of: &Match) -> FinishedGame {
        let fen = Some(opening.at_start().fen()).filter(|fen| *fen != of.conditions.variant.new_game().fen());
        FinishedGame { game, ending, fen, opening: written_moves(opening) }
    }

    /// The game as the engines found it.
    pub(super) fn opening(&self, of: &Match) -> Result<Game, String> {
        let usual = of.conditions.variant.new_game().fen();
        let start = of.game_from_fen(self.fen.as_ref().unwrap_or(&usual));
        let mut game = start.map_err(|error| format!("the tag FEN: {error}"))?;
        game.play(&self.opening).map_err(|error| format!("the tag OpeningMoves: {error}"))?;
        Ok(game)
    }

    /// The game in PGN. `names` are the engines', and `identity` is that of the match.
    pub(super) fn pgn(&self, played: &Played, of: &Match, names: &[String; 2], identity: &[(&str, String)]) -> String {
        let [white, black] = Color::ALL.map(|side| engine_with(side, self.game));
        let mut tags = vec![
            ("Event", EVENT.into()),
            ("Site", "?".into()),
            ("Date", pgn::today()),
            ("Round", round(self.game)),
            ("White", names[white].clone()),
            ("Black", names[black].clone()),
            ("Result", self.ending.score().into()),
            (FORMAT_TAG, FORMAT.into()),
        ];
        tags.extend_from_slice(identity);
        if let Some(fen) = &self.fen {
            tags.extend([("SetUp", "1".into()), ("FEN", fen.clone())]);
        }
        if !self.opening.is_empty() {
            tags.push(("OpeningMoves", self.opening.clone()));
        }
        let [control, other] = of.engines.each_ref().map(|config| config.allowance.control);
        tags.extend(control.filter(|_| control == other).map(|control| ("TimeControl", control.to_string())));
        tags.extend([
            ("Termination", self.ending.cause.termination().into()),
            ("Cause", self.ending.cause.name().into()),
            ("Reason", self.ending.reason.clone()),
        ]);
        let opening_turns = self.opening(of).map_or(0, |game| game.turns_made().into());
        let ends = played.game.turns().into_iter().scan(0, |made, turn| {
            *made += turn.len();
            Some(*made)
        });
        let comments = ends.skip(opening_turns).zip(played.notes.iter().map(comment));
        let comments = comments.chain([(played.game.moves().count(), self.ending.reason.clone())]);
        let notes: Vec<_> = comments.map(|(after, text)| (after, pgn::Note::Comment(text))).collect();
        pgn::write(&tags, &played.game, &notes, self.ending.score())
    }
}

/// `+0.35/12 0.204s`: the score for the mover, the depth and the time.
fn comment(TurnNote { opinion, time }: &TurnNote) -> String {
    let opinion = opinion.map_or(String::new(), |Opinion { score, depth }| {
        match score.unsigned_abs().checked_sub(WIN.unsigned_abs()) {
            Some(turns) => format!("{}M{turns}/{depth} ", if score > 0 { '+' } else { '-' }),
            None => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        }
    });
    format!("{opinion}{:.3}s", time.as_secs_f64())
}
