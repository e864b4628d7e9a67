//! `--load`: a position from a file of games.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::value_parser;
use slavina::record::RecordReader;
use slavina::{Record, Variant};

use super::flags::Flags;
use super::input::Input;
use super::records::{log_warnings, refusal};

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
        let input = Input(file);
        let name = input.name();
        let wanted = self.game.unwrap_or(1);
        let mut options = flags.read_options();
        options.likeliest = usual;
        let mut games = RecordReader::new(input.open()?, options);
        let skipped = games.skip_games(wanted as usize - 1).map_err(|error| refusal(&input, error))?;
        let mut record = match games.next() {
            Some(read) => read.map_err(|error| refusal(&input, error))?,
            None if skipped == 0 => bail!("{name} holds no game"),
            None => bail!("--game {wanted}: the last game of {name} is number {skipped}"),
        };
        log_warnings(&name, &record);

        if let Some(turn) = self.turn {
            let turns = record.game.turns().len();
            ensure!(turn as usize <= turns, "--turn {turn}: game {wanted} of {name} ends with turn {turns}");
            record.go_back_to(record.game.first_turns(turn as usize));
        }
        Ok(record)
    }
}
