//! Games as files that XBoard can load, even as it starts.
//!
//! At that moment it has not yet heard what the engine's own variants are, so such a file names the parent instead.

use super::features::PAWN;
use super::plies::Plies;
use crate::board::Color;
use crate::record::pgn::{self, Note, WrittenMove};
use crate::record::{EXACT_FEN_TAG, EXACT_VARIANT_TAG, Record, layout_event};

impl Record {
    /// The game as PGN that XBoard loads, with passes between the moves of a series.
    pub fn pgn_for_xboard(&self) -> String {
        self.pgn_for_xboard_to_move(self.game.side())
    }

    /// The same with this side on move at the end, by one more pass if need be. XBoard lets an engine take only the side
    /// that is on move.
    pub fn pgn_for_xboard_to_move(&self, side: Color) -> String {
        pgn_with_passes(self, side)
    }
}

/// The game in PGN with passes. It ends with the side `shown` on move, by a pass if need be.
fn pgn_with_passes(record: &Record, shown: Color) -> String {
    let game = &record.game;
    let variant = record.game.variant();
    let start = game.at_start();
    let position = *start.position();
    let fen = start.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let passed = if variant.is_progressive() { "-" } else { fields[3] };

    let mut plies = Plies::new(start, 1);
    let first_ply = plies.number();
    // XBoard would leave the victim of a FEN's en passant square on the board. After passes the capture has two legs.
    let first_pass = (passed != "-").then(|| plies.write_pass());
    let mut moves: Vec<Vec<String>> = game.moves().map(|mv| plies.write(mv)).collect();
    let last_pass = (plies.shown_side() != shown).then(|| plies.write_pass());
    moves.resize(moves.len().max(1), Vec::new());
    moves[0].splice(..0, first_pass);
    moves.last_mut().into_iter().for_each(|last| last.extend(last_pass.clone()));
    let needs_pawn =
        variant.is_progressive() || moves.iter().flatten().any(|ply| ply.contains('x') && ply.contains('-'));
    let mut ply = first_ply;
    let number = |mut words: Vec<String>| {
        let resumption = if ply.is_multiple_of(2) { String::new() } else { format!("{}... ", ply / 2 + 1) };
        for word in &mut words {
            if ply.is_multiple_of(2) {
                *word = format!("{}. {word}", ply / 2 + 1);
            }
            ply += 1;
        }
        WrittenMove { resumption, words }
    };

    let mut tags = record.common_tags();
    if let (Some(layout), None) = (game.areas(), record.tag("Event")) {
        tags[0] = ("Event", layout_event(layout));
    }
    tags.extend([("Variant", variant.xboard_parent().into()), (EXACT_VARIANT_TAG, variant.name().into())]);
    tags.extend(needs_pawn.then(|| ("VariantMen", format!("P:{PAWN}"))));
    tags.push(("FEN", format!("{} {passed} {} 1", fields[..3].join(" "), position.quiet_series())));
    tags.extend([("SetUp", "1".into()), (EXACT_FEN_TAG, fen.clone())]);
    // A variation has no passes, so XBoard could not play it.
    let as_comment = |(after, note): &(usize, Note)| match note {
        Note::Variation(text) if variant.is_progressive() => (*after, Note::Comment(text.clone())),
        _ => (*after, note.clone()),
    };
    pgn::lay_out(
        &tags,
        moves.into_iter().map(number),
        &record.notes.iter().map(as_comment).collect::<Vec<_>>(),
        record.score(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    #[test]
    fn a_record_of_guschess_has_its_layout_and_the_passes_before_a_false_en_passant() {
        let guschess = Variant::named("guschess").unwrap();
        let layout = "a2-b3 a6-b7".parse().unwrap();
        let mut game = guschess.game_from_fen("4k3/p7/1P6/8/8/8/8/4K2R b K - 3 9").unwrap().restarted_on(&layout);
        game.play("a5 b6a6").unwrap();
        let text = pgn_with_passes(&Record::new(game), Color::Black);
        assert!(text.starts_with("[Event \"Guschess, areas a2-b3 a6-b7\"]\n"), "{text}");
        assert!(text.contains("4K2R b K - 3 1\"]\n[SetUp \"1\"]\n"), "{text}");
        assert!(text.ends_with("\n\n1... a5 2. -- -- 3. b6a6 *\n\n"), "{text}");
    }
}
