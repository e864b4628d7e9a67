//! Uses the library where there are no files and no threads. `scripts/test-wasm.sh` builds this and runs it in Node.

use std::error::Error;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use slavina::progressive_chess::MateFinder;
use slavina::progressive_giveaway::{Browser, GameValue, Solver, verify};
use slavina::{Engine, Limits, Options, Record, Stop, Variant, Verdict};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    fn say(line: &str);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| say(&panic.to_string())));
    let mut options = Options::default();
    options.hash = 16;
    options.threads = 4;
    Variant::all().iter().for_each(|variant| search(variant, &options).unwrap());
    prove(&options).unwrap();
    find_mate(&options).unwrap();
    say("The library has searched, proven and checked as WebAssembly.");
}

/// A search ends by the clock and by a signal, and its game can be written and read.
fn search(variant: &'static Variant, options: &Options) -> Result<(), Box<dyn Error>> {
    let mut options = options.clone();
    options.own_book = false;
    let mut engine = Engine::new(variant, options)?;
    let mut game = variant.new_game();

    let mut by_time = Limits::default();
    by_time.movetime = Some(Duration::from_millis(50));
    let mut by_signal = Limits::default();
    let asked = AtomicU32::new(0);
    by_signal.stop = Stop::when(move || asked.fetch_add(1, Ordering::Relaxed) > 5);
    for limits in [by_time, by_signal] {
        let report = engine.analyse(&game, &limits);
        game.play_turn(report.best().ok_or("there is no turn")?)?;
    }
    let pgn = Record::new(game.clone()).pgn();
    let record = Record::read(pgn.as_bytes(), None).next().ok_or("there is no game")??;
    assert_eq!(record.game.fen(), game.fen());
    Ok(())
}

/// The book knows the game's value, and the checker accepts a new proof.
fn prove(options: &Options) -> Result<(), Box<dyn Error>> {
    let mut game = Variant::read("progressive-giveaway")?.new_game();
    assert_eq!(Browser::new(options)?.page(&game)?.lost.len(), 19);
    game.play("e4")?;
    let mut solver = Solver::new(options.clone())?;
    assert!(matches!(solver.solve(&game, &Limits::default())?.verdict, Verdict::Win(_)));
    assert_eq!(
        verify(&solver.proof(&game, solver.bounds())?.ok_or("there is no proof")?)?.bounds.value(),
        Some(GameValue::Win)
    );
    Ok(())
}

fn find_mate(options: &Options) -> Result<(), Box<dyn Error>> {
    let mut game = Variant::read("italian")?.new_game();
    game.play("e4 e5 Nc6")?;
    assert!(!MateFinder::new(options.clone())?.find(&game, &Limits::default()).ok_or("no such game")?.turns.is_empty());
    Ok(())
}
