//! The HTML page of `annotate`. Each move is a button that carries its board and its arrow, so the script knows no
//! rules.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::graph::graph;
use crate::board::Color;
use crate::cli::records::{GameKeys, stated_result};
use crate::notation::{algebraic, label, letter, state, svg, write_board};
use crate::record::Record;
use crate::record::pgn::{MARKS, Note};
use crate::record::review::Review;
use crate::rules::{Position, Rules, Turn};

const CONTROLS: [(&str, &str, &str); 4] =
    [("start", "Start", "|&lt;"), ("back", "Back", "&lt;"), ("forward", "Forward", "&gt;"), ("end", "End", "&gt;|")];

/// What comes before the games. The first gives the page its title.
pub fn head(first: &GameKeys) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <svg class=\"shapes\" aria-hidden=\"true\">{}</svg>\n",
        text(&first.name()),
        include_str!("page.css"),
        svg::shapes()
    )
}

pub fn foot() -> String {
    format!("<script>\n{}</script>\n</body>\n</html>\n", include_str!("page.js"))
}

pub fn game(subject: &GameKeys, record: &Record, reviews: &[Review]) -> String {
    let game = &record.game;
    let board = svg::frame(&format!(
        "<title>The board</title>{}<g class=\"men\"/><g class=\"arrows\"/>",
        svg::squares(game.areas(), Color::White)
    ));
    let control = |(name, title, sign)| {
        format!("<button data-go=\"{name}\" title=\"{title}\" aria-label=\"{title}\">{sign}</button>")
    };
    format!(
        "<article tabindex=\"0\">\n<h2>{}</h2>\n<figure>{board}<nav>{}</nav>{}</figure>\n<div class=\"score\">\n\
         <p><button class=\"move\" data-men=\"{}\">Start</button> of {}</p>\n{}<p class=\"result\">{}</p>\n</div>\n</article>\n",
        text(&subject.name()),
        CONTROLS.map(control).concat(),
        graph(game.rules(), reviews),
        men(game.at_start().position()),
        record.game.variant().name(),
        score(record, reviews),
        state(game) + &stated_result(record),
    )
}

/// The moves with the record's own notes, and the refutation and the better line below each error.
fn score(record: &Record, reviews: &[Review]) -> String {
    let rules = record.game.rules();
    let (mut html, mut made, mut notes) = (String::new(), 0, record.notes.iter().peekable());
    let mut notes_up_to = |made| {
        let due = std::iter::from_fn(|| notes.next_if(|(after, _)| *after <= made));
        due.map(|(_, note)| self::note(note)).collect::<String>()
    };
    html += &notes_up_to(0);
    let mut resumes = true;
    for review in reviews {
        let after_move = || {
            made += 1;
            notes_up_to(made)
        };
        let moves = turn(rules, &review.position, &review.turn, resumes, review.sign(), after_move);
        html +=
            &format!("<span class=\"turn{}\">{moves}</span>\n", if rules.is_progressive() { " series" } else { "" });
        resumes = review.error.is_some();
        let Some((_, better)) = &review.error else { continue };
        html += &format!("<aside>{review}\n");
        if !review.refutation.is_empty() {
            let end = rules.play_all(&review.position, &review.turn);
            html += &side_line("Refutation", 0, rules, end, &review.refutation);
        }
        html += &side_line("Better", review.turn.len(), rules, review.position, &better.turns);
        html += "</aside>\n";
    }
    html
}

/// A line that takes the place of so many of the moves before it.
fn side_line(title: &str, replaced: usize, rules: &dyn Rules, mut position: Position, turns: &[Turn]) -> String {
    let mut html = format!("<p data-length=\"{replaced}\">{title}:\n");
    for (index, moves) in turns.iter().enumerate() {
        html +=
            &format!("<span class=\"turn\">{}</span>\n", turn(rules, &position, moves, index == 0, "", String::new));
        position = rules.play_all(&position, moves);
    }
    html + "</p>"
}

/// The number of a turn, and a button for each of its moves. The last one gets the `sign`.
fn turn(
    rules: &dyn Rules,
    start: &Position,
    turn: &Turn,
    resumes: bool,
    sign: &str,
    mut after_move: impl FnMut() -> String,
) -> String {
    let (mut html, mut position) = (label(rules, start, resumes).replace(' ', "&nbsp;"), *start);
    for (index, (&mv, (shaft, number))) in turn.iter().zip(svg::arrows(turn, Color::White)).enumerate() {
        let name = algebraic(rules, &position, mv) + if index + 1 == turn.len() { sign } else { "" };
        let arrow = if rules.is_progressive() { shaft + &number } else { shaft };
        position = rules.play(&position, mv);
        html += &format!(
            "<button class=\"move\" data-men=\"{}\" data-arrow=\"{}\">{name}</button>{} ",
            men(&position),
            attribute(&arrow.replace('"', "'")),
            after_move()
        );
    }
    html
}

fn men(position: &Position) -> String {
    write_board(|square| position.board().man_on(square).map(letter))
}

fn note(note: &Note) -> String {
    match note {
        Note::Mark(number) => MARKS.get(usize::from(*number).wrapping_sub(1)).copied().unwrap_or_default().into(),
        Note::Comment(comment) => format!(" <i>{}</i>", text(comment)),
        Note::Variation(moves) => format!(" <i>({})</i>", text(moves)),
    }
}
