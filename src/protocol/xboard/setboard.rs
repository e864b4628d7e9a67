//! What a `setboard` means. XBoard also uses it to relay a pass and to step back over one.

use super::plies::Plies;
use crate::board::Color;
use crate::notation::{FenError, MAX_SERIES, read_fen, write_fen};
use crate::rules::{Game, Giveaway, Position, Progressive};
use crate::variant::Variant;

/// Rules that refuse no men and drop no rights. After a pass, XBoard may show the waiting side in check.
const LENIENT: Progressive<Giveaway> = Progressive(Giveaway);

/// XBoard's move number counts passes too, and so goes far beyond the last series.
const MOST_MOVES: u32 = 1 << 30;

/// A FEN whose last field may be XBoard's move number, and so says nothing certain about the series.
#[derive(Clone)]
pub struct ShownFen {
    /// The men, the side and the rights, in that side's first series.
    position: Position,
    number: u32,
}

/// What XBoard has done, if it has not set up a new position.
pub enum BoardChange {
    Pass,
    Back(Plies),
}

impl ShownFen {
    pub fn read(text: &str) -> Result<ShownFen, FenError> {
        let [men, side, castling, passed, quiet, number] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            // XBoard never writes the short form, so its number must suit the side.
            return read_fen(&LENIENT, text).map(|position| ShownFen { position, number: position.series().into() });
        };
        let series = if side == "b" { 2 } else { 1 };
        let position = read_fen(&LENIENT, &format!("{men} {side} {castling} {passed} {quiet} {series}"))?;
        let valid = number.parse().ok().filter(|number| (1..=MOST_MOVES).contains(number));
        Ok(ShownFen { position, number: valid.ok_or_else(|| FenError::Series(number.into()))? })
    }

    fn side(&self) -> Color {
        self.position.side()
    }

    fn has_men_of(&self, game: &Game) -> bool {
        self.position.board() == game.position().board()
    }

    /// The step from `plies` that leads here. A step back to the start is one only if that is a progressive game's and
    /// was not `set_up`: otherwise it is as well to read the position again.
    pub fn step_from(&self, plies: &Plies, set_up: bool, preset: Option<&Game>) -> Option<BoardChange> {
        let number = Plies::number_of(self.number, self.side());
        let is_progressive = plies.game().rules().is_progressive();
        if let Some(earlier) = plies.back_at(number) {
            let to_start = is_progressive && earlier.count() == 0 && plies.count() > 0 && !set_up;
            return (self.has_men_of(earlier.game()) && (earlier.follows_pass() || to_start))
                .then_some(BoardChange::Back(earlier));
        }
        let due = plies.pass_is_due() && number > plies.number() && self.side() != plies.shown_side();
        // Nothing stops a user from passing at the wrong moment. Another pass then puts it right. Before any
        // move, though, it is more likely a script that gives the same men to the other side, and in a game of one
        // move a turn it is a user who wants to see the threat.
        let is_welcome = is_progressive && plies.count() > 0 || preset.is_some() || plies.risks_false_en_passant();
        let early = is_welcome && number == plies.number() + 1;
        (self.has_men_of(plies.game()) && (due || early)).then_some(BoardChange::Pass)
    }

    /// The game that starts here, and what to tell the user if its series had to be assumed.
    ///
    /// The series is `option` unless that is 0. Failing that it comes from the `preset` position if that has these
    /// men, or else from the last field.
    pub fn start(
        &self,
        variant: &Variant,
        option: u16,
        preset: Option<&Game>,
    ) -> Result<(Plies, Option<String>), FenError> {
        let begin = |game| Plies::new(game, self.number);
        let same = |game: &&Game| game.side() == self.side() && self.has_men_of(game);
        let standard = variant.new_game();
        if let Some(known) = preset.into_iter().chain((self.number == 1).then_some(&standard)).find(same)
            && option == 0
        {
            return Ok((begin(known.clone()), None));
        }
        let from_fen = u16::try_from(self.number).ok().filter(|&series| series <= MAX_SERIES);
        let asked =
            if option == 0 { from_fen.ok_or_else(|| FenError::Series(self.number.to_string()))? } else { option };
        let series = match Position::side_of_series(asked) {
            side if side == self.side() => asked,
            _ if asked == MAX_SERIES => asked - 1,
            _ => asked + 1,
        };
        let Self { position, .. } = self;
        let position = Position::at_series(*position.board(), series, position.en_passant(), position.quiet_series())
            .with_castling(position.castling());
        let note = match option {
            0 => Some(format!("Assuming series {series}. To change that, set the engine's option Series.")),
            _ if series != option => {
                Some(format!("Assuming series {series}, as series {option} is {:?}'s.", !self.side()))
            }
            _ => None,
        };
        Ok((begin(variant.game_from_fen(&write_fen(&LENIENT, &position))?), note))
    }
}
