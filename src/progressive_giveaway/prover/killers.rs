//! Turns that have won next door.

use crate::rules::{Position, Turn};

const KILLERS_A_SERIES: usize = 26;
/// Recent winning turns, by series. Positions that differ in the defender's last moves often fall to the same one.
#[derive(Default)]
pub struct Killers(Vec<Vec<Turn>>);

impl Killers {
    pub fn note(&mut self, position: &Position, turn: &Turn) {
        let series = usize::from(position.series());
        if self.0.len() <= series {
            self.0.resize(series + 1, Vec::new());
        }
        let turns = &mut self.0[series];
        match turns.iter().position(|killer| killer == turn) {
            Some(age) => turns[..=age].rotate_right(1),
            None => {
                turns.insert(0, turn.clone());
                turns.truncate(KILLERS_A_SERIES);
            }
        }
    }

    pub fn of(&self, series: u16) -> &[Turn] {
        self.0.get(usize::from(series)).map_or(&[], |turns| turns)
    }
}
