//! Reading text as people save it, and writing files without losing any.

pub(crate) mod checksummed;
mod data;
mod destination;
mod error;
mod fault;
mod journal;
mod lines;
mod lock;
mod paths;

pub use data::DataFile;
pub use destination::Destination;
pub use error::FileError;
pub use fault::Fault;
pub(crate) use journal::Journal;
pub(crate) use lines::{Decoded, UNDECODED};
pub use lines::{LONGEST_LINE, Lines, TextLine, decoded_lines, printable};
pub(crate) use lock::Guard;
pub use paths::{is_same_place, make_folder};
pub(crate) use paths::{resolve, sync};
