//! `puzzles`: makes puzzles from self-play.

use anyhow::ensure;
use clap::value_parser;
use serde::Serialize;
use slavina::puzzles::{Puzzle, PuzzleError, PuzzleMaker};
use slavina::{MoveError, Turn};

use crate::cli::flags::Flags;
use crate::cli::output::{BadCall, json_line, print};
use crate::cli::progress;

#[derive(clap::Args)]
pub struct PuzzlesArgs {
    /// How many to make
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), default_value_t = 5)]
    count: u16,
}

#[derive(Serialize)]
struct PuzzleRow {
    id: String,
    variant: &'static str,
    fen: String,
    last: String,
    goal: &'static str,
    within: u32,
    grade: usize,
    solutions: usize,
    line: Vec<String>,
    algebraic: String,
}

impl PuzzleRow {
    fn new(puzzle: &Puzzle) -> Result<PuzzleRow, MoveError> {
        let game = &puzzle.game;
        Ok(PuzzleRow {
            id: puzzle.id(),
            variant: game.variant().name(),
            fen: game.fen(),
            last: game.turns().pop().unwrap_or_default().to_string(),
            goal: if game.is_progressive_chess() { "mate" } else { "win" },
            within: puzzle.within,
            grade: puzzle.grade(),
            solutions: puzzle.solutions,
            line: puzzle.line.iter().map(Turn::to_string).collect(),
            algebraic: game.algebraic_line(&puzzle.line)?,
        })
    }
}

pub fn run(args: &PuzzlesArgs, flags: &Flags) -> anyhow::Result<()> {
    let mut maker = match PuzzleMaker::new(flags.variant(), flags.seed) {
        Err(error @ PuzzleError::NotProgressive(_)) => return Err(BadCall(error.to_string()).into()),
        other => other?,
    };
    let count = usize::from(args.count);
    let bar = progress::bar("puzzles", || Some(args.count.into()));
    let puzzles = maker.make(count, || bar.inc(1));
    drop(bar);
    let rows = puzzles.iter().map(PuzzleRow::new).collect::<Result<Vec<_>, _>>()?;
    print(&if flags.json { rows.iter().map(json_line).collect() } else { sheet(&puzzles, &rows) })?;
    ensure!(rows.len() == count, "the games gave only {} different puzzles", rows.len());
    Ok(())
}

/// The boards first, and the solutions at the end.
fn sheet(puzzles: &[Puzzle], rows: &[PuzzleRow]) -> String {
    let mut text = String::new();
    for (number, (puzzle, PuzzleRow { grade, goal, within, fen, .. })) in (1..).zip(puzzles.iter().zip(rows)) {
        let turns = if *within > 2 { "two turns" } else { "one turn" };
        text += &format!("Puzzle {number}, grade {grade}\n{} and {goal} in {turns}\n{fen}\n\n", puzzle.game.diagram());
    }
    let solutions = (1..).zip(rows).map(|(number, row)| format!("Solution {number}: {}\n", row.algebraic));
    text.extend(solutions);
    text
}
