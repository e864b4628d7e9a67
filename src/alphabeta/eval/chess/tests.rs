//! The facts and the questions, on boards where the answers are plain to see.

use super::*;
use crate::alphabeta::nnue::Facts;
use crate::board::Square;
use crate::notation::read_fen;
use crate::rules::{Alternating, Chess};

fn board(men: &str) -> Board {
    *read_fen(&Alternating(Chess::ORTHODOX), &format!("{men} w - - 0 1")).unwrap().board()
}

/// The places of White's facts that are true.
fn true_facts(facts: fn(Camp, Doors) -> Facts, layout: &str, men: &str) -> Vec<usize> {
    let board = board(men);
    let attacks = Attacks::of_both(&board, Color::White);
    let facts = facts(Camp::new(&board, Color::White, &attacks), Doors::of(&layout.parse().unwrap()));
    facts.plane().iter().map(|place| place as usize).collect()
}

#[test]
fn a_threat_is_the_same_fact_on_every_square() {
    // A pawn attacks a rook, and a square beside the king.
    let by_a_pawn = [8 * 3 + 7, 8 * 7 + 7];
    assert_eq!(true_facts(tactics::threats, "none", "8/8/8/1k6/1r6/P7/8/7K"), by_a_pawn);
    assert_eq!(true_facts(tactics::threats, "none", "8/5k2/5r2/6P1/8/8/8/K7"), by_a_pawn);
}

#[test]
fn checks_count_with_the_steps_and_pins_by_their_man() {
    let facts = |layout, men| true_facts(tactics::attack_on_the_king, layout, men);
    let flights = [13, 14, 15];
    assert_eq!(facts("none", "7k/8/8/8/8/8/1K6/2B5"), flights);
    assert_eq!(facts("c1-c2 c7-c8", "8/7k/8/8/8/8/1K6/2B5"), [3, 4, 13, 14, 15]);
    assert_eq!(facts("none", "7k/8/5n2/8/8/8/1B6/1K6"), [3, 4, 13, 14, 15, 17]);
}

#[test]
fn a_king_outside_the_square_cannot_stop_a_pawn() {
    let is_too_far = |men| true_facts(pawns::facts, "none", men).contains(&25);
    assert!(is_too_far("8/4k3/8/P7/8/8/8/7K") && !is_too_far("8/3k4/8/P7/8/8/8/7K"));
    assert!(!is_too_far("8/1p2k3/8/P7/8/8/8/7K"));
}

#[test]
fn a_fork_is_a_check_and_a_threat() {
    let questions = ChessInputs::new(&Layout::EMPTY).move_questions(&board("r3k3/8/8/1N6/8/8/8/4K3"), Color::White);
    let answers = |square| questions[Knight as usize].to.map(|squares| squares.has(square));
    assert_eq!(answers(Square::C7), [false, false, false, true, true]);
    assert_eq!(answers(Square::A7), [false, true, false, false, false]);
}
