//! Moves and turns. Each is its text in coordinates, so it belongs to no game, and any game checks it.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyString, PyTuple, PyType};
use slavina::Square;

use crate::errors::illegal_move;

/// One move of one man. It prints in coordinates: `e2e4`, `a7a8k`.
#[pyclass(module = "slavina", frozen, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Hash)]
pub struct Move(String);

/// All the moves that one side makes in a row. It is a sequence of moves, and prints as `c7c5,c5c4`.
#[pyclass(module = "slavina", frozen, sequence, eq, ord, hash)]
#[derive(PartialEq, Eq, PartialOrd, Hash)]
pub struct Turn(String);

impl Move {
    /// One object stands for each pair of squares. To make new ones would take most of the time of `legal_moves`.
    pub fn object(py: Python, mv: slavina::Move) -> PyResult<Py<Move>> {
        static OBJECTS: [[PyOnceLock<Py<Move>>; Square::NUM]; Square::NUM] =
            [const { [const { PyOnceLock::new() }; Square::NUM] }; Square::NUM];

        let new = || Py::new(py, Move(mv.to_string()));
        if mv.promotion().is_some() {
            return new();
        }
        Ok(OBJECTS[mv.from() as usize][mv.to() as usize].get_or_try_init(py, new)?.clone_ref(py))
    }

    pub fn objects(py: Python, moves: impl IntoIterator<Item = slavina::Move>) -> PyResult<Vec<Py<Move>>> {
        let moves = moves.into_iter();
        let mut objects = Vec::with_capacity(moves.size_hint().0);
        for mv in moves {
            objects.push(Move::object(py, mv)?);
        }
        Ok(objects)
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(text: &str) -> PyResult<Move> {
        match text.as_bytes() {
            [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
            | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', b'n' | b'b' | b'r' | b'q' | b'k'] => {
                Ok(Move(text.into()))
            }
            _ => {
                Err(illegal_move(format!("{text:?} is not a move such as e2e4 or a7a8k; Game.parse reads other forms")))
            }
        }
    }

    /// The square that the man leaves, such as `"e2"`. In castling it is the king's.
    #[getter(from_square)]
    fn origin(&self) -> &str {
        &self.0[..2]
    }

    /// The square that it goes to.
    #[getter]
    fn to_square(&self) -> &str {
        &self.0[2..4]
    }

    /// The small letter of what a pawn becomes, or `None`.
    #[getter]
    fn promotion(&self) -> Option<&str> {
        self.0.get(4..5)
    }

    /// The move in coordinates, as `str` gives it.
    fn uci(&self) -> &str {
        &self.0
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str,)) {
        (py.get_type::<Move>(), (&self.0,))
    }
}

impl From<&slavina::Turn> for Turn {
    fn from(turn: &slavina::Turn) -> Turn {
        Turn(turn.to_string())
    }
}

impl Turn {
    pub fn list(turns: &[slavina::Turn]) -> Vec<Turn> {
        turns.iter().map(Turn::from).collect()
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(',')
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.words().map(|word| Move(word.into())).collect::<Vec<_>>())
    }
}

#[pymethods]
impl Turn {
    #[new]
    fn new(moves: &Bound<PyAny>) -> PyResult<Turn> {
        let read = |text: &str| {
            let words = text.split([',', ' ']).filter(|word| !word.is_empty());
            Ok(Turn(words.map(|word| Ok(Move::new(word)?.0)).collect::<PyResult<Vec<_>>>()?.join(",")))
        };
        with_text(moves, read)
    }

    /// The turn in coordinates, as `str` gives it.
    fn uci(&self) -> &str {
        &self.0
    }

    fn __len__(&self) -> usize {
        self.words().count()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.moves(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.moves(py)?.try_iter()
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("Turn('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str,)) {
        (py.get_type::<Turn>(), (&self.0,))
    }
}

/// Calls `read` with the text of a move, a turn, a string, a move of python-chess, or several of those.
pub fn with_text<T>(moves: &Bound<PyAny>, read: impl FnOnce(&str) -> PyResult<T>) -> PyResult<T> {
    if let Ok(text) = moves.cast::<PyString>() {
        read(text.to_str()?)
    } else if let Ok(mv) = moves.cast_exact::<Move>() {
        read(&mv.get().0)
    } else if let (Ok(items), false) = (moves.try_iter(), moves.hasattr("uci")?) {
        read(&items.map(|item| text_of(&item?)).collect::<PyResult<Vec<_>>>()?.join(" "))
    } else {
        read(&text_of(moves)?)
    }
}

fn text_of(item: &Bound<PyAny>) -> PyResult<PyBackedStr> {
    if item.is_instance_of::<PyString>() {
        item.extract()
    } else if item.hasattr("uci")? {
        item.call_method0("uci")?.extract()
    } else {
        Err(PyTypeError::new_err(format!("expected a move, a turn or text, not {}", item.get_type().name()?)))
    }
}
