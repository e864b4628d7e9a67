//! `book`: shows what the opening book knows, and makes it from proofs.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use serde_json::json;

use super::{solve, verify};
use crate::cli::flags::Flags;
use crate::cli::load::LoadArgs;
use crate::cli::output::{json_line, print};
use crate::cli::positions::PositionKeys;
use crate::notation::{algebraic_turn, diagram};
use crate::progressive_giveaway::book::{BookBuilder, selection};
use crate::progressive_giveaway::browse::browse;
use crate::progressive_giveaway::proof::GameValue;
use crate::rules::{Game, Position, Turn};

#[derive(clap::Args)]
pub struct BookArgs {
    #[command(flatten)]
    pub load: LoadArgs,
    #[command(subcommand)]
    step: Option<BookCommand>,
}

#[derive(clap::Subcommand)]
enum BookCommand {
    /// Check proofs, and write their wins as a book; the one at data/openings.book is built into the program
    Build {
        /// Proofs, or folders to search for *.proof
        #[arg(required = true, value_name = "PROOF")]
        proofs: Vec<PathBuf>,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub fn run(args: &BookArgs, flags: &Flags) -> anyhow::Result<()> {
    solve::check_variant(flags, "book")?;
    match &args.step {
        Some(BookCommand::Build { proofs, out }) => build(proofs, out, flags),
        None => {
            let game = flags.game()?;
            let page = BookRow::new(&game)?;
            Ok(print(&if flags.json { json_line(&page) } else { page.describe(&game) })?)
        }
    }
}

fn build(proofs: &[PathBuf], out: &Path, flags: &Flags) -> anyhow::Result<()> {
    let place = BookBuilder::destination(out, flags.force)?;
    let (files, mut book) = (verify::gather(proofs)?, BookBuilder::default());
    let select = |file: &Path, checked: verify::Checked| {
        let verified = checked?.with_context(|| file.display().to_string())?;
        if verified.value == GameValue::Draw {
            log::warn!("{} is left out: it proves a draw, and the book holds wins", file.display());
        }
        anyhow::Ok(selection(verified))
    };
    for steps in verify::check_all(&files, flags, select)? {
        book.add(steps?);
    }
    place.write(&book.write()?)?;
    let (proofs, positions) = (files.len(), book.positions());
    let text = format!("{}: {positions} positions from {proofs} proofs\n", out.display());
    Ok(print(&if flags.json { json_line(&json!({ "proofs": proofs, "positions": positions })) } else { text })?)
}

/// What the book knows of one position.
#[derive(Serialize)]
struct BookRow<'a> {
    #[serde(flatten)]
    subject: PositionKeys<'a>,
    result: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    best: Option<WrittenTurn>,
    /// Both are empty if the book knows of no turn that loses.
    open: Vec<WrittenTurn>,
    lost: Vec<Refuted>,
}

#[derive(Serialize)]
struct WrittenTurn {
    turn: String,
    algebraic: String,
}

#[derive(Serialize)]
struct Refuted {
    #[serde(flatten)]
    turn: WrittenTurn,
    within: u32,
    reply: Option<WrittenTurn>,
}

impl BookRow<'_> {
    fn new(game: &Game) -> anyhow::Result<BookRow<'static>> {
        let (known, rules, start) = (browse(game)?, game.rules(), game.position());
        let write = |position: &Position, turn: &Turn| WrittenTurn {
            turn: turn.to_string(),
            algebraic: algebraic_turn(rules, position, turn),
        };
        let refuted = known.survey.lost.iter().map(|lost| Refuted {
            turn: write(start, &lost.turn),
            within: lost.length,
            reply: lost.reply.as_ref().map(|reply| write(&rules.play_all(start, &lost.turn), reply)),
        });
        let mut page = BookRow {
            subject: PositionKeys::new(game, None),
            result: known.value.map_or("unknown", GameValue::name),
            within: known.within,
            best: known.win.map(|win| write(start, &win.turn)),
            open: known.survey.open.iter().map(|turn| write(start, turn)).collect(),
            lost: refuted.collect(),
        };
        page.open.sort_by(|a, b| a.algebraic.cmp(&b.algebraic));
        page.lost.sort_by(|a, b| a.turn.algebraic.cmp(&b.turn.algebraic));
        Ok(page)
    }

    /// The result and the open turns come last, where they stay on the screen.
    fn describe(&self, game: &Game) -> String {
        let (side, mut text) = (game.side(), format!("{}\n", diagram(game)));
        if game.outcome().is_some() {
            return text;
        }
        text += "\n";
        let width = self.lost.iter().map(|lost| lost.turn.algebraic.len()).max().unwrap_or(0);
        for Refuted { turn, within, reply } in &self.lost {
            let end =
                reply.as_ref().map_or("at once".into(), |reply| format!("in {within} series, to {}", reply.algebraic));
            text += &format!("Loses   {:width$}  {end}\n", turn.algebraic);
        }
        text.extend(self.open.iter().map(|turn| format!("Open    {}\n", turn.algebraic)));
        text.extend(self.best.iter().map(|best| format!("Wins    {}  ({})\n", best.algebraic, best.turn)));
        let result = match (self.within, self.lost.len()) {
            (Some(within), _) if self.best.is_some() => format!("{side:?} wins in {within} series"),
            (Some(within), _) => format!("{side:?} loses in {within} series"),
            (None, 0) => "the book knows nothing of this position".into(),
            (None, lost) => format!("open; {lost} of {} turns are proven to lose", lost + self.open.len()),
        };
        text + &format!("Result  {result}\n")
    }
}
