//! `gui`: starts XBoard with the engine.

use super::flags::Flags;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _flags: &Flags) -> anyhow::Result<()> {
    unimplemented!()
}
