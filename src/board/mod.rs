//! Men on squares, and how they move.

mod attacks;
mod castling;
mod checking;
mod layout;
mod legal;
mod men;
mod movegen;
mod moves;

pub use attacks::{Checks, attacks, distance, has_several};
pub use castling::Castling;
pub use checking::WithoutChecks;
pub use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};
pub use layout::{Layout, LayoutError};
pub use legal::{LegalMoves, MoveSink};
pub use men::{Board, mix};
pub use movegen::{Captures, pawn_attacks};
pub use moves::{Move, MoveList};
