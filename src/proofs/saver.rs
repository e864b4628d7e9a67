//! Making the proofs of parts, and adding them to the store.

use foldhash::{HashMap, HashSet};
use parking_lot::{Condvar, Mutex, MutexGuard, RwLock};

use crate::files::{Fault, FileError};
use crate::proofs::book::StoreView;
use crate::proofs::checker::{Bounds, Claim, Premises, Proof, Verified};
use crate::proofs::store::{Account, Store};
use crate::rules::{Game, Position};
use crate::search::Stop;

pub struct Saver<'a> {
    store: &'a Store,
    view: &'a StoreView,
    /// Ends the checking of stored proofs.
    stop: Stop,
    /// The proofs of this run, with their lengths.
    made: RwLock<HashMap<(Claim, Position), u32>>,
    /// The positions whose proofs are being made, and the signal that one is done.
    in_hand: (Mutex<HashSet<Position>>, Condvar),
    /// The proofs that are in no file yet, each after what it rests on.
    unwritten: Mutex<Vec<Proof>>,
}

impl<'a> Saver<'a> {
    pub fn new(store: &'a Store, view: &'a StoreView, stop: Stop) -> Saver<'a> {
        Saver { store, view, stop, made: RwLock::default(), in_hand: Default::default(), unwritten: Mutex::default() }
    }

    pub fn proofs_made(&self) -> usize {
        self.made.read().len()
    }

    /// The length of the store's proof of a claim, if there is a valid one.
    fn length(&self, claim: Claim, position: &Position) -> Option<u32> {
        let made = |claim| self.made.read().get(&(claim, *position)).copied();
        let stored = || self.view.stored_length(claim, position, &|| !self.stop.is_requested());
        made(Claim::wins(claim.side)).or_else(|| made(claim)).or_else(stored)
    }

    /// What the store proves of a position.
    pub fn bounds(&self, position: &Position) -> Bounds {
        let proven = Claim::all().filter(|&claim| self.length(claim, position).is_some());
        Bounds::of_all(proven, position.side())
    }

    /// Has the proof of a claim made, unless the store has one. `record` is given what that may rest on.
    pub fn save(
        &self,
        game: &Game,
        claim: Claim,
        record: impl FnOnce(Bounds, Premises) -> Result<(Proof, Verified), Fault>,
    ) -> Result<(), Fault> {
        let position = game.position();
        // To wait for a part takes no longer than to copy it. Only later series are asked for, so none waits for ever.
        let known = |claim, position: &Position| {
            drop(self.wait_for(position));
            self.length(claim, position)
        };
        let make = || {
            let (proof, verified) = record(Bounds::of(claim, game.side()), &known)?;
            self.unwritten.lock().push(proof);
            self.made.write().insert((claim, *position), verified.length);
            self.view.learn(verified);
            Ok(())
        };
        self.wait_for(position).insert(*position);
        let made = if self.length(claim, position).is_none() { make() } else { Ok(()) };
        self.in_hand.0.lock().remove(position);
        self.in_hand.1.notify_all();
        made
    }

    fn wait_for(&self, position: &Position) -> MutexGuard<'_, HashSet<Position>> {
        let mut in_hand = self.in_hand.0.lock();
        self.in_hand.1.wait_while(&mut in_hand, |in_hand| in_hand.contains(position));
        in_hand
    }

    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.lock().is_empty()
    }

    /// Adds a file with the new proofs and these efforts, if there are any.
    pub fn write(&self, efforts: &Account) -> Result<(), FileError> {
        let proofs = self.unwritten.lock().clone();
        self.store.save(self.view.store.rules, &proofs, efforts)?;
        self.unwritten.lock().drain(..proofs.len());
        Ok(())
    }
}
