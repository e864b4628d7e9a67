//! Where a position is still open.

use crate::progressive_giveaway::book::{Book, Survey, USUAL_MOVES};
use crate::rules::Position;

/// A position with more turns is not taken apart into them, but left to the search.
const MOST_TURNS: usize = 20_000;
/// The open turns, at most, whose answers are looked up or handed out.
pub const MOST_TURNS_LOOKED_INTO: usize = 200;

/// The root, and the positions after it for as long as only one turn is undecided. Each has the survey of its turns.
pub struct Frontier(pub Vec<(Position, Survey)>);

impl Frontier {
    pub fn find(book: &Book, root: &Position) -> Frontier {
        let survey = |position: Position| Some((position, listed(book, &position)?));
        let next = |(_, last): &(Position, Survey)| {
            let [only] = last.undecided().take(2).collect::<Vec<_>>().try_into().ok()?;
            survey(only.end)
        };
        Frontier(std::iter::successors(survey(*root), next).collect())
    }

    /// Where the undecided turns of the last position lead.
    pub fn open_ends(&self) -> Vec<Position> {
        self.0.last().iter().flat_map(|(_, survey)| survey.undecided()).map(|turn| turn.end).collect()
    }
}

pub fn listed(book: &Book, position: &Position) -> Option<Survey> {
    book.survey(position, USUAL_MOVES).filter(|survey| survey.open.len() + survey.lost.len() <= MOST_TURNS)
}

/// The open positions below `root` that are most worth a search, `count` at most.
///
/// These are the ends of the open turns. While they are too few, the one with the fewest open answers, which is nearest
/// to a result, gives way to those. If they are too many, those that have had the least work come first.
pub fn most_useful(book: &Book, root: &Position, count: usize) -> Vec<Position> {
    let frontier = Frontier::find(book, root);
    let sum = frontier.0.first().map(|(_, survey)| survey.bounds().0).unwrap_or_default();
    if book.bounds(root).0.and(sum).value().is_some() {
        return Vec::new();
    }
    let account = book.account();
    let least_work_first = |mut ends: Vec<Position>, count| {
        ends.sort_by_cached_key(|end| account.total(end));
        ends.truncate(count);
        ends
    };
    let mut ends = least_work_first(if frontier.0.is_empty() { vec![*root] } else { frontier.open_ends() }, count);
    let answers =
        |end: &Position| Some((*end, listed(book, end)?.undecided().map(|turn| turn.end).collect::<Vec<_>>()));
    let looks = if ends.len() < count { MOST_TURNS_LOOKED_INTO } else { 0 };
    let mut splits: Vec<_> = ends.iter().take(looks).filter_map(answers).collect();
    splits.sort_by_key(|(_, answers)| answers.len());
    for (end, mut answers) in splits {
        if ends.len() < count {
            ends.retain(|other| *other != end);
            answers.retain(|answer| !ends.contains(answer));
            ends.extend(least_work_first(answers, count - ends.len()));
        }
    }
    ends
}
