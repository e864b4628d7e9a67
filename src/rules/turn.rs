//! All the moves that one side makes in a row.

use std::fmt;
use std::ops::Deref;

use crate::board::Move;

/// The moves that one side makes in a row. It prints as they do, joined by commas: `c7c5,c5c4`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn(pub(super) Box<[Move]>);

impl Deref for Turn {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<&[Move]> for Turn {
    fn from(moves: &[Move]) -> Turn {
        Turn(moves.into())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, mv) in self.iter().enumerate() {
            if i > 0 {
                f.write_str(",")?;
            }
            mv.fmt(f)?;
        }
        Ok(())
    }
}
