//! The one rule for every file that is written whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::FileError;
use super::paths::{companions, resolve, sync};

/// So much of a file says what it is.
const HEAD_BYTES: u64 = 1 << 16;
const DRAFT_ENDING: &str = ".part";
const DRAFT_LETTERS: usize = 6;

/// Says from the head of a file why it is not an earlier version of the one to be written.
type Likeness = dyn Fn(&[u8]) -> Result<(), String> + Send + Sync;

/// A place that may be written. What is there is replaced only if it is the same kind of file, about the same thing,
/// or by `force`.
pub struct Destination {
    path: PathBuf,
    force: bool,
    likeness: Box<Likeness>,
}

enum Occupant {
    Nothing,
    File(fs::Permissions),
    /// A device or a pipe, which is written to and never replaced.
    Stream,
}

impl Destination {
    /// Applies the rule and tries the folder, so that no work is done for a file that cannot be saved.
    ///
    /// `likeness` is shown the start of a file that is in the way. If that is no earlier version of the new file, it
    /// gives the reason, for the error's message.
    ///
    /// ```
    /// use slavina::Destination;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("notes.txt");
    /// let is_ours = |head: &[u8]| if head.starts_with(b"notes") { Ok(()) } else { Err("it holds no notes".into()) };
    /// Destination::claim(&path, false, is_ours)?.write(b"notes 1")?;
    ///
    /// std::fs::write(&path, "a letter")?;
    /// assert!(Destination::claim(&path, false, is_ours).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claim(
        path: &Path,
        force: bool,
        likeness: impl Fn(&[u8]) -> Result<(), String> + Send + Sync + 'static,
    ) -> Result<Destination, FileError> {
        let destination = Destination { path: path.into(), force, likeness: Box::new(likeness) };
        if !matches!(destination.occupant()?, Occupant::Stream) {
            destination.draft().map_err(|error| destination.unwritable(error))?;
        }
        Ok(destination)
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file so that, whatever happens, it is either whole or as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.write_with(|out| out.write_all(bytes))
    }

    /// The same for a file that is too big to be held in memory.
    pub(crate) fn write_with(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
        // Days may have passed since the claim.
        let occupant = self.occupant()?;
        let write = || {
            if matches!(occupant, Occupant::Stream) {
                return content(&mut File::create(&self.path)?);
            }
            let draft = self.draft()?;
            let target = resolve(&self.path)?;
            let mut out = BufWriter::new(draft.as_file());
            content(&mut out)?;
            out.into_inner()?.sync_all()?;
            match occupant {
                Occupant::File(permissions) => {
                    draft.as_file().set_permissions(permissions)?;
                    draft.persist(&target)?
                }
                _ => draft.persist_noclobber(&target)?,
            };
            // The new name is on the disk only with its folder, which not every writer may read.
            match target.parent().map(sync) {
                Some(Err(error)) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
                _ => Ok(()),
            }
        };
        write().map_err(|error| self.unwritable(error))
    }

    /// Removes the drafts that killed runs have left. No other process may be writing the file.
    pub(crate) fn remove_drafts(&self) {
        let Ok((folder, prefix)) = companions(&self.path) else { return };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let letters = name.to_str().and_then(|name| name.strip_prefix(&prefix)?.strip_suffix(DRAFT_ENDING));
            if letters.is_some_and(|letters| letters.len() == DRAFT_LETTERS && !letters.contains('.')) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn occupant(&self) -> Result<Occupant, FileError> {
        let about = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
            Err(error) => return Err(self.unwritable(error)),
            Ok(about) if about.is_dir() => return Err(self.unwritable(io::Error::other("it is a folder"))),
            Ok(about) if !about.is_file() => return Ok(Occupant::Stream),
            Ok(about) => about,
        };
        if !self.force && about.len() > 0 {
            let mut head = Vec::new();
            let read = File::open(&self.path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
            read.map_err(|error| FileError::new("read", &self.path, error))?;
            (self.likeness)(&head).map_err(|reason| FileError::in_the_way(&self.path, reason))?;
            if about.permissions().readonly() {
                return Err(FileError::in_the_way(&self.path, "it is read-only"));
            }
        }
        Ok(Occupant::File(about.permissions()))
    }

    /// A new file beside the place, which is removed when dropped.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let (folder, prefix) = companions(&self.path)?;
        // Made by hand, it gets the permissions of any new file, and not those of a secret.
        let mut builder = tempfile::Builder::new();
        builder.prefix(&prefix).rand_bytes(DRAFT_LETTERS).suffix(DRAFT_ENDING);
        builder.make_in(folder, |path| File::create_new(path))
    }

    fn unwritable(&self, error: io::Error) -> FileError {
        FileError::new("write", &self.path, error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ours(head: &[u8]) -> Result<(), String> {
        head.starts_with(b"ours").then_some(()).ok_or("it is not ours".into())
    }

    #[test]
    fn a_file_that_appears_after_the_claim_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let destination = Destination::claim(&path, false, ours).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert!(destination.write(b"ours").unwrap_err().to_string().contains("it is not ours"));
        assert_eq!((fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()), (b"theirs".into(), 1));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_the_permissions_outlast_a_write() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        let destination = Destination::claim(&link, false, ours).unwrap();
        destination.write(b"ours 1").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        destination.write(b"ours 2").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"ours 2");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
