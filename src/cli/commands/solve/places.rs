//! Where proofs are saved: in one file, or in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use slavina::files::{FileError, make_folder};

const LONGEST_NAME: usize = 100;

#[derive(Clone)]
pub enum ProofPlaces {
    File(PathBuf),
    /// With the names given out so far, in lower case, since some file systems do not tell the cases apart.
    Folder(PathBuf, HashSet<String>),
}

impl ProofPlaces {
    /// A folder if `out` is one or ends like one, or if there are several positions.
    pub fn new(out: &Path, has_several: impl FnOnce() -> bool) -> Result<ProofPlaces, FileError> {
        if out.is_dir() || out.to_string_lossy().ends_with(is_separator) || has_several() {
            make_folder(out)?;
            return Ok(ProofPlaces::Folder(out.into(), HashSet::new()));
        }
        Ok(ProofPlaces::File(out.into()))
    }

    /// The file for the next position. In a folder it is named after the remark, or else after the line.
    pub fn place(&mut self, remark: Option<&str>, line: u64) -> PathBuf {
        let (folder, taken) = match self {
            ProofPlaces::File(file) => return file.clone(),
            ProofPlaces::Folder(folder, taken) => (folder, taken),
        };
        let words = remark.unwrap_or_default().split(|c: char| !c.is_ascii_alphanumeric());
        let mut name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        name.truncate(LONGEST_NAME);
        if name.is_empty() {
            name = line.to_string();
        }
        if !taken.insert(name.to_ascii_lowercase()) {
            name = format!("{name}_{line}");
        }
        folder.join(name + ".proof")
    }
}
