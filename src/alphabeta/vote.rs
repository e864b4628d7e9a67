//! Choosing among the moves that the threads of a search have found.

use crate::search::{Line, Report, Verdict};

/// What even the worst score counts for.
const LEAST_VOTE: i64 = 14;

/// The best line of a thread, and the last depth that it completed.
pub struct Ballot {
    pub line: Line,
    pub depth: u32,
}

/// The `report` of the first thread with the line that all threads choose, unless it has proven something.
pub fn vote(report: Report, mut ballots: Vec<Ballot>) -> Report {
    if report.verdict != Verdict::Unknown || ballots.is_empty() {
        return report;
    }
    ballots.insert(0, Ballot { line: report.lines[0].clone(), depth: report.depth });
    let Some(Ballot { line, depth }) = elect(&ballots) else { return report };
    let depth = report.depth.max(*depth);
    Report {
        verdict: line.verdict,
        lines: vec![line.clone()],
        depth,
        seldepth: report.seldepth.max(Some(depth)),
        ..report
    }
}

/// The quickest proven win, or else the deepest line of the move that has the most votes. Each thread votes for its
/// move with its depth times its lead over the worst score. A move that any thread has refuted gets none.
fn elect(ballots: &[Ballot]) -> Option<&Ballot> {
    let wins = ballots.iter().filter(|ballot| matches!(ballot.line.verdict, Verdict::Win(_)));
    let allies_of = |ballot: &Ballot| {
        let first = ballot.line.turns[0].clone();
        ballots.iter().filter(move |other| other.line.turns[0] == first)
    };
    let open = || ballots.iter().filter(|ballot| allies_of(ballot).all(|it| it.line.verdict == Verdict::Unknown));
    let worst = open().map(|ballot| ballot.line.score).min().unwrap_or(0);
    let weight = |ballot: &Ballot| (i64::from(ballot.line.score - worst) + LEAST_VOTE) * i64::from(ballot.depth);
    // Of equals the last is taken, which is then that of the first thread.
    wins.max_by_key(|ballot| ballot.line.rank())
        .or_else(|| open().rev().max_by_key(|ballot| (allies_of(ballot).map(weight).sum::<i64>(), ballot.depth)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Move, Square};
    use crate::rules::Turn;

    fn elected(ballots: &[(Square, Verdict, i32, u32)]) -> Option<(Square, u32)> {
        let ballot = |&(to, verdict, score, depth)| Ballot {
            line: Line::new(vec![Turn::from(&[Move::new(Square::A1, to)][..])], verdict, score),
            depth,
        };
        elect(&ballots.iter().map(ballot).collect::<Vec<_>>()).map(|it| (it.line.turns[0][0].to(), it.depth))
    }

    #[test]
    fn two_threads_outvote_one_unless_it_has_a_proof_or_a_far_better_score() {
        let open = |to, score, depth| (to, Verdict::Unknown, score, depth);
        let two = [open(Square::A2, 20, 11), open(Square::A2, 20, 12)];
        let with = |third| elected(&[two[0], two[1], third]);
        assert_eq!(with(open(Square::B1, 25, 13)), Some((Square::A2, 12)));
        assert_eq!(with(open(Square::B1, 90, 10)), Some((Square::B1, 10)));
        assert_eq!(with((Square::B1, Verdict::Win(9), 100_005, 3)), Some((Square::B1, 3)));
        assert_eq!(with((Square::A2, Verdict::Loss(8), -100_004, 3)), None);
    }
}
