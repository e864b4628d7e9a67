//! The moves of a review as HTML. Each is a button that carries its position, so the page's script knows no rules.
//!
//! The buttons of a game are numbered in their order, from 0 for the start. Each names the one before it, and its line.

use html_escape::{encode_double_quoted_attribute as attribute, encode_text as text};

use super::game::Review;
use super::turn::{Judgement, TurnReview};
use crate::board::{Move, Piece, Square};
use crate::notation::{algebraic, label, letter, write_board};
use crate::record::game_record::Record;
use crate::record::pgn::Note;
use crate::rules::{Game, Turn};

/// A line as far as it has been written.
#[derive(Clone)]
struct WrittenLine {
    game: Game,
    /// The number of the button for the start, and for each move.
    buttons: Vec<usize>,
    /// That of its own first button.
    id: usize,
    /// Whether the next move must have a number before it, as after a note.
    resumes: bool,
}

struct HtmlMoves {
    html: String,
    buttons: usize,
}

/// The moves with the record's own notes, and the refutation and the better line below each error.
pub fn move_list(record: &Record, review: &Review) -> String {
    let game = review.game().at_start();
    let html = format!("<button class=\"move\" tabindex=\"-1\" data-line=\"0\"{}>Start</button>\n", position(&game));
    let mut list = HtmlMoves { html, buttons: 1 };
    let mut main = WrittenLine { game, buttons: vec![0], id: 0, resumes: true };
    let notes = record.notes_beside(review);
    list.notes(&mut main, &notes);
    for turn in review.turns() {
        list.html += "<div class=\"turn\">";
        for (index, &mv) in turn.turn.iter().enumerate() {
            list.button(&mut main, mv, &notes, (index + 1 == turn.turn.len()).then_some(turn));
            list.notes(&mut main, &notes);
        }
        list.html += "</div>\n";
        if turn.mistake.is_some() {
            list.error(&main, turn);
            main.resumes = true;
        }
    }
    list.html
}

impl HtmlMoves {
    /// A new line that has the first so many moves of another.
    fn branch(&self, other: &WrittenLine, moves: usize) -> WrittenLine {
        let mut branch = WrittenLine { id: self.buttons, resumes: true, ..other.clone() };
        while branch.buttons.len() > moves + 1 {
            branch.buttons.pop();
            branch.game.undo_move();
        }
        branch
    }

    /// Makes a move. It has a `review` if it ends a turn of the game.
    fn button(&mut self, line: &mut WrittenLine, mv: Move, notes: &[(usize, Note)], review: Option<&TurnReview>) {
        let rules = line.game.rules();
        let before = line.game.position();
        let number = label(rules, before, line.resumes).replace(' ', "&nbsp;");
        let mut data = format!(" data-line=\"{}\" data-after=\"{}\"", line.id, line.buttons[line.buttons.len() - 1]);
        if before.moves_made() == 0 {
            data += &format!(" data-number=\"{}\"", label(rules, before, true));
        }
        let mut name = algebraic(rules, before, mv);
        line.game.push(mv);
        line.buttons.push(self.buttons);
        line.resumes = false;
        self.buttons += 1;
        name.extend(notes_after(line, notes).filter_map(Note::sign));
        let figures: Vec<String> = notes_after(line, notes).flat_map(Note::figures).collect();
        if !figures.is_empty() {
            data += &format!(" data-figures=\"{}\"", attribute(&figures.join(" ")));
        }
        if let Some(review) = review {
            name += review.sign();
            data += &format!(" data-value=\"{}\"", review.after.describe(review.side()));
        }
        let class = if review.is_some_and(|review| review.mistake.is_some()) { "move error" } else { "move" };
        self.html += &format!(
            "<span class=\"numbered\">{number}<button class=\"{class}\" tabindex=\"-1\" data-move=\"{mv}\"{data}{}>\
             {name}</button></span> ",
            position(&line.game)
        );
    }

    /// The notes after the last move of a line, but for what its button has.
    fn notes(&mut self, line: &mut WrittenLine, notes: &[(usize, Note)]) {
        let has_button = line.buttons.last().is_some_and(|&last| last >= line.id.max(1));
        for note in notes_after(line, notes) {
            if let Note::Variation(moves) = note {
                self.variation(line, moves);
                line.resumes = true;
            } else if let Some(prose) = note.prose() {
                self.html += &format!("<span class=\"comment\">{}</span> ", text(&prose));
                line.resumes |= !line.game.rules().is_progressive();
            } else if let Some(symbol) = note.symbol().filter(|_| note.sign().is_none() || !has_button) {
                self.html += &format!("<span class=\"mark\">{symbol}</span> ");
            }
        }
    }

    fn variation(&mut self, parent: &WrittenLine, moves: &str) {
        let variation = parent.game.read_variation(moves);
        let mut line = self.branch(parent, variation.start);
        self.html += "<div class=\"line variation\">";
        self.notes(&mut line, &variation.notes);
        for mv in variation.game.moves().skip(variation.start) {
            self.button(&mut line, mv, &variation.notes, None);
            self.notes(&mut line, &variation.notes);
        }
        if !variation.unplayed.is_empty() {
            let unplayed = text(&variation.unplayed);
            self.html +=
                &format!("<span class=\"comment\">{unplayed}</span> <span class=\"end\">cannot be played</span>");
        } else if line.game.outcome().is_some() && self.buttons > line.id {
            self.html += &format!("<span class=\"end\">{}</span>", line.game.state());
        }
        self.html += "</div>\n";
    }

    /// What is wrong with the last turn of the main line.
    fn error(&mut self, main: &WrittenLine, review: &TurnReview) {
        let made = main.buttons.len() - 1;
        self.html += &format!("<aside data-of=\"{}\"><p>{review}</p>\n", main.buttons[made]);
        if !review.refutation.is_empty() {
            self.side_line("Refutation", self.branch(main, made), &review.refutation, review, review.after);
        }
        self.side_line("Better", self.branch(main, made - review.turn.len()), &review.better, review, review.before);
        self.html += "</aside>\n";
    }

    /// `value` is that of the line, for the side that has made the reviewed turn.
    fn side_line(&mut self, title: &str, mut line: WrittenLine, turns: &[Turn], review: &TurnReview, value: Judgement) {
        self.html += &format!("<div class=\"line {}\"><b>{title}:</b>\n", title.to_lowercase());
        for &mv in turns.iter().flat_map(|turn| turn.iter()) {
            self.button(&mut line, mv, &[], None);
        }
        let end = if line.game.outcome().is_some() { line.game.state() } else { value.describe(review.side()) };
        self.html += &format!("<span class=\"end\">{end}</span></div>\n");
    }
}

/// Those that follow the last move of a line.
fn notes_after<'a>(line: &WrittenLine, notes: &'a [(usize, Note)]) -> impl Iterator<Item = &'a Note> + use<'a> {
    let made = line.buttons.len() - 1;
    let first = notes.partition_point(|(after, _)| *after < made);
    notes[first..].iter().take_while(move |(after, _)| *after == made).map(|(_, note)| note)
}

/// The attributes that say how a game stands.
fn position(game: &Game) -> String {
    let men = write_board(|square| game.man_on(square).map(letter));
    let is_checked = |square: &Square| game.is_check() && game.man_on(*square) == Some((game.side(), Piece::King));
    let check = Square::ALL.into_iter().find(is_checked).map(|king| format!(" data-check=\"{king}\""));
    format!(" data-men=\"{men}\" data-state=\"{}\"{}", game.state(), check.unwrap_or_default())
}
