//! `book --walk`: the player tries defences in the terminal, and the book answers them.

use super::row::BookRow;
use crate::cli::flags::Flags;
use crate::cli::output::print;
use crate::cli::prompt::Prompt;
use crate::files::printable;
use crate::notation::{algebraic_line, algebraic_turn, compulsory_captures};
use crate::progressive_giveaway::browse::Browser;
use crate::rules::{Game, Turn};

const HELP: &str = "Type moves, such as `bxc4 Bb2 Bxg7`, and the book answers a turn that loses. Or type:
  go     the proven turn, or else the defence that holds out longest
  list   every turn, with its refutation
  back   take back the last step
  quit
";
const COMMANDS: [&str; 5] = ["go", "list", "back", "help", "quit"];

pub fn run(mut game: Game, mut browser: Browser, flags: &Flags) -> anyhow::Result<()> {
    let (mut prompt, mut earlier) = (Prompt::new(COMMANDS.to_vec())?, Vec::new());
    print(HELP)?;
    let mut page = browser.page(&game);
    print(&show(&game, &BookRow::new(&game, &page)))?;
    while let Some(line) = prompt.read(&game)? {
        let moves = match &*line.to_lowercase() {
            "quit" | "exit" => break,
            "help" | "?" => Err(HELP.into()),
            "list" => Err(BookRow::new(&game, &page).describe(&game, true)),
            "back" | "undo" => Ok(None),
            "go" => {
                let toughest = || page.survey.lost.iter().max_by_key(|lost| lost.length).map(|lost| lost.turn.clone());
                let turn = page.best.clone().or_else(|| toughest().filter(|_| page.survey.open.is_empty()));
                let turn = turn.or_else(|| page.survey.open.first().map(|open| open.turn.clone()));
                turn.map(Some).ok_or("The book has no turn to suggest here.\n".into())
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
                game.push_all(&moves);
                if let Some(answer) = browser.page(&game).best.filter(|_| game.side() != mover) {
                    print(&format!(
                        "\n{:?} answers {}\n",
                        !mover,
                        algebraic_turn(game.rules(), game.position(), &answer)
                    ))?;
                    game.push_all(&answer);
                }
            }
        }
        page = browser.page(&game);
        print(&show(&game, &BookRow::new(&game, &page)))?;
    }
    Ok(())
}

fn show(game: &Game, row: &BookRow) -> String {
    let line = algebraic_line(game.rules(), game.at_start().position(), &game.turns());
    let captures = game.outcome().is_none().then(|| compulsory_captures(game.rules(), game.position())).flatten();
    let captures = captures.map_or(String::new(), |captures| format!("Must capture: {captures}\n"));
    format!("\n{line}\n{}{captures}", row.describe(game, false))
}
