//! The threads that searches run on.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A walk recurses once a move, and a series may have a thousand. Pages that it never reaches cost nothing.
const STACK_BYTES: usize = 16 << 20;

/// Why the threads of a search could not be started.
#[derive(Debug, thiserror::Error)]
#[error("cannot start {threads} search threads: {cause}")]
pub struct EngineError {
    threads: u32,
    cause: rayon::ThreadPoolBuildError,
}

pub fn new_pool(threads: u32) -> Result<ThreadPool, EngineError> {
    let threads = threads.max(1);
    let builder = ThreadPoolBuilder::new().num_threads(threads as usize).stack_size(STACK_BYTES);
    builder.thread_name(|i| format!("search-{i}")).build().map_err(|cause| EngineError { threads, cause })
}
