//! Ctrl-C and `kill`, for the commands that have something to finish first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use slavina::Stop;

/// The error of a command that was interrupted, and has saved and printed what it had.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// While it lives, those signals only raise a flag. A hang-up is left alone, or a run under `nohup` would end on it.
pub struct Interrupt {
    raised: Arc<AtomicBool>,
    is_fatal: Arc<AtomicBool>,
}

impl Interrupt {
    pub fn catch() -> io::Result<Interrupt> {
        let interrupt = Interrupt { raised: Arc::default(), is_fatal: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&interrupt.is_fatal))?;
            flag::register(signal, Arc::clone(&interrupt.raised))?;
        }
        Ok(interrupt)
    }

    /// The flag, for a search or a match.
    pub fn stop(&self) -> Stop {
        Stop::from(Arc::clone(&self.raised))
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        // One that has come is being obeyed, and `timeout` sends it twice.
        self.is_fatal.store(!self.is_raised(), Ordering::Relaxed);
    }
}
