//! The last turn of a line: one that ends the game, or leaves the other side only replies that do.
//!
//! Nearly all the turns of a proof are of this kind, too many to keep one for each position. But what such a turn needs
//! is mostly the mover's own men, so one turn serves many positions. A book keeps a list of them for each *army*, and
//! tries the list by the rules. No position's key is stored, and nothing is believed that has not been played out.

use super::known::ProvenClaim;
use crate::board::{Move, Piece, mix};
use crate::proofs::checker::{Aim, Claim, ProofRules, ProofStep, Verified};
use crate::rules::{Position, Turn};

/// The positions in which the replies to one turn are played out. A turn that needs more is kept by its position.
const MOST_REPLY_POSITIONS: u32 = 1000;
/// The most series that a win by a finishing turn takes.
pub const LONGEST_FINISH: u32 = 2;

/// A hash of the series number and the mover's men. It is part of the book's format. Two armies with one hash share a
/// list, which costs only time.
pub type Army = u32;

pub fn army(position: &Position) -> Army {
    let add = |hash: u64, piece| {
        let men = position.board().pieces(piece) & position.ours();
        mix(hash ^ men.0 ^ 0x6a09_e667_f3bc_c909, 0x9e37_79b9_7f4a_7c15)
    };
    Piece::ALL.into_iter().fold(position.series().into(), add) as Army
}

/// The order in which a list is quickest to try, and smallest to store.
pub fn sort(turns: &mut [Turn]) {
    turns.sort_by(|a, b| a.iter().map(|mv| mv.bits()).cmp(b.iter().map(|mv| mv.bits())));
}

/// The quickest of these turns that begins with the moves `made`, and upholds a claim of the side to move at once.
pub fn find(rules: &ProofRules, claim: Claim, start: &Position, made: &[Move], turns: &[Turn]) -> Option<ProvenClaim> {
    let mut legal = Vec::new();
    add_legal(rules, start, turns, 0, &mut legal);
    legal.retain(|(moves, _)| moves.starts_with(made));
    let proven = |moves: &[Move], length| ProvenClaim::new(claim, Some(moves.into()), length);
    if let Some((moves, _)) = legal.iter().find(|(_, end)| ends_well(rules, claim, end) == Some(true)) {
        return Some(proven(moves, 1));
    }
    let (moves, _) =
        legal.iter().find(|(_, end)| every_reply_ends_well(rules, claim, end, &mut { MOST_REPLY_POSITIONS }))?;
    Some(proven(moves, LONGEST_FINISH))
}

/// Adds the turns that are legal, with their ends. Each has reached `position` by its first `made` moves. Neighbours
/// that begin alike are played together.
fn add_legal<'a>(
    rules: &ProofRules,
    position: &Position,
    turns: &'a [Turn],
    made: usize,
    legal: &mut Vec<(&'a [Move], Position)>,
) {
    let moves = rules.legal_moves(position);
    for alike in turns.chunk_by(|a, b| a.get(made) == b.get(made)) {
        let Some(&mv) = alike[0].get(made).filter(|mv| moves.contains(mv)) else { continue };
        let next = rules.play(position, mv);
        if next.side() == position.side() && rules.outcome(&next).is_none() {
            add_legal(rules, &next, alike, made + 1, legal);
        } else {
            legal.push((&alike[0][..=made], next));
        }
    }
}

/// If a proof's line ends here, whether it bears the claim out.
fn ends_well(rules: &ProofRules, claim: Claim, position: &Position) -> Option<bool> {
    match rules.outcome(position) {
        Some(outcome) => Some(claim.is_met_by(outcome.winner())),
        None => {
            (claim.aim == Aim::AtLeastDraw && rules.endings.cannot_win(position.board(), !claim.side)).then_some(true)
        }
    }
}

fn every_reply_ends_well(rules: &ProofRules, claim: Claim, position: &Position, positions_left: &mut u32) -> bool {
    if let Some(is_well) = ends_well(rules, claim, position) {
        return is_well;
    }
    if position.side() == claim.side || *positions_left == 0 {
        return false;
    }
    *positions_left -= 1;
    let moves = rules.legal_moves(position);
    moves.iter().all(|&mv| every_reply_ends_well(rules, claim, &rules.play(position, mv), positions_left))
}

/// Takes the steps out of a proof that [`find`] finds again. Those of its own position stay, for the search to meet.
pub fn take_from(verified: &mut Verified) -> Vec<ProofStep> {
    let rules = ProofRules::of(&verified.game);
    let series = verified.game.position().series();
    let is_finishing = |step: &mut ProofStep| {
        let turn = std::slice::from_ref(&step.turn);
        let ends_game = step.claim.aim == Aim::Win && step.length == 1;
        let is_found = || ends_game || find(rules, step.claim, &step.position, &[], turn).is_some();
        step.is_last && step.position.series() > series && is_found()
    };
    verified.steps.extract_if(.., is_finishing).collect()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::proofs::book::list_turns;
    use crate::proofs::checker::GIVEAWAY_PROOFS;
    use crate::rules::Rules;
    use crate::rules::testing::{RULES, positions, seeded};

    /// The series in which a turn wins, by the list of all replies, if that is one or two.
    fn plain_length(start: &Position, turn: &Turn) -> Option<u32> {
        let is_won = |end: &Position| RULES.outcome(end).map(|outcome| outcome.winner() == Some(start.side()));
        let end = RULES.play_all(start, turn);
        match is_won(&end) {
            Some(is_won) => is_won.then_some(1),
            None => list_turns(&RULES, &end, |_| true).0.iter().all(|(_, end)| is_won(end) == Some(true)).then_some(2),
        }
    }

    #[test]
    fn the_turn_that_is_found_is_the_quickest_that_the_list_of_all_replies_bears_out() {
        let seen = [(); 3].map(|()| Cell::new(0));
        let compare = |(start, other): (Position, Position)| {
            let turns_of = |position| list_turns(&RULES, position, |_| true).0.into_iter().map(|(turn, _)| turn);
            let quickest = turns_of(&start).filter_map(|turn| plain_length(&start, &turn)).min();
            let mut turns: Vec<Turn> = turns_of(&start).chain(turns_of(&other)).collect();
            sort(&mut turns);
            let found = find(GIVEAWAY_PROOFS, Claim::wins(start.side()), &start, &[], &turns);
            assert_eq!(found.as_ref().map(|found| found.length), quickest);
            assert_eq!(found.and_then(|found| plain_length(&start, &found.turn?)), quickest);
            seen[quickest.unwrap_or(0) as usize].update(|count| count + 1);
            Ok(())
        };
        TestRunner::new(seeded(600)).run(&(positions(2, 1..=2), positions(2, 1..=2)), compare).unwrap();
        assert!(seen.iter().all(|count| count.get() > 0), "{seen:?}");
    }
}
