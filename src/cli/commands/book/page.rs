//! The page of `book --html`. Its script makes the moves, and looks each position up by a hash of its FEN.

use serde_json::{Value, json};

use crate::board::{Color, Move};
use crate::notation::{algebraic_line, svg, write_fen};
use crate::progressive_giveaway::book::Survey;
use crate::progressive_giveaway::browse::Excerpt;
use crate::progressive_giveaway::proof::{Aim, Bounds, Claim};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Turn};

/// The open turns of one position that get a button.
const MOST_OPEN: usize = 300;

pub fn page(game: &Game, bounds: Bounds, excerpt: &Excerpt) -> String {
    let fen_of =
        |position: &Position| if position == game.position() { game.fen() } else { write_fen(&RULES, position) };
    // Inside a series, the page begins with the moves that have been made.
    let answer = |(position, claim, turn): &(Position, Claim, Turn)| {
        let aim = if claim.aim == Aim::Win { 'w' } else { 'd' };
        format!("{:012x}{aim}{}\n", hash(&fen_of(position)), turn.iter().map(letters).collect::<String>())
    };
    let surveys = excerpt.surveys.iter().map(|(position, survey)| (fen_of(position), write_survey(position, survey)));
    let start = json!({
        "fen": game.fen(),
        "moves": game.series_moves().to_string(),
        "line": algebraic_line(game.rules(), game.at_start().position(), &game.turns()),
        "claims": Vec::from_iter(bounds.claims(game.side()).map(|it| (it.side == Color::White, it.aim == Aim::Win))),
        "surveys": Value::Object(surveys.collect()),
    });
    let layers = "<g class=\"marks\"/><g class=\"men\"/><g class=\"arrows\"/>";
    format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        shapes = svg::shapes(),
        board = svg::frame(&format!("<title>The board</title>{}{layers}", svg::squares(None, Color::White))),
        start = start,
        answers = excerpt.answers.iter().map(answer).collect::<String>(),
        script = [include_str!("rules.js"), include_str!("page.js")].concat(),
    )
}

fn write_survey(position: &Position, survey: &Survey) -> Value {
    let known = |bounds: Bounds| bounds.describe(position.side(), None);
    let open: Vec<_> = survey.open.iter().take(MOST_OPEN).map(|it| (it.turn.to_string(), known(it.bounds))).collect();
    json!({ "result": known(survey.bounds().0), "open": open, "lost": survey.lost.len(), "all": survey.open.len() + survey.lost.len() })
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
