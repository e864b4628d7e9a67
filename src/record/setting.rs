//! The variant, the layout and the start that a record's moves are to be played in.

use encoding_rs::Encoding;

use super::error::RecordFault;
use super::score_sheet::ScoreSheet;
use super::tags::{FORMAT, FORMAT_TAG, known_tag};
use super::word::Word;
use crate::board::Layout;
use crate::notation::pattern::Letters;
use crate::rules::Game;
use crate::variant::{Variant, VariantError};

/// These hold what XBoard's own `FEN` and `Variant` cannot, in a record that is written for it.
pub const EXACT_FEN_TAG: &str = "SlavinaFEN";
pub const EXACT_VARIANT_TAG: &str = "SlavinaVariant";
const EVENT_BEFORE_LAYOUT: &str = "Guschess, areas ";
/// XBoard ends a game before this series.
const LAST_SERIES_IN_XBOARD: u16 = 40;

/// How a text is to be read, and what holds for the games in it that do not say otherwise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Without it, a game is Progressive Giveaway, or chess if it has tags and is legal as such.
    pub variant: Option<&'static Variant>,
    /// Without a `variant`, this one is tried before Progressive Giveaway.
    pub likeliest: Option<&'static Variant>,
    /// The layout of Guschess.
    pub areas: Option<Layout>,
    /// The start.
    pub fen: Option<String>,
    /// Without it, each game's letters are those that make it legal.
    pub letters: Option<Letters>,
    /// Without it, the text is UTF-8. A byte order mark overrules both.
    pub encoding: Option<&'static Encoding>,
}

impl ReadOptions {
    pub(crate) fn variant(&self) -> &'static Variant {
        self.variant.unwrap_or(Variant::standard())
    }
}

/// One way to understand a record's tags.
#[derive(Clone)]
pub struct Setting {
    pub start: Game,
    /// Whether the series number is one of several to try, because XBoard has not saved it.
    pub is_guess: bool,
}

/// The `Event` tag of a game of Guschess in XBoard, which writes no other tag that could hold the layout.
pub fn layout_event(layout: &Layout) -> String {
    format!("{EVENT_BEFORE_LAYOUT}{layout}")
}

/// The variants that a sheet may be of, the likeliest first.
pub fn variants(sheet: &ScoreSheet, options: &ReadOptions) -> Result<Vec<&'static Variant>, RecordFault> {
    let tag = |name| known_tag(&sheet.tags, name);
    if let Some(format) = tag(FORMAT_TAG).filter(|&format| format != FORMAT) {
        return Err(RecordFault::LaterFormat(format.into()));
    }
    let Some(written) = tag(EXACT_VARIANT_TAG).or(tag("Variant")) else {
        let words = sheet.title.iter().flat_map(|title| title.split([' ', ',', ':', '(', ')']));
        let in_title = words.filter(|word| word.starts_with("progressive-")).find_map(Variant::named);
        if let Some(variant) = in_title.filter(|_| options.variant.is_none()) {
            return Ok(vec![variant]);
        }
        // In PGN it is chess that goes without saying. A single pass there is a null move.
        let chess = (options.variant.is_none() && !sheet.tags.is_empty()).then(Variant::chess);
        let has_null_move = chess.is_some() && sheet.words.iter().filter(|(_, word)| *word == Word::Pass).count() == 1;
        return Ok(chess.into_iter().chain((!has_null_move).then(|| options.variant())).collect());
    };
    let name = written.to_lowercase();
    let named = match Variant::read(written) {
        Ok(variant) => Some(variant),
        Err(VariantError::Chess960) => return Err(RecordFault::Chess960),
        Err(VariantError::Ambiguous(both)) => {
            return Ok(options.variant.filter(|given| given.is_progressive()).map_or(both.into(), |given| vec![given]));
        }
        Err(VariantError::Unknown) => None,
    };
    // XBoard saves some games under the name of their parent. A progressive one also tells it how pawns move.
    let is_xboards = tag(FORMAT_TAG).is_none() && (named.is_none() || tag("VariantMen").is_some() || has_passes(sheet));
    let mut variants: Vec<_> = Variant::all().iter().filter(|it| is_xboards && it.xboard_parent() == name).collect();
    variants.retain(|variant| variant.is_progressive() || named.is_none());
    variants.sort_by_key(|variant| variant.is_progressive() != tag("VariantMen").is_some());
    variants.extend(named);
    match options.variant {
        Some(given) if variants.is_empty() || given.xboard_parent() == name && tag(FORMAT_TAG).is_none() => {
            Ok(vec![given])
        }
        None if variants.is_empty() => Err(RecordFault::UnknownVariant(written.into())),
        _ => Ok(variants),
    }
}

/// Whether a sheet was written by or for XBoard, with passes between the moves of a series.
pub fn has_passes(sheet: &ScoreSheet) -> bool {
    let mut from_pass = sheet.words.iter().skip_while(|(_, word)| *word != Word::Pass);
    from_pass.any(|(_, word)| matches!(word, Word::Move { .. }))
}

/// The starts that a sheet may have in a variant, the likeliest first. There is at least one.
pub fn settings(
    sheet: &ScoreSheet,
    variant: &'static Variant,
    options: &ReadOptions,
) -> Result<Vec<Setting>, RecordFault> {
    let tag = |name| known_tag(&sheet.tags, name);
    // Only in Guschess can the name of an event be a layout.
    let in_event = || tag("Event")?.strip_prefix(EVENT_BEFORE_LAYOUT).filter(|_| variant.new_game().areas().is_some());
    let layout = tag("Areas").or_else(in_event).map(str::parse::<Layout>);
    let layout = layout.transpose().map_err(|error| RecordFault::Layout(error.into()))?;
    let setting = |start: Game, is_guess| Setting {
        start: start.on_layout(layout.as_ref().or(options.areas.as_ref())),
        is_guess,
    };
    let Some(fen) = tag("FEN").or(options.fen.as_deref()) else { return Ok(vec![setting(variant.new_game(), false)]) };
    let has_same_men = |other: &&str| other.split_whitespace().take(2).eq(fen.split_whitespace().take(2));
    let exact = tag(EXACT_FEN_TAG).into_iter().chain(options.fen.as_deref()).find(has_same_men);
    let start = variant.game_from_fen(exact.unwrap_or(fen)).map_err(|error| RecordFault::Fen(error.into()));

    let is_xboards = tag("VariantMen").is_some() || has_passes(sheet);
    if exact.is_some() || !variant.is_progressive() || !is_xboards || fen == variant.new_game().fen() {
        return Ok(vec![setting(start?, false)]);
    }
    let fields = fen.rsplit_once(' ').map_or(fen, |(fields, _)| fields);
    let numbered =
        (1..=LAST_SERIES_IN_XBOARD).filter_map(|series| variant.game_from_fen(&format!("{fields} {series}")).ok());
    let guesses: Vec<_> = start.clone().into_iter().chain(numbered).map(|start| setting(start, true)).collect();
    if guesses.is_empty() { start.map(|_| guesses) } else { Ok(guesses) }
}
