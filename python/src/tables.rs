//! Endgame tables.

use std::path::PathBuf;

use pyo3::prelude::*;
use slavina::Options;
use slavina::tables::{BuildOptions, BuildProgress, EndgameTables, Material};

use crate::arguments::{bad_value, whole_number};
use crate::errors::of_table;
use crate::game::Game;
use crate::{values, worker};

/// The endgame tables in a folder. They are of one variant and layout. `Engine(tables=folder)` searches with them.
#[pyclass(module = "slavina", frozen)]
pub struct Tables(EndgameTables);

#[pymethods]
impl Tables {
    #[new]
    fn new(py: Python, folder: PathBuf) -> PyResult<Tables> {
        worker::run(py, move |_| EndgameTables::open(&folder).map(Tables).map_err(of_table))
    }

    /// Makes the tables that the folder lacks, and opens it.
    ///
    /// `endings` is the most men, kings included, or a list such as `["KRvK"]`, to which the endings that they can turn
    /// into are added. `progress` is called with the name of each table that is ready.
    #[staticmethod]
    #[pyo3(
        signature = (folder, variant, endings, *, areas = None, threads = 1.0, progress = None),
        text_signature = "(folder, variant, endings, *, areas=None, threads=1, progress=None)"
    )]
    fn build(
        folder: PathBuf,
        variant: &str,
        endings: &Bound<PyAny>,
        areas: Option<&str>,
        threads: f64,
        progress: Option<&Bound<PyAny>>,
    ) -> PyResult<Tables> {
        let py = endings.py();
        let Game(game) = Game::new(variant, None, areas)?;
        let endings = if let Ok(men) = endings.extract() {
            let men = whole_number("endings", men, 2..=Material::MOST_MEN as u32)?;
            EndgameTables::endings(&game, men as usize).map_err(of_table)?
        } else {
            let read = |name: &String| name.parse().map_err(|error| bad_value(&format!("ending {name:?}"), error));
            endings.extract::<Vec<String>>()?.iter().map(read).collect::<PyResult<_>>()?
        };
        let mut options = BuildOptions::default();
        options.threads = whole_number("threads", threads, Options::THREADS)?;
        let work = move |stop, send: &(dyn Fn(String) + Sync)| {
            options.stop = stop;
            let on_table = |table: BuildProgress| send(table.summary.material.to_string());
            let built = EndgameTables::build(&folder, &game, &endings, &options, on_table);
            built.and_then(|()| EndgameTables::open(&folder)).map(Tables).map_err(of_table)
        };
        worker::run_with_news(py, work, |name| progress.map_or(Ok(()), |progress| progress.call1((name,)).map(drop)))
    }

    /// The names of the endings, the smallest first.
    fn endings(&self) -> Vec<String> {
        self.0.summaries().iter().map(|summary| summary.material.to_string()).collect()
    }

    /// The value of a game for the side to move, under the fifty-move rule, or `None` if the tables do not have it.
    fn probe<'py>(&self, py: Python<'py>, game: PyRef<Game>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.fit(&game.0).map_err(of_table)?;
        self.0.verdict(&game.0).map(|verdict| values::verdict(py, verdict)).transpose()
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}
