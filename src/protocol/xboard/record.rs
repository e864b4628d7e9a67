//! Games as files that XBoard can load when it starts.
//!
//! At that moment it has not yet heard what the engine's own variants are, so such a file names the parent instead.

use std::borrow::Cow;

use super::features::PAWN;
use super::plies::{Plies, has_two_legs};
use crate::board::{Color, Layout, LayoutError};
use crate::rules::Game;
use crate::variant::Variant;

const EVENT_BEFORE_LAYOUT: &str = "Guschess, areas ";

/// The `Event` tag of a game of Guschess. XBoard writes no other tag that could hold the layout.
pub fn event(layout: &Layout) -> String {
    format!("{EVENT_BEFORE_LAYOUT}{layout}")
}

/// The game in PGN with passes. It ends with the side `shown` on move, by a pass if need be.
pub fn record(variant: &Variant, game: &Game, shown: Color) -> String {
    let start = game.at_start();
    let (position, fen) = (*start.position(), start.fen());
    let fields: Vec<&str> = fen.split(' ').collect();
    let passed = if variant.is_progressive() { "-" } else { fields[3] };

    let mut plies = Plies::new(start, 1);
    let mut written = Vec::new();
    // XBoard would leave the victim of a FEN's en passant square on the board. After passes the capture has two legs.
    if passed != "-" {
        written.push(plies.write_pass());
    }
    written.extend(game.moves().flat_map(|mv| plies.write(mv)));
    if plies.shown_side() != shown {
        written.push(plies.write_pass());
    }

    let needs_pawn = variant.is_progressive() || written.iter().any(|ply| has_two_legs(ply));
    let mut tags = vec![("Variant", variant.xboard_parent().to_owned())];
    tags.extend(game.areas().map(|layout| ("Event", event(layout))));
    tags.extend(needs_pawn.then(|| ("VariantMen", format!("P:{PAWN}"))));
    tags.push(("FEN", format!("{} {passed} {} 1", fields[..3].join(" "), position.quiet_series())));
    tags.push(("SetUp", "1".into()));
    let tags: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("{tags}\n{}\n*\n", written.join("\n"))
}

/// Games that XBoard has saved. They may be in any encoding that extends ASCII.
pub struct Saved(Vec<u8>);

impl From<Vec<u8>> for Saved {
    fn from(bytes: Vec<u8>) -> Saved {
        Saved(bytes)
    }
}

impl Saved {
    /// The variant of the first game, if it is one of the engine's.
    pub fn variant(&self) -> Option<&'static Variant> {
        let Some(name) = self.tag("Variant") else { return Some(Variant::chess()) };
        let mut children = Variant::all().iter().filter(|variant| variant.xboard_parent() == name);
        // A progressive game always tells XBoard how its pawns move.
        let progressive = children.clone().find(|variant| variant.is_progressive() && self.tag("VariantMen").is_some());
        progressive.or(Variant::named(&name)).or(children.next())
    }

    /// The layout of the first game, if it names one.
    pub fn areas(&self) -> Option<Result<Layout, LayoutError>> {
        let in_event = || Some(self.tag("Event")?.strip_prefix(EVENT_BEFORE_LAYOUT)?.to_owned());
        self.tag("Areas").or_else(in_event).map(|layout| layout.parse())
    }

    pub fn has_passes(&self) -> bool {
        self.text().split_whitespace().any(|word| word == "--")
    }

    /// The games under the name of the variant's parent, and with the pawn that their moves need.
    pub fn loadable(&self, variant: &Variant) -> Vec<u8> {
        let [name, xboard_name, parent] = [variant.name(), variant.xboard_name(), variant.xboard_parent()]
            .map(|name| format!("[Variant \"{name}\"]").into_bytes());
        let lacks_pawn = self.tag("VariantMen").is_none() && self.text().split_whitespace().any(has_two_legs);
        let mend = |line: &[u8]| match line.strip_prefix(&*name).or(line.strip_prefix(&*xboard_name)) {
            Some(rest) => [&parent, rest].concat(),
            None if lacks_pawn && line.starts_with(b"[FEN ") => {
                [format!("[VariantMen \"P:{PAWN}\"]\n").as_bytes(), line].concat()
            }
            None => line.to_vec(),
        };
        self.0.split_inclusive(|&byte| byte == b'\n').flat_map(mend).collect()
    }

    fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    fn tag(&self, name: &str) -> Option<String> {
        let text = self.text();
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let mut tags = lines.skip_while(|line| !line.starts_with('[')).map_while(|line| line.strip_prefix('['));
        tags.find_map(|tag| Some(tag.strip_prefix(name)?.strip_prefix(" \"")?.strip_suffix("\"]")?.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(text: &str) -> Saved {
        Saved::from(text.as_bytes().to_vec())
    }

    #[test]
    fn a_saved_game_tells_its_variant_under_either_name() {
        for variant in Variant::all() {
            let named = saved(&format!("[Event \"?\"]\r\n[Variant \"{}\"]\r\n\r\n*", variant.xboard_name()));
            assert_eq!(named.variant(), Some(variant));
            // Without castling rights in its FEN, giveaway is antichess.
            let expected = variant.name().replace("antichess", "giveaway");
            assert_eq!(saved(&record(variant, &variant.new_game(), Color::White)).variant().unwrap().name(), expected);
        }
        assert_eq!(saved("[Event \"?\"]\n\n*\n\n[Variant \"guschess\"]\n\n*").variant(), Some(Variant::chess()));
        assert_eq!(saved("[Variant \"shogi\"]\n\n*").variant(), None);
    }

    #[test]
    fn a_record_of_guschess_has_its_layout_and_the_passes_before_a_false_en_passant() {
        let (guschess, layout) = (Variant::named("guschess").unwrap(), "a2-b3 a6-b7".parse().unwrap());
        let mut game = guschess.game_from_fen("4k3/p7/1P6/8/8/8/8/4K2R b K - 3 9").unwrap().restarted_on(&layout);
        game.play("a5 b6a6").unwrap();
        let text = record(guschess, &game, Color::Black);
        assert!(text.ends_with("4K2R b K - 3 1\"]\n[SetUp \"1\"]\n\na5\n--\n--\nb6a6\n*\n"), "{text}");
        assert_eq!(saved(&text).areas(), Some(Ok(layout)));
    }
}
