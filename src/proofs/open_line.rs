//! Where a position is still open.

use crate::proofs::book::{Book, TurnValues, USUAL_MOVES};
use crate::proofs::store::Account;
use crate::rules::Position;

/// Nothing checks an account. So one choice of a turn in this many ignores it, and no false figure can starve a turn.
pub const ONE_IGNORES_ACCOUNT: u64 = 4;
/// A position with more turns is not taken apart into them, but left to the search.
const MOST_TURNS: usize = 20_000;
/// The open turns, at most, whose answers are looked up or handed out.
pub const MOST_TURNS_LOOKED_INTO: usize = 200;

/// The root, and the positions after it for as long as only one turn is undecided. Each has the values of its turns.
pub struct OpenLine(pub Vec<(Position, TurnValues)>);

impl OpenLine {
    pub fn find(book: &Book, root: &Position) -> OpenLine {
        let values = |position: Position| Some((position, listed(book, &position)?));
        let next = |(_, last): &(Position, TurnValues)| {
            let [only] = last.undecided().take(2).collect::<Vec<_>>().try_into().ok()?;
            values(only.end)
        };
        OpenLine(std::iter::successors(values(*root), next).collect())
    }

    /// Where the undecided turns of the last position lead.
    pub fn open_ends(&self) -> Vec<Position> {
        self.0.last().iter().flat_map(|(_, values)| values.undecided()).map(|turn| turn.end).collect()
    }
}

pub fn listed(book: &Book, position: &Position) -> Option<TurnValues> {
    book.turn_values(position, USUAL_MOVES).filter(|values| values.open.len() + values.lost.len() <= MOST_TURNS)
}

/// The open positions below `root` that are most worth a search, `count` at most.
///
/// These are the ends of the open turns. While they are too few, the one with the fewest open answers, which is nearest
/// to a result, gives way to those.
pub fn most_useful(book: &Book, root: &Position, count: usize) -> Vec<Position> {
    let line = OpenLine::find(book, root);
    let sum = line.0.first().map(|(_, values)| values.bounds().0).unwrap_or_default();
    if book.bounds(root).0.and(sum).value().is_some() {
        return Vec::new();
    }
    let account = book.account();
    let mut ends = choose(if line.0.is_empty() { vec![*root] } else { line.open_ends() }, count, &account);
    let answers =
        |end: &Position| Some((*end, listed(book, end)?.undecided().map(|turn| turn.end).collect::<Vec<_>>()));
    let looks = if ends.len() < count { MOST_TURNS_LOOKED_INTO } else { 0 };
    let mut splits: Vec<_> = ends.iter().take(looks).filter_map(answers).collect();
    splits.sort_by_key(|(_, answers)| answers.len());
    for (end, mut answers) in splits {
        if ends.len() < count {
            ends.retain(|other| *other != end);
            answers.retain(|answer| !ends.contains(answer));
            ends.extend(choose(answers, count - ends.len(), &account));
        }
    }
    ends
}

/// So many of these positions: mostly those that have had the least work, and some by lot. The lots change whenever
/// the work does.
fn choose(mut ends: Vec<Position>, count: usize, account: &Account) -> Vec<Position> {
    ends.sort_by_cached_key(|end| account.total(end));
    let mut rng = fastrand::Rng::with_seed(ends.iter().map(|end| account.total(end)).fold(0, u64::wrapping_add));
    for place in 0..count.min(ends.len()) {
        if rng.u64(..ONE_IGNORES_ACCOUNT) == 0 {
            let drawn = rng.usize(place..ends.len());
            ends[place..=drawn].rotate_right(1);
        }
    }
    ends.truncate(count);
    ends
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::proofs::checker::Claim;
    use crate::rules::testing::{plain_turns, position};

    #[test]
    fn a_turn_with_an_invented_account_is_still_handed_out_but_less_often() {
        let ends: Vec<Position> = plain_turns(&position("7k/8/8/8/8/8/8/K7 w 1")).into_iter().map(|it| it.1).collect();
        let mut account = Account::default();
        let about = |end: Position| (Claim::wins(end.side()), end);
        account.0.entry(about(ends[0])).or_default().nodes = 1 << 45;
        let mut times = 0;
        for _ in 0..120 {
            let [chosen] = choose(ends.clone(), 1, &account)[..] else { panic!("one was asked for") };
            account.0.entry(about(chosen)).or_default().nodes += 1_000_003;
            times += u32::from(chosen == ends[0]);
        }
        assert!((3..25).contains(&times), "{times}");
    }
}
