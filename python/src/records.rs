//! Reading and writing game records. `slavina/_records.py` opens the files.

use std::io::{self, Read};

use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use slavina::record::{Encoding, ReadOptions, RecordFault, RecordReader};
use slavina::{Note, Record};

use crate::arguments::{self, bad_value};
use crate::errors::InvalidRecordError;
use crate::game::Game;
use crate::values::{self, Value};

/// The games of a file that is open. A bad game raises an exception, and does not spoil the next.
#[pyclass(module = "slavina._slavina")]
pub struct RecordIterator(Mutex<RecordReader<Chunks>>);

/// The bytes that a Python function gives, a piece at each call. An empty piece is the end.
struct Chunks {
    next: Py<PyAny>,
    piece: io::Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.piece.read(buffer)? {
            0 => {
                let piece = Python::attach(|py| self.next.call0(py)?.extract(py)).map_err(io::Error::other::<PyErr>)?;
                self.piece = io::Cursor::new(piece);
                self.piece.read(buffer)
            }
            count => Ok(count),
        }
    }
}

#[pymethods]
impl RecordIterator {
    #[new]
    fn new(
        read: Py<PyAny>,
        variant: Option<&str>,
        areas: Option<&str>,
        letters: Option<&str>,
        encoding: Option<&str>,
    ) -> PyResult<RecordIterator> {
        let known = |label: &str| {
            let encoding = Encoding::for_label_no_replacement(label.as_bytes());
            encoding.ok_or_else(|| bad_value("encoding", format!("{label:?} is no label such as latin1 or utf-16le")))
        };
        let mut options = ReadOptions::default();
        options.variant = variant.map(arguments::variant).transpose()?;
        options.areas = areas.map(str::parse).transpose().map_err(|error| bad_value("areas", error))?;
        options.letters = letters.map(str::parse).transpose().map_err(|error| bad_value("letters", error))?;
        options.encoding = encoding.map(known).transpose()?;
        Ok(RecordIterator(Mutex::new(RecordReader::new(Chunks { next: read, piece: Default::default() }, options))))
    }

    fn __iter__(iterator: Py<RecordIterator>) -> Py<RecordIterator> {
        iterator
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let reader = self.0.get_mut();
        let read = py.detach(|| reader.next()).transpose().map_err(|error| {
            let raised = match &error.cause {
                RecordFault::Unreadable(cause) => cause.get_ref().and_then(|cause| cause.downcast_ref::<PyErr>()),
                _ => None,
            };
            raised.map_or_else(|| InvalidRecordError::new_err((error.to_string(), error.line)), |it| it.clone_ref(py))
        })?;
        read.map(|record| to_value(py, record)).transpose()
    }
}

/// The work of `Record.pgn`.
#[pyfunction]
pub fn write_pgn(record: &Bound<PyAny>) -> PyResult<String> {
    Ok(from_value(record)?.pgn())
}

pub fn to_value(py: Python, record: Record) -> Value {
    let note = |(after, note): (usize, Note)| match note {
        Note::Mark(number) => Some(values::new(py, "Note", (after, number.to_string(), "mark"))),
        Note::Comment(text) => Some(values::new(py, "Note", (after, text, "comment"))),
        Note::Variation(text) => Some(values::new(py, "Note", (after, text, "variation"))),
        _ => None,
    };
    let notes = record.notes.into_iter().filter_map(note).collect::<PyResult<Vec<_>>>()?;
    let tags = record.tags.into_py_dict(py)?;
    values::new(py, "Record", (Game(record.game), tags, notes, record.result, record.warnings))
}

pub fn from_value(value: &Bound<PyAny>) -> PyResult<Record> {
    let mut record = Record::new(value.getattr("game")?.extract::<Game>()?.0);
    for (name, text) in value.getattr("tags")?.cast::<PyDict>()?.copy()? {
        record.tags.push((tag_name(name.extract()?)?, text.str()?.to_string()));
    }
    record.notes = value.getattr("notes")?.try_iter()?.map(|it| note(&it?)).collect::<PyResult<_>>()?;
    record.notes.sort_by_key(|&(after, _)| after);
    record.result = value.getattr("result")?.extract::<Option<String>>()?.map(result).transpose()?.flatten();
    record.warnings = value.getattr("warnings")?.extract()?;
    Ok(record)
}

fn tag_name(name: String) -> PyResult<String> {
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(bad_value("tags", format!("the name {name:?} is not of letters, digits and _")));
    }
    Ok(name)
}

fn result(text: String) -> PyResult<Option<&'static str>> {
    match ["1-0", "0-1", "1/2-1/2", "0-0"].into_iter().find(|&known| known == text) {
        None if text != "*" => Err(bad_value("result", format!("{text:?} is not 1-0, 0-1 or 1/2-1/2"))),
        known => Ok(known),
    }
}

fn note(value: &Bound<PyAny>) -> PyResult<(usize, Note)> {
    let text: String = value.getattr("text")?.extract()?;
    let note = match value.getattr("kind")?.extract()? {
        "comment" => Note::Comment(text),
        "variation" if is_balanced(&text) => Note::Variation(text),
        "variation" => return Err(bad_value("notes", format!("the brackets of {text:?} do not match"))),
        "mark" => {
            Note::Mark(text.parse().map_err(|_| bad_value("notes", format!("{text:?} is no mark from 0 to 255")))?)
        }
        kind => return Err(bad_value("notes", format!("{kind:?} is not comment, mark or variation"))),
    };
    Ok((value.getattr("after")?.extract()?, note))
}

/// Whether a variation would end with the bracket that is written after it, and no sooner.
fn is_balanced(text: &str) -> bool {
    let mut in_comment = false;
    let depth = text.chars().try_fold(0_usize, |depth, c| {
        in_comment = c == '{' || in_comment && c != '}';
        depth.checked_add_signed(if in_comment { 0 } else { isize::from(c == '(') - isize::from(c == ')') })
    });
    depth == Some(0) && !in_comment
}
