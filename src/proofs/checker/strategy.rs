//! One proof: making it, and handing its turns to the checker.

use foldhash::HashMap;

use super::allowance::{CheckAllowance, LOAN_BYTES, MayCheck};
use super::bishop::EndingRule;
use super::bounds::Bounds;
use super::claim::Claim;
use super::flaw::Flaw;
use super::games::ProofRules;
use super::packed::Packed;
use super::play::{Checker, Strategy, Verified};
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
    pub rule: EndingRule,
    pub turns: Packed,
}

/// Gives the turn that upholds a claim in a position. It is shown the turns last used in that series, which take the
/// least room.
pub type Guide<'a> = &'a mut dyn FnMut(Claim, &Position, &[Turn]) -> Option<Turn>;

/// Gives the length of a valid proof of a claim, if there is one to rest on.
pub type Premises<'a> = &'a dyn Fn(Claim, &Position) -> Option<u32>;

impl Proof {
    /// Makes the proof of `bounds`, and checks it on the way. It is made large enough to pay for that check.
    pub fn make(
        game: &Game,
        bounds: Bounds,
        guide: Guide,
        known: Premises,
        may_go_on: MayCheck,
    ) -> Result<(Proof, Verified), Fault> {
        let series = game.position().series();
        let mut making =
            Making { series, guide, known, premises: Vec::new(), writer: Some(TurnWriter::new(ProofRules::of(game))) };
        let mut allowance = CheckAllowance::unbounded(may_go_on);
        let verified = making.play(game, bounds, &mut allowance)?;
        let turns = making.writer.expect("it was given one").finish().padded_to(allowance.bytes_used());
        Ok((Proof { game: game.clone(), bounds, premises: making.premises, rule: verified.rule, turns }, verified))
    }

    /// Checks it. `premise` gives the length of a valid proof of a claim, or says why there is none.
    ///
    /// It is asked only about later series, so claims cannot rest on each other in a circle.
    pub fn check(
        &self,
        premise: impl Fn(Claim, &Position) -> Result<u32, Flaw>,
        allowance: &mut CheckAllowance,
    ) -> Result<Verified, Fault> {
        let rules = self.game.rules();
        let with_length = |&(claim, position): &(Claim, Position)| {
            let length = match position.series() > self.game.position().series() {
                true => premise(claim, &position),
                false => Err(Flaw::EarlyPremise),
            };
            let place = || format!("the premise \"{}\"", claim.write(rules, &position));
            Ok(((claim, position), length.map_err(|flaw| flaw.at(place()))?))
        };
        let premises = self.premises.iter().map(with_length).collect::<Result<_, Fault>>()?;
        let reader = TurnReader::new(ProofRules::of(&self.game), &self.turns)?;
        let mut reading = FromFile { premises, rule: self.rule, reader };
        let verified = Checker::check(&self.game, self.bounds, &mut reading, allowance)?;
        reading.reader.finish()?;
        Ok(verified)
    }

    /// Checks one that may rest on nothing.
    pub fn check_by_itself(&self) -> Result<Verified, Fault> {
        let mut allowance = CheckAllowance::of_bytes(self.turns.size() + LOAN_BYTES, &|| true);
        self.check(|_, _| Err(Flaw::MissingPremise), &mut allowance)
    }

    /// Whether it would show a claim.
    pub fn makes(&self, claim: Claim) -> bool {
        self.bounds.implies(Bounds::of(claim, self.game.side()))
    }
}

impl Verified {
    /// Plays the turns of a guide against every reply, to the end of the game, and makes no file of them.
    pub(crate) fn by_playing(
        game: &Game,
        bounds: Bounds,
        guide: Guide,
        may_go_on: MayCheck,
    ) -> Result<Verified, Fault> {
        let series = game.position().series();
        let mut making = Making { series, guide, known: &|_, _| None, premises: Vec::new(), writer: None };
        making.play(game, bounds, &mut CheckAllowance::unbounded(may_go_on))
    }
}

struct Making<'a, 'b> {
    series: u16,
    guide: Guide<'a>,
    known: Premises<'b>,
    premises: Vec<(Claim, Position)>,
    /// Nothing if the turns are not to be saved.
    writer: Option<TurnWriter>,
}

impl Making<'_, '_> {
    fn play(&mut self, game: &Game, bounds: Bounds, allowance: &mut CheckAllowance) -> Result<Verified, Fault> {
        // A guide that is stopped knows no more turns, which says nothing against the claim.
        Checker::check(game, bounds, self, allowance)
            .map_err(|fault| if allowance.may_go_on()() { fault } else { Fault::Stopped })
    }
}

impl Strategy for Making<'_, '_> {
    fn turn(&mut self, claim: Claim, position: &Position, allowance: &mut CheckAllowance) -> Result<Turn, Flaw> {
        match &mut self.writer {
            Some(writer) => writer.write(position, allowance, |recent| (self.guide)(claim, position, recent)),
            None => (self.guide)(claim, position, &[]).ok_or(Flaw::NoTurn),
        }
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

    fn rule(&self) -> EndingRule {
        EndingRule::Wide
    }
}

struct FromFile {
    premises: HashMap<(Claim, Position), u32>,
    rule: EndingRule,
    reader: TurnReader,
}

impl Strategy for FromFile {
    fn turn(&mut self, _: Claim, position: &Position, allowance: &mut CheckAllowance) -> Result<Turn, Flaw> {
        self.reader.read(position, allowance)
    }

    fn premise(&mut self, claim: Claim, position: &Position) -> Option<u32> {
        self.premises.get(&(claim, *position)).copied()
    }

    fn most_answers(&self) -> usize {
        self.reader.most_turns_left() + self.premises.len()
    }

    fn rule(&self) -> EndingRule {
        self.rule
    }
}
