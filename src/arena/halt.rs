//! The signal that ends a match, for every thread that waits on an engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::search::Stop;

/// Clones share one signal.
#[derive(Clone, Default)]
pub struct Halt {
    requested: Arc<AtomicBool>,
    interrupted: Stop,
}

impl Halt {
    /// One that is also requested by this signal.
    pub fn or_when(interrupted: Stop) -> Halt {
        Halt { requested: Arc::default(), interrupted }
    }

    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.interrupted.is_requested()
    }
}
