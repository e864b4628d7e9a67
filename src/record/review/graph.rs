//! The graph of a game's value: a bar for each turn, up for White and down for Black.

use super::turn::TurnReview;
use crate::board::Color;
use crate::notation::algebraic_line;
use crate::rules::Rules;
use crate::search::Verdict;

/// Each bar is a button that leads to the end of its turn.
pub fn graph(rules: &dyn Rules, reviews: &[TurnReview]) -> String {
    let mut made = 0;
    let bar = |review: &TurnReview| {
        made += review.turn.len();
        let side = review.side();
        let value = review.after.describe(side);
        let turn = algebraic_line(rules, &review.position, std::slice::from_ref(&review.turn));
        let lead =
            review.after.points().map_or(0.0, |points| if side == Color::White { points - 0.5 } else { 0.5 - points });
        let shade = match review.after.verdict {
            Verdict::Draw => "draw",
            _ if lead < 0.0 => "black",
            _ => "white",
        };
        format!(
            "<button data-made=\"{made}\" class=\"{shade}{}\" title=\"{turn}{}: {value}\" tabindex=\"-1\">\
             <span style=\"top:{:.1}%;height:{:.1}%\"></span></button>",
            if review.mistake.is_some() { " error" } else { "" },
            review.sign(),
            50.0 - 100.0 * lead.max(0.0),
            100.0 * lead.abs(),
        )
    };
    format!(
        "<figure><div class=\"graph\" aria-hidden=\"true\">{}</div>\
         <figcaption>The value after each turn: up for White, down for Black. Red marks an error.</figcaption></figure>",
        reviews.iter().map(bar).collect::<String>()
    )
}
