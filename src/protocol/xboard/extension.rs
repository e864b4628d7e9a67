//! The replies to the commands that XBoard does not have. All but the note are comments, which it ignores.

use super::refusal::Refusal;
use crate::protocol::common::PERFT_BYTES;
use crate::rules::{Game, MayGoOn};
use crate::variant::Variant;

pub fn board(game: &Game) -> Vec<String> {
    game.diagram().lines().map(|line| format!("# board {line}")).collect()
}

pub fn fen(game: &Game) -> String {
    format!("# fen {}", game.fen_and_moves())
}

pub fn moves(game: &Game) -> String {
    let mut moves: Vec<String> = game.legal_moves().iter().map(|mv| format!(" {mv}")).collect();
    moves.sort();
    format!("# moves{}", moves.concat())
}

pub fn perft(game: &Game, turns: u32, may_go_on: MayGoOn) -> Result<String, Refusal> {
    let perft =
        game.counting().perft(game.position(), turns, false, PERFT_BYTES, may_go_on).map_err(Refusal::command)?;
    Ok(format!("# perft {turns} {}", perft.sequences))
}

/// A note with the game's name and its rules. XBoard does not wrap a note. In one that begins with two backslashes, it
/// takes `\n` for a new line.
pub fn rules(variant: &Variant) -> String {
    const WIDTH: usize = 72;
    let mut lines = vec![String::new()];
    for word in variant.summary().split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => {
                line.extend([if line.is_empty() { "" } else { " " }, word])
            }
            _ => lines.push(word.into()),
        }
    }
    format!(r"telluser \\{}", lines.join(r"\n"))
}
