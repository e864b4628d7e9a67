//! A fixed search, whose count of nodes changes only when the search or its weights do.

use super::Engine;
use crate::rules::Game;
use crate::search::{EngineError, Limits, Options, Report};
use crate::variant::Variant;

impl Engine {
    /// Searches a variant's built-in positions one by one, each on one thread with empty tables and without the book.
    ///
    /// The nodes are the same on every 64-bit machine, so the times compare machines and builds.
    ///
    /// ```
    /// use slavina::{Engine, Variant};
    ///
    /// let (game, report) = Engine::bench(Variant::named("chess").unwrap()).next().unwrap()?;
    /// println!("{}: {} nodes in {:?}", game.fen(), report.nodes, report.time);
    /// assert!(report.best().is_some());
    /// # Ok::<(), slavina::EngineError>(())
    /// ```
    pub fn bench(variant: &'static Variant) -> impl Iterator<Item = Result<(Game, Report), EngineError>> {
        let (fens, nodes) = variant.bench();
        fens.map(move |fen| {
            let game = variant.game_from_fen(fen).expect("a test reads every position of the bench");
            let mut engine = Engine::new(variant, Options { own_book: false, ..Options::default() })?;
            let report = engine.analyse(&game, &Limits { nodes: Some(nodes), ..Limits::default() });
            Ok((game, report))
        })
    }
}
