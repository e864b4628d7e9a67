//! Writing files without losing any: what may be replaced, whole writes, and one writer at a time.

pub mod checksummed;
mod destination;
mod error;
mod fault;
mod journal;
mod lines;
mod lock;
mod paths;

pub use destination::Destination;
pub use error::FileError;
pub use fault::Fault;
pub use journal::Journal;
pub use lines::{Decoded, LONGEST_LINE, Lines, TextLine, UNDECODED, decoded_lines, printable};
pub use lock::Guard;
pub use paths::{is_same_place, make_folder, resolve};
