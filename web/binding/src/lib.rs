//! Slavina for the site: the library's calls, with JSON in and out. `web/js/engine/calls.d.ts` has their types.

mod game;
mod record;
mod search;
mod solution;
mod value;

use serde::Serialize;
use serde::de::DeserializeOwned;
use slavina::DataFile;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The page only shows an error, so none needs a type of its own.
type Answer<T> = Result<T, Box<dyn std::error::Error>>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
}

/// Answers the request of this name.
#[wasm_bindgen]
pub fn call(name: &str, request: &str) -> Result<String, JsError> {
    let answer = match name {
        "catalogue" => answer(request, game::catalogue),
        "view" => answer(request, game::view),
        "steps" => answer(request, game::steps_of_text),
        "canWin" => answer(request, game::can_win),
        "read" => answer(request, record::read),
        "pgn" => answer(request, record::pgn),
        "prose" => answer(request, record::prose),
        "fairStart" => answer(request, search::fair_start),
        "search" => answer(request, search::search),
        "threat" => answer(request, search::threat),
        "mate" => answer(request, search::mate),
        "review" => answer(request, search::review),
        "bench" => answer(request, search::bench),
        "lookUp" => answer(request, solution::look_up),
        "toughest" => answer(request, solution::toughest),
        "mainLine" => answer(request, solution::main_line),
        "check" => answer(request, solution::check),
        _ => Err(format!("there is no call {name:?}").into()),
    };
    answer.map_err(|error| JsError::new(&error.to_string()))
}

/// Takes a file of `data/` by its path there, or else a proof that is to be checked.
#[wasm_bindgen]
pub fn supply(path: &str, bytes: Vec<u8>) {
    match DataFile::ALL.iter().find(|file| file.path() == path) {
        Some(file) => file.supply(bytes),
        None => solution::add_proofs(path, bytes),
    }
}

fn answer<Q: DeserializeOwned, A: Serialize>(request: &str, call: fn(Q) -> Answer<A>) -> Answer<String> {
    Ok(serde_json::to_string(&call(serde_json::from_str(request)?)?)?)
}

/// Tells the page how far a call in a worker has come.
fn post_progress(progress: &serde_json::Value) {
    post_message(&progress.to_string());
}
