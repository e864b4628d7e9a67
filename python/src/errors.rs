//! The library's errors as exceptions. Each keeps its message.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use slavina::proofs::ProofError;
use slavina::tables::TableError;
use slavina::{EngineError, FileError};

import_exception!(slavina._errors, IllegalMoveError);
import_exception!(slavina._errors, InvalidFenError);
import_exception!(slavina._errors, InvalidProofError);
import_exception!(slavina._errors, InvalidRecordError);
import_exception!(slavina._errors, UncheckedProofError);

pub fn illegal_move(error: impl ToString) -> PyErr {
    IllegalMoveError::new_err(error.to_string())
}

pub fn of_file(error: FileError) -> PyErr {
    PyOSError::new_err(error.to_string())
}

pub fn of_engine(error: EngineError) -> PyErr {
    match error {
        EngineError::File(error) => of_file(error),
        error => PyRuntimeError::new_err(error.to_string()),
    }
}

pub fn of_proof(error: ProofError) -> PyErr {
    match error {
        ProofError::File(error) => of_file(error),
        ProofError::Threads(error) => of_engine(error),
        ProofError::OtherVariant(_) => PyValueError::new_err(error.to_string()),
        ProofError::Invalid(_, ref fault) if fault.is_invalid() => InvalidProofError::new_err(error.to_string()),
        error => UncheckedProofError::new_err(error.to_string()),
    }
}

pub fn of_table(error: TableError) -> PyErr {
    match error {
        TableError::Threads(error) => of_engine(error),
        TableError::File(_) | TableError::Empty(_) | TableError::Damaged(..) => PyOSError::new_err(error.to_string()),
        error => PyValueError::new_err(error.to_string()),
    }
}
