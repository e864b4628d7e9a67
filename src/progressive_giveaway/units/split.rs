//! A position split into units: the positions some turns later, each of which can be solved by itself.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::board::Move;
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};
use crate::progressive_giveaway::book::Book;
use crate::progressive_giveaway::proof::{
    Bounds, Claim, GameValue, Proof, ProofFile, game_at, read_position, write_position,
};
use crate::rules::{Game, PROGRESSIVE_GIVEAWAY as RULES, Position, Rules, Turn, Walk, Walker};

const PLAN: Kind = Kind { name: "plan", version: 1 };
const UNIT: Kind = Kind { name: "unit", version: 1 };
const MOST_TURNS: usize = 200_000;
const WALK_MEMORY: usize = 64 << 20;

pub struct Split {
    pub game: Game,
    /// The whole turns between the game and its units.
    depth: u16,
    /// The turns of each position above the units, and where they lead.
    turns: HashMap<Position, Vec<(Turn, Position)>>,
    /// In the order of their FENs.
    pub units: Vec<Game>,
}

impl Split {
    pub fn new(game: &Game, depth: u16) -> Result<Split, Fault> {
        let (mut turns, mut walker, mut count) = (HashMap::default(), Walker::new(WALK_MEMORY), 0);
        let is_open = |position: &Position| RULES.outcome(position).is_none();
        let mut level: HashSet<Position> = [*game.position()].into_iter().filter(is_open).collect();
        for _ in 0..depth {
            for position in std::mem::take(&mut level) {
                let mut list = Vec::new();
                let note = |moves: &[Move], end: &Position| {
                    list.push((Turn::from(moves), *end));
                    count += 1;
                    if count > MOST_TURNS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                };
                if walker.for_each_turn(&RULES, &position, |_| true, note) != Walk::Complete {
                    let reason = format!("more than {MOST_TURNS} turns lead to the units, which is too many to split");
                    return Err(Fault::at(format!("series {}", position.series()), reason));
                }
                level.extend(list.iter().map(|&(_, end)| end).filter(is_open));
                turns.insert(position, list);
            }
        }
        let mut units: Vec<Game> = level.into_iter().map(game_at).collect();
        units.sort_by_cached_key(Game::fen);
        Ok(Split { game: game.clone(), depth, turns, units })
    }

    /// The file from which [`Split::from_plan`] makes this split again.
    pub fn plan(&self) -> Vec<u8> {
        let fields = [&write_position(&self.game)[..], &[("turns", self.depth.to_string())]].concat();
        checksummed::to_bytes(PLAN, &fields, &[])
    }

    pub fn from_plan(bytes: &[u8]) -> Result<Split, Fault> {
        let mut file = checksummed::open(Cursor::new(bytes), PLAN)?;
        Split::new(&read_position(&mut file)?, file.field("turns", str::parse)?)
    }

    /// The value of the game and the file of its proof, if the book's proofs of units are enough for one.
    pub fn merge(&self, book: &Book) -> Option<(GameValue, Result<Vec<u8>, Fault>)> {
        let mut known = HashMap::default();
        let mut is_shown = |claim, position: &_| self.is_shown(claim, position, book, &mut known);
        let value = [GameValue::Win, GameValue::Loss, GameValue::Draw].into_iter().find(|&value| {
            Bounds::from(value).claims(self.game.side()).all(|claim| is_shown(claim, self.game.position()))
        })?;
        let mut guide = |claim, position: &Position, _: &[Turn]| match self.turns.get(position) {
            Some(turns) => turns.iter().find(|(_, end)| is_shown(claim, end)).map(|(turn, _)| turn.clone()),
            None => book.upholds(claim, position)?.turn,
        };
        let made = Proof::make(&self.game, value.into(), &mut guide, &|_, _| None, &|| true);
        Some((value, made.map(|(proof, _)| ProofFile::write_alone(&[proof]))))
    }

    fn is_shown(
        &self,
        claim: Claim,
        position: &Position,
        book: &Book,
        known: &mut HashMap<(Claim, Position), bool>,
    ) -> bool {
        let mover = position.side();
        let Some(turns) = self.turns.get(position) else {
            return book.bounds(position).0.implies(Bounds::of(claim, mover));
        };
        known.get(&(claim, *position)).copied().unwrap_or_else(|| {
            let mut shown = turns.iter().map(|(_, end)| self.is_shown(claim, end, book, known));
            let is_shown = if mover == claim.side { shown.any(|shown| shown) } else { shown.all(|shown| shown) };
            known.insert((claim, *position), is_shown);
            is_shown
        })
    }
}

pub fn write_unit(unit: &Game) -> Vec<u8> {
    checksummed::to_bytes(UNIT, &write_position(unit), &[])
}

pub fn read_unit(bytes: &[u8]) -> Result<Game, Fault> {
    read_position(&mut checksummed::open(Cursor::new(bytes), UNIT)?)
}

/// The place for the file of a plan or a unit. These hold no work, so one that is damaged may be replaced.
pub fn destination(path: &Path, bytes: &[u8], force: bool) -> Result<Destination, FileError> {
    let (kind, bytes) = (if checksummed::is_of_kind(bytes, PLAN).is_ok() { PLAN } else { UNIT }, bytes.to_vec());
    Destination::claim(path, force, move |head| match checksummed::open(Cursor::new(head), kind) {
        Ok(_) if head != bytes => Err(format!("it is not the {} of this split", kind.name)),
        _ => checksummed::is_of_kind(head, kind),
    })
}
