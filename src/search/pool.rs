//! The threads that searches run on. WebAssembly has none, so there they run on the calling thread.

use crate::files::FileError;

/// Why an engine or a solver could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// So many threads could not be started, for this cause.
    #[error("cannot start {0} search threads: {1}")]
    Threads(u32, rayon::ThreadPoolBuildError),
    /// A file or a folder that the options name cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
}

#[cfg(not(target_family = "wasm"))]
pub use rayon::ThreadPool as Pool;

#[cfg(not(target_family = "wasm"))]
pub fn new_pool(threads: u32) -> Result<Pool, EngineError> {
    /// A walk recurses once a move, and a series may have a thousand. Pages that it never reaches cost nothing.
    const STACK_BYTES: usize = 16 << 20;

    let threads = threads.max(1);
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).stack_size(STACK_BYTES);
    builder.thread_name(|i| format!("search-{i}")).build().map_err(|cause| EngineError::Threads(threads, cause))
}

/// Rayon's global pool, which consists of the calling thread where no other can be started.
#[cfg(target_family = "wasm")]
pub struct Pool;

#[cfg(target_family = "wasm")]
impl Pool {
    pub fn install<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn spawn(&self, work: impl FnOnce()) {
        work();
    }
}

#[cfg(target_family = "wasm")]
pub fn new_pool(_threads: u32) -> Result<Pool, EngineError> {
    Ok(Pool)
}
