//! The files that commands read and write.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::BadCall;

/// A file to read, or standard input for `-`.
pub struct Input<'a>(pub &'a Path);

impl Input<'_> {
    fn is_standard(&self) -> bool {
        self.0 == Path::new("-")
    }

    /// What to call it in a message.
    pub fn name(&self) -> String {
        if self.is_standard() { "standard input".into() } else { self.0.display().to_string() }
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read + Send>, BadCall> {
        if self.is_standard() {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(File::open(self.0).map_err(|error| self.unreadable(error))?))
    }

    /// Whether it can be read a second time, unlike a pipe.
    pub fn is_plain(&self) -> bool {
        !self.is_standard() && self.0.is_file()
    }

    pub(super) fn unreadable(&self, error: io::Error) -> BadCall {
        BadCall(format!("cannot read {}: {error}", self.name()))
    }
}

/// Refuses a file whose folder does not exist.
pub(super) fn check_folder_of(file: &Path) -> Result<(), BadCall> {
    match file.parent() {
        Some(folder) if folder != Path::new("") && !folder.is_dir() => {
            Err(BadCall(format!("cannot write {}: there is no folder {}", file.display(), folder.display())))
        }
        _ => Ok(()),
    }
}

/// [`write_whole`], with the message for a user.
pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<(), BadCall> {
    save_with(path, |out| out.write_all(bytes))
}

/// The same for [`write_whole_with`].
pub(super) fn save_with(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), BadCall> {
    write_whole_with(path, content).map_err(|error| BadCall(format!("cannot write {}: {error}", path.display())))
}

pub(super) fn make_folder(path: &Path) -> Result<(), BadCall> {
    fs::create_dir_all(path).map_err(|error| BadCall(format!("cannot make the folder {}: {error}", path.display())))
}

/// Writes a file so that, whatever happens, it is either whole or as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_whole_with(path, |out| out.write_all(bytes))
}

/// The same for a file that is too big to be held in memory.
fn write_whole_with(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        // A device or a pipe must not be replaced.
        return content(&mut File::create(path)?);
    }
    let mut draft = path.clone().into_os_string();
    draft.push(format!(".{}.part", std::process::id()));
    let write = |file| {
        let mut out = BufWriter::<File>::new(file);
        content(&mut out)?;
        out.into_inner()?.sync_all()
    };
    File::create(&draft).and_then(write).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// Removes what runs that were killed in [`write_whole`] have left beside a file.
pub fn remove_drafts(path: &Path) {
    let Ok(path) = fs::canonicalize(path).or_else(|_| std::path::absolute(path)) else { return };
    let is_draft = |other: &PathBuf| {
        let numbered = other.with_extension("");
        let has_number = numbered.extension().is_some_and(|number| number.to_string_lossy().parse::<u32>().is_ok());
        other.extension() == Some("part".as_ref()) && has_number && numbered.with_extension("") == path
    };
    let beside = path.parent().into_iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    beside.filter(is_draft).for_each(|draft| drop(fs::remove_file(draft)));
}
