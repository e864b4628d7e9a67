//! The page of `book --html`. Its script makes the moves, and looks each position up by a hash of its FEN.

use serde_json::{Value, json};
use slavina::proofs::{BookPage, BookTurn, Excerpt, ExcerptAnswer};
use slavina::{Color, Game, Move, html};

use crate::cli::flags::Flags;

/// A list of more turns than these gets no buttons.
const MOST_LISTED: usize = 100;

pub fn page(game: &Game, excerpt: &Excerpt, flags: &Flags) -> anyhow::Result<String> {
    let mut series_start = game.clone();
    while !series_start.series_moves().is_empty() {
        series_start.undo_move();
    }
    let start = json!({
        "fen": game.fen(),
        "moves": game.series_moves().to_string(),
        "score": game.at_start().algebraic_line(&series_start.turns())?,
        "flags": same_flags(game, flags)?,
        "lists": Value::Object(excerpt.pages.iter().map(|(fen, mover, page)| (fen.clone(), lists(*mover, page))).collect()),
    });
    let scripts = [include_str!("rules.js"), include_str!("proofs.js"), include_str!("page.js")];
    Ok(format!(
        "{}{}<script type=\"application/json\" id=\"start\">{}</script>\n\
         <script type=\"text/plain\" id=\"answers\">{}</script>\n</body>\n</html>\n",
        html::head("Progressive Giveaway: the proofs", include_str!("page.css"), &scripts),
        include_str!("page.html"),
        // So that a path cannot end the script.
        start.to_string().replace('<', "\\u003c"),
        excerpt.answers.iter().map(answer_line).collect::<String>(),
    ))
}

/// The flags, quoted for a shell, with which a command has the same books and the same start.
fn same_flags(game: &Game, flags: &Flags) -> anyhow::Result<String> {
    let mut words = Vec::new();
    words.extend(flags.no_book.then(|| "--no-book".to_string()));
    words.extend(flags.book.iter().flat_map(|store| ["--book".into(), store.display().to_string()]));
    let fen = game.at_start().fen();
    if fen != game.variant().new_game().fen() {
        words.extend(["--fen".into(), fen]);
    }
    Ok(shlex::try_join(words.iter().map(String::as_str))?)
}

/// The hash, `w` or `b` for the side, a character from `0` on for the series that a win takes or else `-`, and the turn.
fn answer_line(ExcerptAnswer { fen, side, within, turn, .. }: &ExcerptAnswer) -> String {
    let within = within.and_then(|series| char::from_u32(u32::from(b'0') + series)).unwrap_or('-');
    format!("{:012x}{side}{within}{}\n", hash(fen), turn.iter().map(letters).collect::<String>())
}

fn lists(mover: Color, page: &BookPage) -> Value {
    let button = |listed: &BookTurn| (listed.turn.to_string(), listed.bounds.describe(mover, None));
    let buttons = |turns: &[BookTurn]| Vec::from_iter(turns.iter().filter(|_| turns.len() <= MOST_LISTED).map(button));
    json!({
        "won": buttons(&page.won),
        "open": buttons(&page.open),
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
