//! Checking proofs.

use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use slavina::Options;
use slavina::proofs::{CheckOptions, ProofError, Store, StoreFinding};

use crate::arguments::whole_number;
use crate::errors::{of_file, of_proof};
use crate::game::Game;
use crate::values::{self, Value};
use crate::worker;

/// Checks a file of proofs, or every `*.proof` in a folder, and says what they prove of `game`, by default the start.
///
/// It uses nothing of the search. It raises `InvalidProofError` if a proof is false or damaged, and
/// `UncheckedProofError` if one takes more work than the size of its file pays for. `unbounded` lifts that limit.
#[pyfunction]
#[pyo3(
    signature = (store, game = None, *, threads = 1.0, unbounded = false),
    text_signature = "(store, game=None, *, threads=1, unbounded=False)"
)]
pub fn verify(py: Python, store: PathBuf, game: Option<Game>, threads: f64, unbounded: bool) -> Value {
    let threads = whole_number("threads", threads, Options::THREADS)?;
    let game = game.map_or_else(|| slavina::Variant::standard().new_game(), |game| game.0);
    let found = worker::run(py, move |stop| {
        let proofs = Store::open(&store).map_err(of_file)?;
        if proofs.file_count() == 0 {
            return Err(PyOSError::new_err(format!("there is no *.proof in {}", store.display())));
        }
        let mut options = CheckOptions::on_threads(threads);
        options.stop = stop;
        options.unbounded = unbounded;
        proofs.verify(&game, &options).map_err(of_proof)
    })?;
    if let Some((file, fault)) = found.faults().min_by_key(|(_, fault)| !fault.is_invalid()) {
        return Err(of_proof(ProofError::Invalid(file.display().to_string(), fault.clone())));
    }
    let proof = |StoreFinding { path, game, checked, .. }| {
        let valid = checked.ok()?;
        let within = valid.bounds.has_winner().then_some(valid.length);
        Some(values::new(py, "Proof", (path, Game(game?), valid.bounds.result(), within)))
    };
    let proofs = found.findings.into_iter().filter_map(proof).collect::<PyResult<Vec<_>>>()?;
    let bounds = found.bounds;
    values::new(
        py,
        "Verification",
        (bounds.result(), found.within, bounds.at_least.name(), bounds.at_most.name(), proofs),
    )
}
