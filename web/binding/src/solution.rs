//! The solution of Progressive Giveaway: looking positions up in its book, and checking its proofs.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};
use slavina::proofs::{BookTurn, Bounds, Browser, CheckOptions, GameValue, Store, Verified};
use slavina::{Color, Fault, Options, Turn, Verdict};

use crate::game::{Spec, coordinates};
use crate::value::value;
use crate::{Answer, post_progress};

/// Of the defences in a position, the page gets so many of the toughest.
const MOST_DEFENCES: usize = 300;

thread_local! {
    static PROOFS: RefCell<Vec<Store>> = const { RefCell::new(Vec::new()) };
}

fn proven(side: Color, bounds: Bounds, within: Option<u32>) -> Value {
    let verdict = match (bounds.value(), within) {
        (Some(GameValue::Win), Some(within)) => Verdict::Win(within),
        (Some(GameValue::Loss), Some(within)) => Verdict::Loss(within),
        (Some(GameValue::Draw), _) => Verdict::Draw,
        _ => Verdict::Unknown,
    };
    value(side, verdict, None)
}

pub fn look_up(spec: Spec) -> Answer<Value> {
    let game = spec.game()?;
    let mut page = Browser::new(&Options::default())?.page(&game)?;
    page.lost.sort_by_key(|lost| Reverse(lost.within));
    let moves = |turn: &Turn| coordinates(turn.iter().copied());
    let describe = |lost: &BookTurn| {
        Ok(json!({ "turn": moves(&lost.turn), "name": game.algebraic(&lost.turn)?, "within": lost.within }))
    };
    Ok(json!({
        "value": proven(game.side(), page.bounds, page.within),
        "best": page.best.as_ref().map(moves),
        "lost": page.lost.iter().take(MOST_DEFENCES).map(describe).collect::<Answer<Vec<_>>>()?,
        "lostCount": page.lost.len(),
    }))
}

pub fn toughest(spec: Spec) -> Answer<Option<Vec<String>>> {
    let turn = Browser::new(&Options::default())?.toughest(&spec.game()?)?;
    Ok(turn.map(|turn| coordinates(turn.iter().copied())))
}

pub fn main_line(spec: Spec) -> Answer<Vec<Vec<String>>> {
    let turns = Browser::new(&Options::default())?.main_line(&spec.game()?)?;
    Ok(turns.iter().map(|turn| coordinates(turn.iter().copied())).collect())
}

pub fn add_proofs(name: &str, bytes: Vec<u8>) {
    PROOFS.with_borrow_mut(|proofs| proofs.push(Store::from_bytes(name, bytes)));
}

/// Checks the proofs that have been supplied, and says what they show of a game.
pub fn check(spec: Spec) -> Answer<Value> {
    let game = spec.game()?;
    let store = Store::union(&PROOFS.take());
    let total = store.proof_count();
    let checked = AtomicUsize::new(0);
    let on_checked = |_: Result<Verified, &Fault>| {
        post_progress(&json!({ "checked": checked.fetch_add(1, Relaxed) + 1, "total": total }));
    };
    let mut options = CheckOptions::default();
    options.on_checked = Some(&on_checked);
    let verification = store.verify(&game, &options)?;
    let valid = verification.findings.iter().filter_map(|finding| finding.checked.as_ref().ok());
    let faults = verification.faults().map(|(path, fault)| format!("{}: {fault}", path.display()));
    Ok(json!({
        "value": proven(game.side(), verification.bounds, verification.within),
        "proofs": total,
        "positions": valid.map(|proof| proof.positions).sum::<usize>(),
        "faults": faults.collect::<Vec<_>>(),
    }))
}
