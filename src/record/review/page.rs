//! The HTML page of a review. Each move is a button that carries its board and its arrow, so the script knows no
//! rules.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::game::Review;
use super::graph::graph;
use crate::board::Color;
use crate::notation::{algebraic, label, letter, svg, write_board};
use crate::record::game_record::Record;
use crate::record::pgn::Note;
use crate::rules::{Position, Rules, Turn};

const CONTROLS: [(&str, &str, &str); 4] =
    [("start", "Start", "|&lt;"), ("back", "Back", "&lt;"), ("forward", "Forward", "&gt;"), ("end", "End", "&gt;|")];

/// One HTML file on which reviewed games can be stepped through. It comes in pieces, so that it can be written out
/// game by game.
///
/// ```
/// use slavina::record::{Review, ReviewPage};
/// use slavina::{Engine, Limits, Options, Record};
///
/// let record = Record::read("1. e4 2. d5 dxe4".as_bytes(), None).next().unwrap()?;
/// let mut limits = Limits::default();
/// limits.nodes = Some(1000);
/// let review = Review::new(&mut Engine::new(record.game.variant(), Options::default())?, &record.game, &limits, || {});
///
/// let mut page = ReviewPage::default();
/// let html = page.add("Rossi & Bianchi", &record, &review) + &page.finish();
/// assert!(html.contains("<title>Rossi &amp; Bianchi</title>") && html.ends_with("</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct ReviewPage {
    is_begun: bool,
}

impl ReviewPage {
    /// The next piece of the page: one more game, with the record's own notes. The first gives the page its title.
    pub fn add(&mut self, title: &str, record: &Record, review: &Review) -> String {
        let head = if std::mem::replace(&mut self.is_begun, true) { String::new() } else { head(title) };
        head + &article(title, record, review)
    }

    /// The last piece of the page. It is empty if no game was added.
    pub fn finish(self) -> String {
        let foot = || format!("<script>\n{}</script>\n</body>\n</html>\n", include_str!("page.js"));
        self.is_begun.then(foot).unwrap_or_default()
    }
}

fn head(title: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <svg class=\"shapes\" aria-hidden=\"true\">{}</svg>\n",
        text(title),
        include_str!("page.css"),
        svg::shapes()
    )
}

fn article(title: &str, record: &Record, review: &Review) -> String {
    let game = review.game();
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
        text(title),
        CONTROLS.map(control).concat(),
        graph(game.rules(), review.turns()),
        men(game.at_start().position()),
        game.variant().name(),
        score(record, review),
        text(&record.state()),
    )
}

/// The moves with the record's own notes, and the refutation and the better line below each error.
fn score(record: &Record, review: &Review) -> String {
    let rules = review.rules();
    let mut html = String::new();
    let mut made = 0;
    let mut notes = record.notes_beside(review).into_iter().peekable();
    let mut notes_up_to = |made| {
        let due = std::iter::from_fn(|| notes.next_if(|(after, _)| *after <= made));
        due.map(|(_, note)| self::note(&note)).collect::<String>()
    };
    html += &notes_up_to(0);
    let mut resumes = true;
    for review in review.turns() {
        let after_move = || {
            made += 1;
            notes_up_to(made)
        };
        let moves = turn(rules, &review.position, &review.turn, resumes, review.sign(), after_move);
        html +=
            &format!("<span class=\"turn{}\">{moves}</span>\n", if rules.is_progressive() { " series" } else { "" });
        resumes = review.mistake.is_some();
        if review.mistake.is_none() {
            continue;
        }
        html += &format!("<aside>{review}\n");
        if !review.refutation.is_empty() {
            let end = rules.play_all(&review.position, &review.turn);
            html += &side_line("Refutation", 0, rules, end, &review.refutation);
        }
        html += &side_line("Better", review.turn.len(), rules, review.position, &review.better);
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
    let mut html = label(rules, start, resumes).replace(' ', "&nbsp;");
    let mut position = *start;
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
        Note::Mark(_) => note.sign().unwrap_or_default().into(),
        Note::Comment(comment) => format!(" <i>{}</i>", text(comment)),
        Note::Variation(moves) => format!(" <i>({})</i>", text(moves)),
    }
}
