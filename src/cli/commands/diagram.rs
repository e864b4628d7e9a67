//! `diagram`: draws a position as SVG.

use anyhow::Context;
use slavina::Color;

use crate::cli::flags::Flags;
use crate::cli::load::LoadArgs;
use crate::cli::output::print;

#[derive(clap::Args)]
pub struct DiagramArgs {
    #[command(flatten)]
    pub load: LoadArgs,
    /// The moves to come, as arrows; "" for none [default: the last turn of --moves]
    #[arg(long, value_name = "MOVES")]
    arrows: Option<String>,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
}

pub fn run(args: &DiagramArgs, flags: &Flags) -> anyhow::Result<()> {
    let game = flags.game()?;
    let arrows = match &args.arrows {
        Some(moves) => flags.read_moves(&game, moves).context("--arrows")?,
        None => game.turns().pop().unwrap_or_default().to_vec(),
    };
    let view = if args.flip { Color::Black } else { Color::White };
    Ok(print(&game.svg(&arrows, view))?)
}
