//! What the book knows of one position, for programs and for people.

use serde::Serialize;

use crate::cli::positions::PositionKeys;
use crate::notation::{algebraic_turn, diagram};
use crate::progressive_giveaway::book::SurveyedTurn;
use crate::progressive_giveaway::browse::BookPage;
use crate::progressive_giveaway::proof::{Bounds, GameValue};
use crate::rules::{Game, Position, Turn};

/// The open turns that are shown without being asked for.
const FEW_TURNS: usize = 24;

#[derive(Serialize)]
pub struct BookRow {
    #[serde(flatten)]
    subject: PositionKeys<'static>,
    result: &'static str,
    #[serde(flatten)]
    bounds: Bounds,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u32>,
    best: Option<WrittenTurn>,
    /// Both are empty if the book knows nothing of any turn.
    open: Vec<Unrefuted>,
    lost: Vec<Refuted>,
}

#[derive(Serialize)]
struct WrittenTurn {
    turn: String,
    algebraic: String,
}

#[derive(Serialize)]
struct Unrefuted {
    #[serde(flatten)]
    turn: WrittenTurn,
    #[serde(flatten)]
    bounds: Bounds,
}

#[derive(Serialize)]
struct Refuted {
    #[serde(flatten)]
    turn: WrittenTurn,
    within: u32,
    reply: Option<WrittenTurn>,
}

impl BookRow {
    pub fn new(game: &Game, page: &BookPage) -> BookRow {
        let start = game.position();
        let write = |position: &Position, turn: &Turn| WrittenTurn {
            turn: turn.to_string(),
            algebraic: algebraic_turn(game.rules(), position, turn),
        };
        let unrefuted = |open: &SurveyedTurn| Unrefuted { turn: write(start, &open.turn), bounds: open.bounds };
        let refuted = |lost: &SurveyedTurn| Refuted {
            turn: write(start, &lost.turn),
            within: lost.length,
            reply: lost.reply.as_ref().map(|reply| write(&lost.end, reply)),
        };
        let mut row = BookRow {
            subject: PositionKeys::new(game, None),
            result: page.bounds.result(),
            bounds: page.bounds,
            within: page.within,
            best: page.best.as_ref().map(|best| write(start, best)),
            open: page.survey.open.iter().map(unrefuted).collect(),
            lost: page.survey.lost.iter().map(refuted).collect(),
        };
        row.open.sort_by(|a, b| a.turn.algebraic.cmp(&b.turn.algebraic));
        row.lost.sort_by(|a, b| a.turn.algebraic.cmp(&b.turn.algebraic));
        row
    }

    /// With every turn, or with a few open ones. These and the result come last, where they stay on the screen.
    pub fn describe(&self, game: &Game, is_full: bool) -> String {
        let (side, mut text) = (game.side(), format!("{}\n", diagram(game)));
        if game.outcome().is_some() {
            return text;
        }
        text += "\n";
        let width = self.lost.iter().map(|lost| lost.turn.algebraic.len()).max().unwrap_or(0);
        for Refuted { turn, within, reply } in self.lost.iter().filter(|_| is_full) {
            let end = match reply {
                Some(reply) => format!("in {within} series, to {}", reply.algebraic),
                None if *within > 1 => format!("in {within} series"),
                None => "at once".into(),
            };
            text += &format!("Loses   {:width$}  {end}\n", turn.algebraic);
        }
        for Unrefuted { turn, bounds } in self.open.iter().take(if is_full { usize::MAX } else { FEW_TURNS }) {
            let known =
                if *bounds == Bounds::default() { String::new() } else { format!("  {}", bounds.describe(side, None)) };
            text +=
                &format!("{:8}{}{known}\n", if bounds.value().is_some() { "Proven" } else { "Open" }, turn.algebraic);
        }
        let label = if self.bounds.at_least == GameValue::Win { "Wins " } else { "Holds" };
        text.extend(self.best.iter().map(|best| format!("{label}   {}  ({})\n", best.algebraic, best.turn)));
        let (result, lost) = (self.bounds.describe(side, self.within), self.lost.len());
        text + &match lost + self.open.len() {
            0 if self.bounds == Bounds::default() => "Result  the book knows nothing of this position\n".into(),
            all if all == 0 || self.bounds.has_winner() => format!("Result  {result}\n"),
            all => format!("Result  {result}; {lost} of {all} turns are proven to lose\n"),
        }
    }
}
