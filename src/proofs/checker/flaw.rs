//! The reasons for which a proof is refused, or is left unchecked.

use std::path::PathBuf;

use crate::board::{Color, Move};
use crate::files::Fault;
use crate::notation::{FenError, MoveError};
use crate::rules::{Outcome, Turn};

/// Why a check has ended early. With its place it makes a [`Fault`].
#[derive(Clone, Debug, thiserror::Error)]
pub enum Flaw {
    #[error("{length} bytes are announced, and only {left} are there")]
    CutShort { length: usize, left: usize },
    #[error("this part cannot be unpacked")]
    NotDeflated,
    #[error("the proof ends before its turn {0}")]
    TooFewTurns(u64),
    #[error("turn {0} is to be one of the earlier mates, but none of them mates here")]
    NoRecentMate(u64),
    #[error("the proof is complete, but the file goes on")]
    TooManyTurns,
    #[error("turn {turn} takes choice {choice} of only {choices}")]
    NoSuchChoice { turn: u64, choice: usize, choices: usize },
    #[error("no turn is known")]
    NoTurn,
    #[error("{0} in {1} is not legal")]
    IllegalMove(Move, Turn),
    #[error("{0} is not a whole turn")]
    PartOfTurn(Turn),
    #[error("{0}")]
    GameEnds(Outcome),
    #[error("a turn leads to {0}")]
    ReplyEnds(Outcome),
    #[error("the series has more ends than the proof has turns")]
    TooManyReplies,
    #[error("the ending can come to {0}")]
    EndingEnds(Outcome),
    #[error("{0:?} wins the ending")]
    EndingIsWon(Color),
    #[error("the ending can come to a blockade")]
    Blockade,
    #[error("it is not of a later series, so the claims could rest on each other")]
    EarlyPremise,
    #[error("its proof is missing from the files that are checked")]
    MissingPremise,
    #[error("its proof in {} is not valid", .0.display())]
    InvalidPremise(PathBuf),
    #[error(transparent)]
    Excess(#[from] Excess),
    /// One that needs no further place: the check was stopped, or the file cannot be read.
    #[error(transparent)]
    Placed(Box<Fault>),
}

/// What is too large to check. It says nothing about whether the proof is true.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Excess {
    #[error("it takes more than {0} moves, which is all that a proof of this size may ask for without --unbounded")]
    Moves(u64),
    #[error("it needs more than {0} positions, which is all that a proof of this size may ask for without --unbounded")]
    Positions(usize),
    #[error("the series has more than {0} positions, too many to check")]
    Series(usize),
    #[error("the series has more than {0} positions, too many for the memory")]
    Memory(usize),
    #[error("the ending has more than {0} boards, too many to check")]
    Ending(usize),
    #[error("the ending needs more than {0} MB, too much to check")]
    EndingMemory(usize),
    #[error("this part unpacks to more than {0} bytes, too many for its size")]
    Unpacked(u64),
    #[error("its proof in {} is too large to check", .0.display())]
    Premise(PathBuf),
}

impl Flaw {
    pub fn is_stop(&self) -> bool {
        matches!(self, Flaw::Placed(fault) if matches!(**fault, Fault::Stopped))
    }

    pub fn at(self, place: impl ToString) -> Fault {
        match self {
            Flaw::Placed(fault) => *fault,
            Flaw::Excess(excess) => Fault::TooLarge { place: place.to_string(), reason: excess.to_string() },
            flaw => Fault::at(place, flaw),
        }
    }
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Flaw {
        Flaw::Placed(Box::new(fault))
    }
}

/// Why a line of an index or of an account cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum LineFlaw {
    #[error("{0}")]
    Form(&'static str),
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Move(#[from] Box<MoveError>),
    #[error("they go beyond series {0}")]
    BeyondSeries(u16),
    #[error(transparent)]
    Flaw(#[from] Flaw),
}

impl From<&'static str> for LineFlaw {
    fn from(reason: &'static str) -> LineFlaw {
        LineFlaw::Form(reason)
    }
}
