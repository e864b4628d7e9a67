//! Looking after a long search from other threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::checkpoint::Checkpoint;
use crate::progressive_giveaway::prover::Tables;

const LOOK_EVERY: Duration = Duration::from_millis(500);
const LEAST_PAUSE: Duration = Duration::from_millis(100);

/// Runs `search` on another thread, and meanwhile calls `look` twice a second and saves the checkpoint when it is due.
/// `nodes` are those of all runs.
pub fn watch(
    search: impl FnOnce() + Send,
    checkpoint: Option<&Checkpoint>,
    tables: &Tables,
    nodes: impl Fn() -> u64 + Send,
    mut look: impl FnMut(),
) {
    // WebAssembly has no other thread, and no file for a checkpoint.
    if cfg!(target_family = "wasm") {
        return search();
    }
    // Nothing is ever sent: the search drops its ends of the channels.
    let (alive, ended) = mpsc::channel::<()>();
    let (alive_too, ended_too) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            search();
            drop((alive, alive_too));
        });
        // Large tables take long to save, and nothing else should wait for that.
        if let Some(checkpoint) = checkpoint {
            scope.spawn(move || {
                while ended_too.recv_timeout(checkpoint.every.max(LEAST_PAUSE)) == Err(RecvTimeoutError::Timeout) {
                    // A search that cannot save goes on, since it may still reach its result.
                    checkpoint.save(tables, nodes()).unwrap_or_else(|error| log::error!("{error}"));
                }
            });
        }
        while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            look();
        }
    });
}
