//! `book`: shows what is proven in a position, and makes the built-in book from proofs.

mod page;
mod row;
mod walk;

use std::path::{Path, PathBuf};

use serde_json::json;
use slavina::Variant;
use slavina::proofs::{BookBuilder, Browser, ProofError, Store};

use crate::cli::flags::{Flags, cores};
use crate::cli::load::LoadArgs;
use crate::cli::output::{BadCall, json_line, print};
use crate::cli::stores::{self, CheckArgs};
use row::BookRow;

#[derive(clap::Args)]
pub struct BookArgs {
    #[command(flatten)]
    pub load: LoadArgs,
    /// Try defences at a prompt, and get the winner's answers, to the end of the game
    #[arg(long, conflicts_with_all = ["html", "json"])]
    walk: bool,
    /// Print one web page for the same, which needs no other file
    #[arg(long, conflicts_with = "json")]
    html: bool,
    #[command(subcommand)]
    step: Option<BookCommand>,
}

#[derive(clap::Subcommand)]
enum BookCommand {
    /// Check proofs, and write them as a book; the one at data/openings.book is built into the program
    Build {
        /// Proofs, or folders to search for *.proof
        #[arg(required = true, value_name = "PROOF")]
        proofs: Vec<PathBuf>,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub fn run(args: &BookArgs, flags: &Flags) -> anyhow::Result<()> {
    if let Some(BookCommand::Build { proofs, out }) = &args.step {
        return build(proofs, out, flags);
    }
    let store = flags.book.as_ref().filter(|_| flags.variant.is_none()).map(Store::open_lazily).transpose()?;
    let flags = &store.map_or_else(|| flags.clone(), |store| flags.for_game_of(&store));
    flags.check_has_proofs("book")?;
    if args.html {
        flags.check_is_giveaway("--html")?;
    }
    let game = flags.game()?;
    let browser = Browser::new(&flags.options(cores()))?;
    if args.walk {
        return walk::run(game, &browser, flags);
    }
    if args.html {
        return Ok(print(&page::page(&game, &browser.excerpt(&game)?, flags)?)?);
    }
    let row = BookRow::new(&game, &browser.page(&game)?)?;
    Ok(print(&if flags.json { json_line(&row) } else { row.describe(&game, true) })?)
}

fn build(proofs: &[PathBuf], out: &Path, flags: &Flags) -> anyhow::Result<()> {
    let place = BookBuilder::destination(out, flags.force)?;
    let store = Store::union(&stores::open_some(proofs)?);
    if let Some(other) = store.variants().into_iter().find(|&name| name != Variant::standard().name()) {
        return Err(BadCall(format!("book build: {}", ProofError::OtherVariant(other))).into());
    }
    let book = BookBuilder::default();
    let add = |verified| book.add(verified);
    let start = Variant::standard().new_game();
    let found =
        CheckArgs::default().with_bar(flags, store.proof_count(), add, |options| store.verify(&start, &options))?;
    stores::refuse(found.faults())?;
    let proofs = store.proof_count();
    let positions = book.positions();
    place.write(&book.finish(flags.threads.unwrap_or_else(cores))?)?;
    let text = format!("{}: {positions} positions from {proofs} proofs\n", out.display());
    Ok(print(&if flags.json { json_line(&json!({ "proofs": proofs, "positions": positions })) } else { text })?)
}
