//! `book --walk`: the player tries defences in the terminal, and the book answers them.

use slavina::files::printable;
use slavina::proofs::{BookPage, Browser, ProofError};
use slavina::{Game, Turn};

use super::row::BookRow;
use crate::cli::flags::Flags;
use crate::cli::output::print;
use crate::cli::prompt::Prompt;

const HELP: &str = "Type moves, such as `bxc4 Bb2 Bxg7`, and the book answers a turn that loses. Or type:
  go     the proven turn, or else the defence that holds out longest
  list   every turn, with its refutation
  back   take back the last step
  quit
";
const COMMANDS: [&str; 5] = ["go", "list", "back", "help", "quit"];

pub fn run(mut game: Game, browser: &Browser, flags: &Flags) -> anyhow::Result<()> {
    let mut prompt = Prompt::new(COMMANDS.to_vec())?;
    let mut earlier = Vec::new();
    let mut page = browser.page(&game)?;
    print(HELP)?;
    show(&game, &page)?;
    while let Some(line) = prompt.read(&game)? {
        let moves = match &*line.to_lowercase() {
            "quit" | "exit" => break,
            "help" | "?" => Err(HELP.into()),
            "list" => Err(BookRow::new(&game, &page)?.describe(&game, true)),
            "back" | "undo" => Ok(None),
            "go" => {
                suggestion(&game, &page, browser)?.map(Some).ok_or("The book has no turn to suggest here.\n".into())
            }
            _ => flags
                .read_moves(&game, &line)
                .map(|moves| Some(Turn::from(&moves[..])))
                .map_err(|it| printable(&format!("{it:#}")) + "\n"),
        };
        match moves {
            Err(text) => {
                print(&text)?;
                continue;
            }
            Ok(None) => game = earlier.pop().unwrap_or(game),
            Ok(Some(moves)) => {
                earlier.push(game.clone());
                let mover = game.side();
                moves.iter().try_for_each(|&mv| game.play_move(mv))?;
                if let Some(answer) = browser.page(&game)?.best.filter(|_| game.side() != mover) {
                    print(&format!("\n{:?} answers {}\n", !mover, game.algebraic(&answer)?))?;
                    game.play_turn(&answer)?;
                }
            }
        }
        page = browser.page(&game)?;
        show(&game, &page)?;
    }
    Ok(())
}

/// The proven turn, or else an open one, or else the defence that holds out longest.
fn suggestion(game: &Game, page: &BookPage, browser: &Browser) -> Result<Option<Turn>, ProofError> {
    let not_lost = page.best.as_ref().or(page.open.first().map(|open| &open.turn));
    not_lost.map_or_else(|| browser.toughest(game), |turn| Ok(Some(turn.clone())))
}

fn show(game: &Game, page: &BookPage) -> anyhow::Result<()> {
    let line = game.at_start().algebraic_line(&game.turns())?;
    let captures = game.compulsory_captures().map_or(String::new(), |captures| format!("Must capture: {captures}\n"));
    Ok(print(&format!("\n{line}\n{}{captures}", BookRow::new(game, page)?.describe(game, false)))?)
}
