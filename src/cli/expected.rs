//! What a line of EPD expects of the best turn: `bm` and `am`.

use crate::board::Move;
use crate::notation::Epd;
use crate::rules::{Game, Position, Turn};

/// Each turn may be only a beginning.
pub struct Expected {
    best: Vec<Turn>,
    avoid: Vec<Turn>,
}

impl Expected {
    /// Nothing if the line has neither opcode.
    pub fn read(epd: &Epd, game: &Game) -> Result<Option<Expected>, String> {
        let read = |opcode| match epd.operands(opcode) {
            Some(text) => turns(text, game).map_err(|error| format!("{opcode} {text}: {error}")),
            None => Ok(Vec::new()),
        };
        let (best, avoid) = (read("bm")?, read("am")?);
        Ok((!best.is_empty() || !avoid.is_empty()).then_some(Expected { best, avoid }))
    }

    pub fn is_met_by(&self, game: &Game, turn: Option<&Turn>) -> bool {
        let is_among =
            |wanted: &[Turn]| wanted.iter().any(|it| turn.is_some_and(|turn| can_begin_with(game, turn, it)));
        turn.is_some() && (self.best.is_empty() || is_among(&self.best)) && !is_among(&self.avoid)
    }
}

/// Words are different turns, and commas join the moves of one. Without a comma, words that can follow each other in
/// the series are one turn.
fn turns(text: &str, game: &Game) -> Result<Vec<Turn>, String> {
    let read = |moves: &str| game.read_turn(moves).map_err(|error| error.to_string());
    let words: Vec<&str> = text.split([' ', '\t', '"']).filter(|word| !word.is_empty()).collect();
    if !game.variant().is_progressive() {
        return words.iter().flat_map(|word| word.split(',')).filter(|word| !word.is_empty()).map(read).collect();
    }
    let apart = words.join(" ").replace(", ", ",").split_whitespace().map(read).collect::<Result<Vec<_>, _>>();
    match read(&words.join(",")) {
        _ if text.contains(',') || words.is_empty() => apart,
        Ok(series) => Ok(vec![series]),
        Err(error) => apart.map_err(|_| error),
    }
}

/// Whether a turn begins so, in this order of its moves or in another that ends alike.
fn can_begin_with(game: &Game, turn: &Turn, beginning: &Turn) -> bool {
    let (rules, start) = (game.rules(), game.position());
    let reached = rules.play_all(start, beginning);
    let mut rest: Vec<Move> = turn.to_vec();
    for mv in beginning.iter() {
        if let Some(index) = rest.iter().position(|other| other == mv) {
            rest.remove(index);
        }
    }
    let play = |position: Position, &mv| {
        let is_legal = rules.legal_moves(&position).contains(&mv) && position.side() == start.side();
        is_legal.then(|| rules.play(&position, mv))
    };
    turn.get(..beginning.len()).is_some_and(|head| rules.play_all(start, head) == reached)
        || rest.iter().try_fold(reached, play) == Some(rules.play_all(start, turn))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_series_meets_its_beginning_and_its_other_orders() {
        let mut game = Variant::italian().new_game();
        game.play("e4 e5 Nc6").unwrap();
        let mate = game.read_turn("Bc4,Qh5,Qxf7").unwrap();
        for (operations, passes) in [
            ("bm Bc4 Qh5 Qxf7#", true),
            ("bm Qf3 Bc4 Qxf7#", true),
            ("bm Qh5", true),
            ("bm Bc4 Nf3", false),
            ("bm Bb5 Bd3", false),
            ("bm Nf3,d4 Bc4, Qh5", true),
            ("am Qh5", false),
            ("bm Bc4; am Bc4,d3", true),
        ] {
            let expected = Expected::read(&Epd::read(&format!("MEN w - - {operations};")).unwrap(), &game);
            assert_eq!(expected.unwrap().unwrap().is_met_by(&game, Some(&mate)), passes, "{operations}");
        }
    }
}
