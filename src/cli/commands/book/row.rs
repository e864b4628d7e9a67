//! What the book knows of one position, for programs and for people.

use serde::Serialize;
use slavina::proofs::{BookPage, BookTurn, Bounds, GameValue};
use slavina::{Game, MoveError, Turn};

use crate::cli::positions::PositionKeys;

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
    won: Vec<BookTurnRow>,
    open: Vec<BookTurnRow>,
    lost: Vec<BookTurnRow>,
}

#[derive(Serialize)]
struct WrittenTurn {
    turn: String,
    algebraic: String,
}

impl WrittenTurn {
    fn new(game: &Game, turn: &Turn) -> Result<WrittenTurn, MoveError> {
        Ok(WrittenTurn { turn: turn.to_string(), algebraic: game.algebraic(turn)? })
    }
}

#[derive(Serialize)]
struct BookTurnRow {
    #[serde(flatten)]
    turn: WrittenTurn,
    #[serde(flatten)]
    bounds: Bounds,
    within: Option<u32>,
    reply: Option<WrittenTurn>,
}

/// The turns in alphabetical order.
fn list(game: &Game, turns: &[BookTurn]) -> Result<Vec<BookTurnRow>, MoveError> {
    let write = |BookTurn { turn, bounds, within, reply, .. }: &BookTurn| {
        let write_reply = |reply| {
            let mut after = game.clone();
            after.play_turn(turn)?;
            WrittenTurn::new(&after, reply)
        };
        let reply = reply.as_ref().map(write_reply).transpose()?;
        Ok(BookTurnRow { turn: WrittenTurn::new(game, turn)?, bounds: *bounds, within: *within, reply })
    };
    let mut listed = turns.iter().map(write).collect::<Result<Vec<_>, MoveError>>()?;
    listed.sort_by(|a, b| a.turn.algebraic.cmp(&b.turn.algebraic));
    Ok(listed)
}

impl BookRow {
    pub fn new(game: &Game, page: &BookPage) -> Result<BookRow, MoveError> {
        Ok(BookRow {
            subject: PositionKeys::new(game, None),
            result: page.bounds.result(),
            bounds: page.bounds,
            within: page.within,
            best: page.best.as_ref().map(|best| WrittenTurn::new(game, best)).transpose()?,
            won: list(game, &page.won)?,
            open: list(game, &page.open)?,
            lost: list(game, &page.lost)?,
        })
    }

    /// With every turn, or with a few open ones. These and the result come last, where they stay on the screen.
    pub fn describe(&self, game: &Game, is_full: bool) -> String {
        let mut text = format!("{}\n", game.diagram());
        if game.outcome().is_some() {
            return text;
        }
        text += "\n";
        let width = self.lost.iter().map(|lost| lost.turn.algebraic.len()).max().unwrap_or(0);
        for BookTurnRow { turn, within, reply, .. } in self.lost.iter().filter(|_| is_full) {
            let end = match (within, reply) {
                (Some(within), Some(reply)) => format!("in {within} series, to {}", reply.algebraic),
                (Some(within @ 2..), None) => format!("in {within} series"),
                _ => "at once".into(),
            };
            text += &format!("Loses   {:width$}  {end}\n", turn.algebraic);
        }
        let is_other = |won: &&BookTurnRow| self.best.as_ref().is_none_or(|best| best.turn != won.turn.turn);
        let not_lost = self.open.iter().chain(self.won.iter().filter(is_other));
        for BookTurnRow { turn, bounds, within, .. } in not_lost.take(if is_full { usize::MAX } else { FEW_TURNS }) {
            text += &format!("{:8}{}", if bounds.value().is_some() { "Proven" } else { "Open" }, turn.algebraic);
            if *bounds != Bounds::default() {
                text += &format!("  {}", bounds.describe(game.side(), *within));
            }
            text += "\n";
        }
        let label = if self.bounds.at_least == GameValue::Win { "Wins " } else { "Holds" };
        text.extend(self.best.iter().map(|best| format!("{label}   {}  ({})\n", best.algebraic, best.turn)));
        let result = self.bounds.describe(game.side(), self.within);
        let lost = self.lost.len();
        text + &match lost + self.open.len() + self.won.len() {
            0 if self.bounds == Bounds::default() => "Result  the book knows nothing of this position\n".into(),
            all if all == lost => format!("Result  {result}\n"),
            all => format!("Result  {result}; {lost} of {all} turns are proven to lose\n"),
        }
    }
}
