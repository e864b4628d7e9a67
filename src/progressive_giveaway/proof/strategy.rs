//! One proof: making it, and handing its turns to the checker.

use foldhash::HashMap;

use super::bounds::Bounds;
use super::checker::{Checker, MayCheck, Strategy, Verified};
use super::claim::Claim;
use super::endings::BishopRule;
use super::packed::Packed;
use super::turns::{TurnReader, TurnWriter};
use crate::files::Fault;
use crate::notation::MAX_SERIES;
use crate::rules::{Game, Position, Turn};

/// What a file says of one position. Nothing of it is true before it is checked.
#[derive(Clone, Debug)]
pub struct Proof {
    pub game: Game,
    pub bounds: Bounds,
    /// The claims that it rests on. Its lines end where they reach one.
    pub premises: Vec<(Claim, Position)>,
    pub rule: BishopRule,
    pub turns: Packed,
}

/// Gives the turn that upholds a claim in a position. It is shown the turns last used in that series, which take the
/// least room.
pub type Guide<'a> = &'a mut dyn FnMut(Claim, &Position, &[Turn]) -> Option<Turn>;

/// Gives the length of a valid proof of a claim, if there is one to rest on.
pub type Premises<'a> = &'a dyn Fn(Claim, &Position) -> Option<u32>;

impl Proof {
    /// Makes the proof of `bounds`, and checks it on the way.
    pub fn make(
        game: &Game,
        bounds: Bounds,
        guide: Guide,
        known: Premises,
        may_go_on: MayCheck,
    ) -> Result<(Proof, Verified), Fault> {
        let (series, writer) = (game.position().series(), TurnWriter::default());
        let mut making = Making { series, guide, known, premises: Vec::new(), writer };
        let verified = Checker::check(game, bounds, &mut making, may_go_on)?;
        let Making { premises, writer, .. } = making;
        Ok((Proof { game: game.clone(), bounds, premises, rule: verified.rule, turns: writer.finish() }, verified))
    }

    /// Checks it. `premise` gives the length of a valid proof of a claim, or says why there is none.
    ///
    /// It is asked only about later series, so claims cannot rest on each other in a circle.
    pub fn check(
        &self,
        premise: impl Fn(Claim, &Position) -> Result<u32, String>,
        may_go_on: MayCheck,
    ) -> Result<Verified, Fault> {
        let with_length = |&(claim, position): &(Claim, Position)| {
            let length = match position.series() > self.game.position().series() {
                true => premise(claim, &position),
                false => Err("it is not of a later series, so the claims could rest on each other".into()),
            };
            let place = || format!("the premise \"{}\"", claim.write(&position));
            Ok(((claim, position), length.map_err(|reason| Fault::at(place(), reason))?))
        };
        let premises = self.premises.iter().map(with_length).collect::<Result<_, Fault>>()?;
        let mut reading = FromFile { premises, rule: self.rule, reader: TurnReader::new(&self.turns)? };
        let verified = Checker::check(&self.game, self.bounds, &mut reading, may_go_on)?;
        reading.reader.finish()?;
        Ok(verified)
    }

    /// Checks one that may rest on nothing.
    pub fn check_by_itself(&self) -> Result<Verified, Fault> {
        self.check(|_, _| Err("it is proven in another file".into()), &|| true)
    }

    /// Whether it would show a claim.
    pub fn makes(&self, claim: Claim) -> bool {
        self.bounds.implies(Bounds::of(claim, self.game.side()))
    }
}

struct Making<'a, 'b> {
    series: u16,
    guide: Guide<'a>,
    known: Premises<'b>,
    premises: Vec<(Claim, Position)>,
    writer: TurnWriter,
}

impl Strategy for Making<'_, '_> {
    fn turn(&mut self, claim: Claim, position: &Position) -> Result<Turn, String> {
        let turn = (self.guide)(claim, position, self.writer.recent(position)).ok_or("no turn is known")?;
        self.writer.write(position, &turn)?;
        Ok(turn)
    }

    fn premise(&mut self, claim: Claim, position: &Position) -> Option<u32> {
        let is_later = (self.series + 1..=MAX_SERIES).contains(&position.series());
        let length = is_later.then(|| (self.known)(claim, position))??;
        self.premises.push((claim, *position));
        Some(length)
    }

    fn most_answers(&self) -> usize {
        usize::MAX
    }

    fn rule(&self) -> BishopRule {
        BishopRule::Wide
    }
}

struct FromFile {
    premises: HashMap<(Claim, Position), u32>,
    rule: BishopRule,
    reader: TurnReader,
}

impl Strategy for FromFile {
    fn turn(&mut self, _: Claim, position: &Position) -> Result<Turn, String> {
        self.reader.read(position)
    }

    fn premise(&mut self, claim: Claim, position: &Position) -> Option<u32> {
        self.premises.get(&(claim, *position)).copied()
    }

    fn most_answers(&self) -> usize {
        self.reader.most_turns_left() + self.premises.len()
    }

    fn rule(&self) -> BishopRule {
        self.rule
    }
}
