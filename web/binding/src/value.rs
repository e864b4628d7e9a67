//! What is known of a position, told from White's side whoever is to move.

use serde_json::{Value, json};
use slavina::{Color, Verdict, whites_score};

use crate::game::side_name;

/// A verdict and a score for `side`. The estimate is left out once something is proven.
pub fn value(side: Color, verdict: Verdict, score: Option<i32>) -> Value {
    let win = |winner, within| json!({ "isProven": true, "winner": side_name(winner), "within": within });
    match verdict {
        Verdict::Win(within) => win(side, within),
        Verdict::Loss(within) => win(!side, within),
        Verdict::Draw => json!({ "isProven": true }),
        Verdict::Unknown => json!({ "isProven": false, "estimate": score.map(|score| whites_score(score, side)) }),
    }
}
