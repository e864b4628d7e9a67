//! What the player sees: the board, and what is due.

use console::Style;
use slavina::record::Record;
use slavina::{Color, Game, Options, Square, Variant};

pub const REVIEW_HINT: &str = "To see where the game turned, type: review";

/// Light and dark squares among a terminal's 256 colours: plain, in an area, and where the last turn went.
const PLAIN: [u8; 2] = [180, 137];
const IN_AREA: [u8; 2] = [110, 67];
const VISITED: [u8; 2] = [143, 101];
/// The solid figurines serve both sides. The selector after one keeps it from becoming an emoji.
const FIGURINES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];

pub fn welcome(record: &Record, skill: u32) -> String {
    let variant = record.game.variant();
    let most = Options::SKILL.end();
    let easier = if skill == *most { " For an easier game, type: skill 2" } else { "" };
    let mut text =
        format!("{}\nType your moves, or help. The skill is {skill} of {most}.{easier}\n", variant.summary());
    if variant == Variant::standard() && record.game.fen() == variant.new_game().fen() {
        text += "Nearly every first move is proven to lose. For a fair start, type: new random\n";
    }
    text
}

/// The board from the player's side, and what the player must know to move.
pub fn position(game: &Game, view: Color) -> String {
    let last_turn = game.turns().pop().unwrap_or_default();
    let visited: Vec<Square> = last_turn.iter().flat_map(|mv| [mv.from(), mv.to()]).collect();
    let mut text = format!("\n{}\n{}", game.painted_board(view, |square| cell(game, square, &visited)), game.state());
    if game.outcome().is_none() {
        if game.variant().is_progressive() {
            let left = game.moves_left();
            text += &format!(": {left} move{} left", if left == 1 { "" } else { "s" });
        }
        if game.is_check() {
            text += "\nYou are in check.";
        } else if let Some(captures) = game.compulsory_captures() {
            text += &format!("\nYou must capture: {captures}");
        }
    } else {
        text += &format!("\n{REVIEW_HINT}");
    }
    text + "\n"
}

fn cell(game: &Game, square: Square, visited: &[Square]) -> String {
    let man = game.man_on(square);
    if !console::colors_enabled() {
        return match man {
            Some((Color::White, piece)) => format!(" {piece} ").to_uppercase(),
            Some((Color::Black, piece)) => format!(" {piece} "),
            None => " . ".into(),
        };
    }
    let shades = match game.areas() {
        _ if visited.contains(&square) => VISITED,
        Some(layout) if layout.area_of(square).count() > 1 => IN_AREA,
        _ => PLAIN,
    };
    let ink = if matches!(man, Some((Color::White, _))) { 231 } else { 16 };
    let style =
        Style::new().on_color256(shades[(square.file() as usize + square.rank() as usize + 1) % 2]).color256(ink);
    style.apply_to(format!(" {} ", man.map_or(" ", |(_, piece)| FIGURINES[piece as usize]))).to_string()
}

/// Each command, its argument, and what it does.
pub const COMMANDS: [(&str, &str, &str); 18] = [
    ("hint", "", "the engine's advice, at full strength"),
    ("eval", "", "who stands better, without the move"),
    ("threat", "", "in progressive chess, the mate that the opponent has as the men stand now"),
    ("review", "", "go through the game, and show its errors and how they are punished"),
    ("moves", "", "list the legal moves"),
    ("undo", "", "take back your last move; before your turn has begun, your last turn"),
    ("go", "", "change sides, so that the engine plays now"),
    ("skill", "N", "the engine's strength, from 0 for a beginner to 20"),
    ("board", "", "show the board again"),
    ("flip", "", "turn the board round"),
    ("fen", "", "show the position as a FEN"),
    ("history", "", "show the moves so far"),
    ("save", "FILE", "save the game as PGN"),
    ("load", "FILE", "go on with the first game of a file, as the side to move"),
    ("resign", "", "give up"),
    ("new", "", "start again; new random starts from a position in which no winner is known"),
    ("help", "", "show this"),
    ("quit", "", "leave; so does Ctrl-D"),
];

pub fn help() -> String {
    let row = |(name, argument, meaning)| format!("\n  {:<11}{meaning}", format!("{name} {argument}"));
    "Type a move, such as e4, Nf3 or e2e4, or several of one series on a line. Tab completes. Or:".to_owned()
        + &COMMANDS.map(row).concat()
}
