//! The state of a fit after an epoch, from which the same fit goes on.

use std::io::{Cursor, Read};
use std::path::Path;

use super::model::Model;
use crate::files::checksummed::{self, Kind};
use crate::files::{Destination, Fault, FileError};

const KIND: Kind = Kind { name: "fit", version: 1 };

pub struct FitCheckpoint {
    destination: Destination,
    /// A hash of the examples, the first weights and the settings.
    fit: String,
    force: bool,
}

impl FitCheckpoint {
    pub fn claim(path: &Path, force: bool, hash: u64) -> Result<FitCheckpoint, FileError> {
        let destination = Destination::claim(path, force, |head| checksummed::is_of_kind(head, KIND))?;
        Ok(FitCheckpoint { destination, fit: format!("{hash:016x}"), force })
    }

    /// Returns the epochs that are done.
    pub fn restore(&self, model: &mut impl Model) -> Result<u32, FileError> {
        let path = self.destination.path();
        if !path.metadata().is_ok_and(|about| about.len() > 0) {
            return Ok(0);
        }
        match self.read(&checksummed::load_file(path)?, model) {
            Err(_) if self.force => Ok(0),
            read => read.map_err(|fault| FileError::in_the_way(path, fault)),
        }
    }

    fn read(&self, file: &[u8], model: &mut impl Model) -> Result<u32, Fault> {
        let mut file = checksummed::open(Cursor::new(file), KIND)?;
        file.field("fit", |fit| (fit == self.fit).then_some(()).ok_or("it is of other samples or settings"))?;
        let epochs = file.field("epochs", str::parse)?;
        let mut state = vec![[0; 4]; model.state().len()];
        let is_whole = file.body_range().len() == size_of_val(model.state());
        let missing = if is_whole { 0..0 } else { model.unused_state() };
        let mut body = file.body();
        body.read_exact(state[..missing.start].as_flattened_mut())?;
        body.read_exact(state[missing.end..].as_flattened_mut())?;
        model.restore(&state.into_iter().map(f32::from_le_bytes).collect::<Vec<_>>());
        Ok(epochs)
    }

    pub fn save(&self, model: &impl Model, epochs: u32) -> Result<(), FileError> {
        let fields = [("fit", self.fit.clone()), ("epochs", epochs.to_string())];
        let state: Vec<u8> = model.state().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.destination.write_with(|out| checksummed::write(out, KIND, &fields, |out| out.write_all(&state)))
    }
}
