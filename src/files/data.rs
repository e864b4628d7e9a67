//! The large files of `data/`. They are built in, unless the library is compiled with `--cfg external_data`.

#[cfg(external_data)]
use std::sync::OnceLock;

/// A large file that the engine plays with.
///
/// These are part of the library. A web page would rather fetch each when it is needed, so `--cfg external_data` in
/// `RUSTFLAGS` leaves them out. Each must then be given to `DataFile::supply` before its first use, which else panics.
/// [`Variant::data_file`](crate::Variant::data_file) says which a search uses, beside the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DataFile {
    /// The opening book of Progressive Giveaway, which only the option `own_book` and a `Browser` use.
    Book,
    /// The weights of Progressive Giveaway.
    ProofCostWeights,
    /// The network of chess and Guschess.
    ChessNetwork,
    /// The network of antichess, giveaway and suicide.
    AntichessNetwork,
    /// The network of Italian and Scottish progressive chess.
    SeriesNetwork,
}

impl DataFile {
    /// Every file.
    pub const ALL: &[DataFile] = &[
        DataFile::Book,
        DataFile::ProofCostWeights,
        DataFile::ChessNetwork,
        DataFile::AntichessNetwork,
        DataFile::SeriesNetwork,
    ];

    /// Where it lies in the folder `data/`.
    pub fn path(self) -> &'static str {
        match self {
            DataFile::Book => "openings.book",
            DataFile::ProofCostWeights => "weights/progressive-giveaway.txt",
            DataFile::ChessNetwork => "weights/chess.nnue",
            DataFile::AntichessNetwork => "weights/antichess.nnue",
            DataFile::SeriesNetwork => "weights/progressive-chess.nnue",
        }
    }
}

#[cfg(not(external_data))]
impl DataFile {
    pub(crate) fn bytes(self) -> &'static [u8] {
        static BUILT_IN: [&[u8]; DataFile::ALL.len()] = [
            include_bytes!("../../data/openings.book"),
            include_bytes!("../../data/weights/progressive-giveaway.txt"),
            include_bytes!("../../data/weights/chess.nnue"),
            include_bytes!("../../data/weights/antichess.nnue"),
            include_bytes!("../../data/weights/progressive-chess.nnue"),
        ];
        BUILT_IN[self as usize]
    }
}

#[cfg(external_data)]
static SUPPLIED: [OnceLock<Vec<u8>>; DataFile::ALL.len()] = [const { OnceLock::new() }; DataFile::ALL.len()];

#[cfg(external_data)]
impl DataFile {
    /// Gives the library the content of this file, from the same version of Slavina. Only the first call counts.
    pub fn supply(self, bytes: Vec<u8>) {
        SUPPLIED[self as usize].get_or_init(|| bytes);
    }

    pub(crate) fn bytes(self) -> &'static [u8] {
        SUPPLIED[self as usize].get().unwrap_or_else(|| panic!("{} has not been supplied", self.path()))
    }
}

#[test]
fn each_file_is_the_one_at_its_path() {
    for file in DataFile::ALL {
        assert!(file.bytes() == std::fs::read(format!("data/{}", file.path())).unwrap(), "{file:?}");
    }
}
