//! The signal that ends a match, for every thread that waits on an engine.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

/// Clones share one signal.
#[derive(Clone, Default)]
pub struct Halt {
    requested: Arc<AtomicBool>,
    interrupted: Arc<AtomicBool>,
}

impl Halt {
    /// One that Ctrl-C and `kill` request too. A hang-up is left alone, or a match under `nohup` would end on it.
    pub fn on_signals() -> io::Result<Halt> {
        let halt = Halt::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&halt.interrupted))?;
        }
        Ok(halt)
    }

    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.is_interrupt()
    }

    pub fn is_interrupt(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}
