//! The page of `book --html`. Its script makes the moves, and looks each position up by a hash of its FEN.

use serde_json::{Value, json};
use slavina::progressive_giveaway::{BookPage, BookTurn, Bounds, Excerpt, ExcerptAnswer, GameValue};
use slavina::{Color, Game, Move, MoveError, svg_board};

/// The open turns of one position that get a button.
const MOST_OPEN: usize = 300;

pub fn page(game: &Game, excerpt: &Excerpt) -> Result<String, MoveError> {
    let answer = |ExcerptAnswer { fen, wins, turn, .. }: &ExcerptAnswer| {
        let aim = if *wins { 'w' } else { 'd' };
        format!("{:012x}{aim}{}\n", hash(fen), turn.iter().map(letters).collect::<String>())
    };
    // Inside a series, the page begins with the moves that have been made.
    let start = json!({
        "fen": game.fen(),
        "moves": game.series_moves().to_string(),
        "line": game.at_start().algebraic_line(&game.turns())?,
        "claims": claims(excerpt.bounds, game.side()),
        "lists": Value::Object(excerpt.pages.iter().map(|(fen, mover, page)| (fen.clone(), lists(*mover, page))).collect()),
    });
    let layers = "<g class=\"marks\"/><g class=\"men\"/><g class=\"arrows\"/>";
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        board = svg_board(layers),
        start = start,
        answers = excerpt.answers.iter().map(answer).collect::<String>(),
        script = [include_str!("rules.js"), include_str!("page.js")].concat(),
    ))
}

/// For each side that is proven not to lose, whether it is White and whether it wins.
fn claims(Bounds { at_least, at_most }: Bounds, mover: Color) -> Vec<(bool, bool)> {
    let own = (at_least > GameValue::Loss).then_some((mover == Color::White, at_least == GameValue::Win));
    let other = (at_most < GameValue::Win).then_some((mover == Color::Black, at_most == GameValue::Loss));
    own.into_iter().chain(other).collect()
}

fn lists(mover: Color, page: &BookPage) -> Value {
    let button = |open: &BookTurn| (open.turn.to_string(), open.bounds.describe(mover, None));
    json!({
        "result": page.bounds.describe(mover, None),
        "open": Vec::from_iter(page.won.iter().chain(&page.open).take(MOST_OPEN).map(button)),
        "lost": page.lost.len(),
        "all": page.won.len() + page.open.len() + page.lost.len(),
    })
}

/// The upper 48 bits of FNV-1a.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        >> 16
}

/// A character from `0` on for each square, and one from `q` on for a promotion. None of them can end a script.
fn letters(mv: &Move) -> String {
    let promotion = mv.promotion().map(|piece| b'p' + piece as u8);
    [b'0' + mv.from() as u8, b'0' + mv.to() as u8].into_iter().chain(promotion).map(char::from).collect()
}
