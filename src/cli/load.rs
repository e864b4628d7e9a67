//! `--load`: a position from a file of games.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::value_parser;

use super::flags::Flags;
use super::input::Input;
use super::records::log_warnings;
use crate::record::{self, Defaults, Record, ScoreSheets};
use crate::variant::Variant;

#[derive(Default, clap::Args)]
pub struct LoadArgs {
    /// Start where the first game of a file ends, in any form that `replay` reads; --moves goes on from there
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Load this game of the file
    #[arg(long, value_name = "N", requires = "load", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Load only so many turns of it
    #[arg(long, value_name = "N", requires = "load")]
    turn: Option<u32>,
}

impl LoadArgs {
    /// The flags with the game, if one is to be loaded. One that names no variant is tried as `usual` first.
    pub fn apply(&self, flags: &Flags, usual: Option<&'static Variant>) -> anyhow::Result<Flags> {
        let Some(file) = &self.load else { return Ok(flags.clone()) };
        let game = self.read(file, flags, usual)?.game;
        Ok(Flags { variant: Some(game.variant()), loaded: Some(game), ..flags.clone() })
    }

    /// The other games of the file need not be good.
    pub fn read(&self, file: &Path, flags: &Flags, usual: Option<&'static Variant>) -> anyhow::Result<Record> {
        let (input, defaults, wanted) = (Input(file), flags.record_defaults(), self.game.unwrap_or(1));
        let (name, mut count, mut last) = (input.name(), 0, None);
        for sheet in ScoreSheets::new(input.lines(flags)?, defaults.clone()).take(wanted as usize) {
            (count, last) = (count + 1, Some(sheet.map_err(|error| input.unreadable(error))?));
        }
        let Some(sheet) = last else { bail!("{name} holds no game") };
        ensure!(count == wanted, "--game {wanted}: the last game of {name} is number {count}");

        let as_usual = usual.filter(|_| flags.variant.is_none()).and_then(|variant| {
            record::interpret(sheet.clone(), &Defaults { variant: Some(variant), ..defaults.clone() }).ok()
        });
        let as_written = record::interpret(sheet, &defaults);
        // Progressive Giveaway is only what a record is taken for when it says nothing.
        let is_assumed = !as_written.as_ref().is_ok_and(|record| record.game.variant() != Variant::standard());
        let mut record = as_usual.filter(|_| is_assumed).map_or(as_written, Ok).with_context(|| name.clone())?;
        log_warnings(&name, &record);

        if let Some(turn) = self.turn {
            let turns = record.game.turns().len();
            ensure!(turn as usize <= turns, "--turn {turn}: game {wanted} of {name} ends with turn {turns}");
            record.go_back_to(record.game.first_turns(turn as usize));
        }
        Ok(record)
    }
}
