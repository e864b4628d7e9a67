//! A game in any variant.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};
use slavina::{Color, Layout, Options, Square};

use crate::arguments::{self, bad_value, side_name, whole_number};
use crate::errors::{InvalidFenError, illegal_move};
use crate::moves::{Move, Turn, with_text};
use crate::turns::{self, TurnIterator};
use crate::{values, worker};

/// A game: its rules, the position that it began in, and the moves made since.
///
/// `variant` is one of `slavina.VARIANTS`. Without a `fen` the game is at its start. `areas` is a layout of Guschess.
#[pyclass(module = "slavina", from_py_object)]
#[derive(Clone)]
pub struct Game(pub slavina::Game);

/// The arguments of `Game` that give a game's start.
type Start = (&'static str, String, Option<String>);

impl Game {
    /// The next moves of the series under way that a caller means.
    pub fn read_turn(&self, moves: &Bound<PyAny>) -> PyResult<slavina::Turn> {
        let turn = joined(&self.turns_ahead(moves)?);
        // This refuses moves that run on into the next turn.
        self.0.algebraic(&turn).map_err(illegal_move)?;
        Ok(turn)
    }

    /// The turns that a caller means. Inside a series, the first is the rest of it.
    fn turns_ahead(&self, moves: &Bound<PyAny>) -> PyResult<Vec<slavina::Turn>> {
        let mut ahead = self.0.clone();
        with_text(moves, |text| ahead.play_score(text, None).map_err(illegal_move))?;
        let mut sided = Vec::new();
        while ahead.moves().len() > self.0.moves().len() {
            sided.extend(ahead.undo_move().map(|mv| (ahead.side(), mv)));
        }
        sided.reverse();
        let turn = |run: &[(Color, slavina::Move)]| Vec::from_iter(run.iter().map(|&(_, mv)| mv))[..].into();
        Ok(sided.chunk_by(|one, next| one.0 == next.0).map(turn).collect())
    }

    fn start(&self) -> Start {
        (self.variant(), self.0.at_start().fen(), self.areas())
    }

    fn moves_text(&self) -> String {
        self.0.turns().iter().map(slavina::Turn::to_string).collect::<Vec<_>>().join(" ")
    }

    fn letter_on(&self, square: Square) -> Option<char> {
        let (side, piece) = self.0.man_on(square)?;
        Some(if side == Color::White { char::from(piece).to_ascii_uppercase() } else { piece.into() })
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "progressive-giveaway", fen = None, areas = None))]
    pub fn new(variant: &str, fen: Option<&str>, areas: Option<&str>) -> PyResult<Game> {
        let variant = arguments::variant(variant)?;
        let game = fen.map_or_else(|| Ok(variant.new_game()), |fen| variant.game_from_fen(fen));
        let game = game.map_err(|error| InvalidFenError::new_err(error.to_string()))?;
        let Some(areas) = areas else { return Ok(Game(game)) };
        if game.areas().is_none() {
            return Err(bad_value("areas", format!("{} has no areas; only guschess has", variant.name())));
        }
        Ok(Game(game.restarted_on(&areas.parse().map_err(|error| bad_value("areas", error))?)))
    }

    /// The name of the variant.
    #[getter]
    fn variant(&self) -> &'static str {
        self.0.variant().name()
    }

    /// The layout, if this is a game of Guschess.
    #[getter]
    fn areas(&self) -> Option<String> {
        self.0.areas().map(Layout::to_string)
    }

    /// The side to move: `"white"` or `"black"`.
    #[getter]
    fn side(&self) -> &'static str {
        side_name(self.0.side())
    }

    /// The number of the series that is due, or in a game of one move a turn that of the pair of moves.
    #[getter]
    fn turn_number(&self) -> u16 {
        self.0.turn_number()
    }

    /// The moves that are still due in this turn.
    #[getter]
    fn moves_left(&self) -> u16 {
        self.0.moves_left()
    }

    /// The single moves that can be made now.
    fn legal_moves(&self, py: Python) -> PyResult<Vec<Py<Move>>> {
        Move::objects(py, self.0.legal_moves())
    }

    /// The different ways to finish the turn, found only as they are asked for.
    ///
    /// Move orders that reach the same position are one turn. In progressive chess, `safe` keeps only the turns that
    /// are proven to allow no mate in the next series.
    #[pyo3(signature = (*, safe = false))]
    fn legal_turns(&self, safe: bool) -> PyResult<TurnIterator> {
        TurnIterator::new(&self.0, safe)
    }

    /// The number of the turns that `legal_turns` gives.
    #[pyo3(signature = (*, safe = false))]
    fn count_turns(game: &Bound<Game>, safe: bool) -> PyResult<u64> {
        let own = game.try_borrow()?.0.clone();
        turns::count(game.py(), own, safe)
    }

    /// Counts the move sequences over so many whole turns.
    fn perft(game: &Bound<Game>, turns: f64) -> PyResult<u128> {
        let turns = whole_number("turns", turns, 0..=u32::MAX)?;
        let own = game.try_borrow()?.0.clone();
        worker::run(game.py(), move |stop| {
            let counted = own.perft_with(turns, false, Options::default().memory(), |_| !stop.is_requested());
            Ok(counted.map_err(|error| bad_value("turns", error))?.sequences)
        })
    }

    /// Plays a move, a turn, a list of those, or text such as `"e4"`, `"c7c5,c5c4"` or `"1. b3 2. c5 c4"`.
    ///
    /// If any move cannot be played, it raises `IllegalMoveError`, and none is.
    fn play(game: &Bound<Game>, moves: &Bound<PyAny>) -> PyResult<()> {
        with_text(moves, |text| game.try_borrow_mut()?.0.play_score(text, None).map_err(illegal_move))
    }

    /// Whether `play` would take these moves.
    fn is_legal(&self, moves: &Bound<PyAny>) -> PyResult<bool> {
        with_text(moves, |text| Ok(self.0.clone().play_score(text, None).is_ok()))
    }

    /// A copy of the game in which these moves have been played.
    fn after(&self, moves: &Bound<PyAny>) -> PyResult<Game> {
        let mut game = self.clone();
        with_text(moves, |text| game.0.play_score(text, None).map_err(illegal_move))?;
        Ok(game)
    }

    /// Reads the next moves of the turn under way, in any form that `play` takes, without playing them.
    fn parse(&self, moves: &Bound<PyAny>) -> PyResult<Turn> {
        Ok(Turn::from(&self.read_turn(moves)?))
    }

    /// The next move or turn as players write it: `"Nf3"`, `"bxc4 Bb2 Bxg7"`. Several turns get their numbers.
    fn algebraic(&self, moves: &Bound<PyAny>) -> PyResult<String> {
        match &self.turns_ahead(moves)?[..] {
            [turn] => self.0.algebraic(turn),
            turns => self.0.algebraic_line(turns),
        }
        .map_err(illegal_move)
    }

    /// Takes back the last move, and returns it. Raises `IndexError` if there is none.
    fn undo(&mut self, py: Python) -> PyResult<Py<Move>> {
        Move::object(py, self.0.undo_move().ok_or_else(nothing_to_undo)?)
    }

    /// Takes back the series under way, or else the last turn, and returns it. Raises `IndexError` if there is none.
    fn undo_turn(&mut self) -> PyResult<Turn> {
        let turn = self.0.turns().pop().ok_or_else(nothing_to_undo)?;
        self.0.undo_turn();
        Ok(Turn::from(&turn))
    }

    /// The moves made since the start.
    fn moves(&self, py: Python) -> PyResult<Vec<Py<Move>>> {
        Move::objects(py, self.0.moves())
    }

    /// The turns made since the start. The last may be a series that is still under way.
    fn turns(&self) -> Vec<Turn> {
        Turn::list(&self.0.turns())
    }

    /// The moves made so far in the series under way.
    fn series_moves(&self) -> Turn {
        Turn::from(&self.0.series_moves())
    }

    /// The position as a FEN. Inside a series it is that of the series' start: add `series_moves` for the rest.
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The letter of the man on a square such as `"e4"`, as a FEN has it, or `None`.
    fn piece_at(&self, square: &str) -> PyResult<Option<char>> {
        let read = square.parse().map_err(|_| bad_value("square", format!("{square:?} is not a square such as e4")));
        Ok(self.letter_on(read?))
    }

    /// The letter of each man, by the name of its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let men = Square::ALL.into_iter().filter_map(|square| Some((square.to_string(), self.letter_on(square)?)));
        men.into_py_dict(py)
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.is_check()
    }

    /// Whether the game has ended. After a draw by repetition, fifty moves or lack of men, moves are still accepted.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"` if the game has ended, and else `None`.
    fn result(&self) -> Option<&'static str> {
        self.0.outcome().map(slavina::Outcome::score)
    }

    /// How the game has ended, or `None`.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.outcome().map(|outcome| values::outcome(py, outcome)).transpose()
    }

    /// A copy of the game, with its moves.
    fn copy(&self) -> Game {
        self.clone()
    }

    /// A copy of the game before its first move.
    fn root(&self) -> Game {
        Game(self.0.at_start())
    }

    /// The board as an SVG picture, with a numbered arrow for each move of `arrows`, and the side `view` at the bottom.
    ///
    /// The arrows are next moves, in any form that `play` takes. Without any, they show the last turn.
    #[pyo3(signature = (arrows = None, *, view = "white"))]
    fn svg(&self, arrows: Option<&Bound<PyAny>>, view: &str) -> PyResult<String> {
        let last = || Ok(self.0.turns().pop().unwrap_or_default());
        let arrows = arrows.map_or_else(last, |moves| self.turns_ahead(moves).map(|turns| joined(&turns)))?;
        Ok(self.0.svg(&arrows, arguments::side(view)?))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, "white")
    }

    fn __str__(&self) -> String {
        self.0.diagram()
    }

    fn __repr__(&self) -> String {
        let areas = self.areas().map_or(String::new(), |areas| format!(", areas='{areas}'"));
        let made = self.0.series_moves();
        let after = if made.is_empty() { String::new() } else { format!(".after('{made}')") };
        format!("Game('{}', '{}'{areas}){after}", self.variant(), self.fen())
    }

    /// Games are equal if their rules and their positions are, whatever moves have led there.
    fn __eq__(&self, other: PyRef<Game>) -> bool {
        self.0.has_same_position(&other.0)
    }

    fn __copy__(&self) -> Game {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Start, String) {
        (py.get_type::<Game>(), self.start(), self.moves_text())
    }

    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        self.0.play(moves).map_err(illegal_move)
    }
}

fn joined(turns: &[slavina::Turn]) -> slavina::Turn {
    Vec::from_iter(turns.iter().flat_map(|turn| turn.iter().copied()))[..].into()
}

fn nothing_to_undo() -> PyErr {
    PyIndexError::new_err("there is no move to take back")
}
