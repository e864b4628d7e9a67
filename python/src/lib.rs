//! The compiled part of the Python package. It only converts: all the work is done by the public library.
//!
//! What users read is in `slavina/_slavina.pyi` and in the comments here, which become the docstrings. The values that
//! calls return are the dataclasses of `slavina/_values.py`.

mod arguments;
mod engine;
mod errors;
mod game;
mod moves;
mod proofs;
mod records;
mod tables;
mod turns;
mod values;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _slavina {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;
    use slavina::Variant;

    #[pymodule_export]
    use super::{
        engine::Engine,
        game::Game,
        moves::{Move, Turn},
        proofs::verify,
        records::{RecordIterator, write_pgn},
        tables::Tables,
        turns::TurnIterator,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let logger = pyo3_log::Logger::new(module.py(), pyo3_log::Caching::Loggers)?;
        // Anything more talkative would have the search threads wait for the interpreter. It fails only if it is done.
        let _ = logger.filter(log::LevelFilter::Warn).install();
        module.add("VARIANTS", PyTuple::new(module.py(), Variant::all().iter().map(Variant::name))?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
