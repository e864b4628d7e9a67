//! How far one search for a forced win goes.

/// The nodes of a hunt for a mate that the proof needs.
const NEEDED_MATE: u64 = 3_000_000;

#[derive(Clone, Copy)]
pub struct Ambition {
    /// The turns that are tried in a position: as the last before the mate, and as an earlier one.
    pub last_tried: usize,
    pub earlier_tried: usize,
    /// About the most replies that a turn may have.
    pub most_replies: f32,
    /// The replies to an earlier turn that may stand a hunt, and the nodes of that hunt.
    most_safe: usize,
    hunt: u64,
    /// Those of them against which the attacker may need one turn more than it has.
    pub most_hard: usize,
    /// The network must give the attacker at least these odds after each safe reply, as a logarithm.
    pub least_odds: f32,
}

impl Ambition {
    /// For the attempt with this number, from 0. Each allows for a proof that is about twice as large as the last.
    pub fn of_attempt(number: u8) -> Ambition {
        let factor = 1 << number.min(8);
        Ambition {
            last_tried: (500 * factor).min(8000),
            earlier_tried: 16 * (1 + usize::from(number)),
            most_replies: 2e6 * (factor as f32).sqrt(),
            most_safe: 12 * factor,
            hunt: 4000,
            most_hard: usize::from(number).saturating_sub(2) * 2,
            least_odds: 1.0 - 0.2 * f32::from(number),
        }
    }

    /// For an attack that takes one turn more, if there may be one. Its turns come late, so each safe reply costs much.
    pub fn longer(self) -> Option<Ambition> {
        let tried = 250 * self.most_hard;
        let longer =
            Ambition { last_tried: tried, earlier_tried: tried, most_safe: 6, hunt: 200_000, most_hard: 0, ..self };
        (self.most_hard > 0).then_some(longer)
    }

    /// For the replies to an attacker with so many turns left: the nodes of a hunt, and how many may stand it.
    pub fn against_replies(self, turns_left: u16) -> (u64, usize) {
        if turns_left == 1 { (NEEDED_MATE, 0) } else { (self.hunt, self.most_safe) }
    }
}
