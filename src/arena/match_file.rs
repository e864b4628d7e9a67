//! The PGN file of a match: adding games as they end, and reading them back to resume.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use super::ending::{Cause, Ending};
use super::openings::written_moves;
use super::plan::{FinishedGame, Match, Pairing, engine_with};
use super::player::EngineScore;
use super::process::LONGEST_LINE;
use super::referee::{Played, TurnNote};
use crate::board::Color;
use crate::files::{FileError, Journal, Lines, TextLine};
use crate::record::{ReadOptions, Record, ScoreSheets, pgn};
use crate::rules::Game;
use crate::search::WIN;

/// Raised only if a later release must read the tags differently. Every release reads all the earlier formats.
const FORMAT: &str = "1";
const FORMAT_TAG: &str = "SlavinaMatch";
const EVENT: &str = "Slavina match";
const FOREIGN: &str = "this is not a game of a Slavina match";

/// What becomes of a file that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldGames {
    /// It is left alone, and the match is not played.
    Refuse,
    /// Its games count, if they are of the same match.
    Resume,
    /// It is written anew.
    Replace,
}

/// The PGN file of a match, which gets each game as it ends.
pub struct MatchFile(Journal);

impl MatchFile {
    /// Opens the file of a match, and returns the games in it. Nothing is written yet.
    pub fn open(path: &Path, of: &Match, old: OldGames) -> Result<(MatchFile, Vec<FinishedGame>), FileError> {
        let mut file = MatchFile(Journal::open(path)?);
        let games = match old {
            OldGames::Refuse if file.0.earlier()?.is_some() => {
                return Err(FileError::in_the_way(path, "give --resume to go on with its match"));
            }
            OldGames::Resume => file.read(of)?,
            OldGames::Refuse | OldGames::Replace => Vec::new(),
        };
        Ok((file, games))
    }

    /// The whole games. Only their tags are read, and only a game that a kill has cut short may follow them.
    fn read(&mut self, of: &Match) -> Result<Vec<FinishedGame>, FileError> {
        let path = self.0.path();
        let lines = || Ok(self.0.earlier()?.map(|file| Lines::new(file, LONGEST_LINE)));
        let refusal = |line, cause: &str| FileError::new("resume", path, format!("line {line}: {cause}"));
        let unreadable = |error| FileError::new("read", path, error);
        let mut games = Vec::new();
        let mut seen = HashSet::new();
        let mut end = 0;
        let mut torn = None;
        for sheet in lines()?.into_iter().flat_map(|lines| ScoreSheets::new(lines, ReadOptions::default())) {
            let sheet = sheet.map_err(unreadable)?;
            if let Some(line) = torn {
                return Err(refusal(line, "the game has no result, and another follows it"));
            }
            let Some(sheet_end) = sheet.end else {
                torn = Some(sheet.line);
                continue;
            };
            let game = read_game(&sheet.tags, of).map_err(|cause| refusal(sheet.line, &cause))?;
            if !seen.insert((game.pairing, game.game)) {
                return Err(refusal(sheet.line, &format!("round {} is there twice", round(game.game))));
            }
            games.push(game);
            end = sheet_end;
        }
        let is_left_over =
            |line: &io::Result<TextLine>| !line.as_ref().is_ok_and(|it| it.end <= end || it.text.is_empty());
        match lines()?.and_then(|mut lines| lines.find(is_left_over)).transpose().map_err(unreadable)? {
            Some(line) if !pgn::tag_line("Event", EVENT).starts_with(&line.text) => {
                return Err(refusal(line.number, FOREIGN));
            }
            Some(line) => {
                log::warn!("{}: the game from line {} is cut short, so it is played again", path.display(), line.number)
            }
            None => {}
        }
        self.0.end = end;
        Ok(games)
    }

    /// Makes the file if it is new, and drops a torn last game.
    pub(super) fn prepare(&mut self) -> Result<(), FileError> {
        self.add(if self.0.end > 0 { "\n\n" } else { "" })
    }

    pub(super) fn add(&mut self, text: &str) -> Result<(), FileError> {
        self.0.add(text)
    }
}

/// The tags that all the games of a pairing share, and that tell their match from any other.
fn identity(of: &Match, [first, second]: Pairing) -> Vec<(&'static str, String)> {
    let mut tags = vec![("Variant", of.conditions.variant.name().into())];
    tags.extend(of.conditions.areas.clone().map(|areas| ("Areas", areas)));
    tags.extend([
        ("FirstEngine", of.engines[first].to_string()),
        ("SecondEngine", of.engines[second].to_string()),
        ("Openings", of.openings.to_string()),
        ("Books", if of.conditions.books { "allowed" } else { "off" }.into()),
        ("Adjudication", of.adjudication.to_string()),
    ]);
    tags
}

fn pairing_tag([first, second]: Pairing) -> String {
    format!("{}-{}", first + 1, second + 1)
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

fn read_game(written: &[(String, String)], of: &Match) -> Result<FinishedGame, String> {
    let tags: HashMap<&str, String> = written.iter().map(|(name, value)| (&**name, value.clone())).collect();
    if tags.len() < written.len() {
        return Err("the game has a tag twice".into());
    }
    match tags.get(FORMAT_TAG) {
        Some(format) if format == FORMAT => {}
        Some(format) => return Err(format!("the game has format {format:?}, which needs a later release of Slavina")),
        None => return Err(FOREIGN.into()),
    }
    let tag = |name: &str| tags.get(name).ok_or_else(|| format!("the game has no tag {name}"));
    let written_pairing = tags.get("Pairing").map_or("1-2", String::as_str);
    let pairing = of.pairings().into_iter().find(|&pairing| pairing_tag(pairing) == written_pairing);
    let pairing = pairing
        .ok_or_else(|| format!("the game is from another match: this one has no pairing {written_pairing:?}"))?;
    for (name, ours) in identity(of, pairing) {
        let theirs = tag(name)?;
        if *theirs != ours && !(name == "Openings" && of.openings.is_named(theirs)) {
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
        pairing,
        game: read_round(tag("Round")?).ok_or_else(|| unreadable("Round"))?,
        ending: Ending { winner, cause, reason: tag("Reason")?.clone() },
        fen: tags.get("FEN").cloned(),
        opening: tags.get("OpeningMoves").cloned().unwrap_or_default(),
    };
    entry.opening(of).map(|_| entry)
}

impl FinishedGame {
    pub(super) fn new(pairing: Pairing, game: u32, opening: &Game, ending: Ending, of: &Match) -> FinishedGame {
        let fen = Some(opening.at_start().fen()).filter(|fen| *fen != of.conditions.variant.new_game().fen());
        FinishedGame { pairing, game, ending, fen, opening: written_moves(opening) }
    }

    /// The game as the engines found it.
    pub(super) fn opening(&self, of: &Match) -> Result<Game, String> {
        let usual = of.conditions.variant.new_game().fen();
        let start = of.game_from_fen(self.fen.as_ref().unwrap_or(&usual));
        let mut game = start.map_err(|error| format!("the tag FEN: {error}"))?;
        game.play(&self.opening).map_err(|error| format!("the tag OpeningMoves: {error}"))?;
        Ok(game)
    }

    /// The game in PGN. `names` are those of all the engines.
    pub(super) fn pgn(&self, played: &Played, of: &Match, names: &[String]) -> String {
        let [white, black] = Color::ALL.map(|side| self.pairing[engine_with(side, self.game)]);
        let mut tags = vec![
            ("Event", EVENT.into()),
            ("Date", pgn::today()),
            ("Round", round(self.game)),
            ("White", names[white].clone()),
            ("Black", names[black].clone()),
            (FORMAT_TAG, FORMAT.into()),
        ];
        tags.extend(identity(of, self.pairing));
        tags.extend((of.engines.len() > 2).then(|| ("Pairing", pairing_tag(self.pairing))));
        if !self.opening.is_empty() {
            tags.push(("OpeningMoves", self.opening.clone()));
        }
        let [control, other] = self.pairing.map(|engine| of.engines[engine].allowance.control);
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
        let tags = tags.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Record { tags, notes, result: Some(self.ending.score()), ..Record::new(played.game.clone()) }.pgn()
    }
}

/// `+0.35/12 0.204s`: the score for the mover, the depth and the time.
fn comment(TurnNote { evaluation, time }: &TurnNote) -> String {
    let evaluation = evaluation.map_or(String::new(), |EngineScore { score, depth }| {
        match score.unsigned_abs().checked_sub(WIN.unsigned_abs()) {
            Some(turns) => format!("{}M{turns}/{depth} ", if score > 0 { '+' } else { '-' }),
            None => format!("{:+.2}/{depth} ", f64::from(score) / 100.0),
        }
    });
    format!("{evaluation}{:.3}s", time.as_secs_f64())
}
