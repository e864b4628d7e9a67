//! From what the tables know to a proof that can be saved.

use crate::files::Fault;
use crate::progressive_chess::play::{SeriesTables, Tree};
use crate::proofs::checker::{Aim, Bounds, Claim, Premises, Proof, Verified};
use crate::rules::{Game, Position, Turn};
use crate::search::{Budget, Meter, Verdict};

/// The nodes of the first hunt, which then double, and one in how many of them the search gets after each.
const FIRST_HUNT: u64 = 10_000;
const SEARCH_ONE_IN: u64 = 4;

/// Makes the proof of bounds that the search has found. What the tables have not kept, it finds again.
pub fn record(
    tables: &SeriesTables,
    game: &Game,
    bounds: Bounds,
    premises: Premises,
    budget: &Budget,
) -> Result<(Proof, Verified), Fault> {
    let mut tree = Tree::new(tables, budget, 0);
    let mut guide = |claim, position: &Position, _: &[Turn]| {
        tables
            .book
            .upholds(claim, position)
            .and_then(|known| known.turn)
            .or_else(|| find_turn(&mut tree, claim, position))
    };
    Proof::make(game, bounds, &mut guide, premises, &|| Meter::new(budget).has_time())
}

/// Nearly every position that the tables have lost was won by a mate, and any other win would need a proof of its own.
fn find_turn(tree: &mut Tree, claim: Claim, position: &Position) -> Option<Turn> {
    let mut nodes = FIRST_HUNT;
    while tree.meter.has_time() {
        let mate = tree.prove_by_mate(position, nodes);
        if let Some(line) = mate.or_else(|| tree.prove(position, nodes / SEARCH_ONE_IN).ok()) {
            let upholds = matches!((line.verdict, claim.aim), (Verdict::Win(_), _) | (Verdict::Draw, Aim::AtLeastDraw));
            return line.turns.into_iter().next().filter(|_| upholds);
        }
        nodes *= 2;
    }
    None
}
