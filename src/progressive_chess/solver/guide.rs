//! From what the tables know to a proof that can be saved.

use crate::board::Move;
use crate::files::Fault;
use crate::progressive_chess::play::{SeriesTables, Tree};
use crate::proofs::checker::{Aim, Bounds, Claim, Premises, Proof, Verified};
use crate::rules::{Game, Position, ProgressiveChess, Rules, Turn};
use crate::search::{Budget, Meter, Verdict};

const NODES_A_STEP: u64 = 10_000;

/// Makes the proof of bounds that the search has found. What the tables have not kept, it finds again.
pub fn record(
    tables: &SeriesTables,
    game: &Game,
    bounds: Bounds,
    premises: Premises,
    budget: &Budget,
) -> Result<(Proof, Verified), Fault> {
    let mut tree = Tree::new(tables, budget, 0);
    let mut guide = |claim, position: &Position, recent: &[Turn]| {
        // A turn that the proof has used lately takes the least room.
        let reused = recent.iter().find(|turn| mates(tables.rules, position, turn)).cloned();
        reused.or_else(|| tables.book.upholds(claim, position)?.turn).or_else(|| find_turn(&mut tree, claim, position))
    };
    Proof::make(game, bounds, &mut guide, premises, &|| Meter::new(budget).has_time())
}

/// Whether a turn from another position is legal here, and mates.
fn mates(rules: ProgressiveChess, start: &Position, turn: &[Move]) -> bool {
    let play = |position: Position, &mv: &Move| {
        let is_legal = position.ours().has(mv.from()) && position.side() == start.side() && {
            let mut moves = Default::default();
            rules.add_moves(&position, &mut moves);
            moves.contains(&mv)
        };
        is_legal.then(|| rules.play(&position, mv))
    };
    let end = turn.iter().try_fold(*start, play);
    end.and_then(|end| rules.outcome(&end)?.winner()) == Some(start.side())
}

fn find_turn(tree: &mut Tree, claim: Claim, position: &Position) -> Option<Turn> {
    let mut mate = tree.prove_by_mate(position, NODES_A_STEP);
    while tree.meter.has_time() {
        if let Some(line) = mate.take().or_else(|| tree.prove(position, NODES_A_STEP).ok()) {
            let upholds = matches!((line.verdict, claim.aim), (Verdict::Win(_), _) | (Verdict::Draw, Aim::AtLeastDraw));
            return line.turns.into_iter().next().filter(|_| upholds);
        }
    }
    None
}
