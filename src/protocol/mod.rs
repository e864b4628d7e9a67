//! Lines in, lines out: the protocols that GUIs and scripts speak.

use std::io;

use crate::engine::Engine;
use crate::variant::Variant;

/// Talks to a GUI or a script on standard input and output, until it quits or the input ends.
pub fn serve(_engine: Engine, _variant: &'static Variant) -> io::Result<()> {
    unimplemented!()
}
