//! Driving an engine over either protocol.

mod features;
mod interface;
mod limits;
mod uci;
mod xboard;

pub use interface::{Conditions, EngineScore, MoveRequest, Player};

use super::ending::{Cause, Failure};
use super::engine_config::{EngineConfig, Protocol};
use super::halt::Halt;
use super::process::Process;

/// Starts an engine, and sets its options.
pub fn start(config: &EngineConfig, conditions: &Conditions, halt: &Halt) -> Result<Box<dyn Player>, Failure> {
    let process = Process::start(&config.command, config.folder.as_deref(), halt.clone())
        .map_err(|error| Failure::Forfeit(Cause::Crash, format!("cannot be started: {error}")))?;
    Ok(match config.protocol {
        Protocol::Xboard => Box::new(xboard::Xboard::greet(process, config, conditions)?),
        Protocol::Uci => Box::new(uci::Uci::greet(process, config, conditions)?),
    })
}
