//! An outside checker of exported strategies, which has only the library's rules.

use std::collections::{HashMap, HashSet};

use slavina::{Color, Game, Variant};

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Variant::named("progressive-giveaway").unwrap().game_from_fen(fen).unwrap();
    game.play(moves).unwrap();
    game
}

pub fn lines_of(export: &str) -> HashMap<&str, &str> {
    export.lines().map(|line| line.split_once(" ; ").unwrap()).collect()
}

/// Plays the lines of a side against every move of the other, and notes those that it uses.
pub fn referee(game: &mut Game, side: Color, may_draw: bool, lines: &HashMap<&str, &str>, used: &mut HashSet<String>) {
    if let Some(outcome) = game.outcome() {
        return assert!(outcome.winner().map_or(may_draw, |winner| winner == side), "{game:?}");
    }
    if game.side() != side {
        for mv in game.legal_moves() {
            game.play(&mv.to_string()).unwrap();
            referee(game, side, may_draw, lines, used);
            game.undo_move();
        }
    } else if used.insert(game.fen()) {
        let turn = lines[&*game.fen()];
        assert!(turn.starts_with(&game.series_moves().to_string()));
        let mut next = self::game(&game.fen(), turn);
        assert!(next.side() != side || next.outcome().is_some(), "{turn} is not whole");
        referee(&mut next, side, may_draw, lines, used);
    }
}
