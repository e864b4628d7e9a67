//! A file that grows by whole entries, such as games or samples.

use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::lock::lock;

/// No other process gets the file while this is open.
pub struct Journal {
    path: PathBuf,
    /// A new file is made only with the first entry, so that a bad call leaves nothing behind.
    file: Option<File>,
    /// Where the entries that are kept end. Whatever follows is dropped by the next [`Journal::add`].
    pub end: u64,
}

impl Journal {
    /// Opens the file if there is one. Until `end` says otherwise, none of it is kept.
    pub fn open(path: &Path) -> Result<Journal, FileError> {
        let open = || match File::options().read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(file) if !file.metadata()?.is_file() => Err(io::Error::other("it is not a plain file")),
            file => file.and_then(|file| lock(&file).map(|()| Some(file))),
        };
        Ok(Journal { path: path.into(), file: open().map_err(|error| FileError::new("write", path, error))?, end: 0 })
    }

    #[cfg(feature = "arena")]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file from its start, unless it is new or empty.
    pub fn earlier(&self) -> Result<Option<BufReader<&File>>, FileError> {
        let Some(mut file) = self.file.as_ref() else { return Ok(None) };
        let length = file.rewind().and_then(|()| file.metadata()).map(|about| about.len());
        Ok((length.map_err(|error| FileError::new("read", &self.path, error))? > 0).then(|| BufReader::new(file)))
    }

    /// Adds an entry, or takes it back if it does not fit.
    pub fn add(&mut self, text: &str) -> Result<(), FileError> {
        self.write(text).map_err(|error| FileError::new("write", &self.path, error))
    }

    /// Writes over the start of the file, and leaves the rest.
    pub fn relabel(&mut self, start: &str) -> Result<(), FileError> {
        let write = |file: &mut File| file.rewind().and_then(|()| file.write_all(start.as_bytes()));
        self.file.as_mut().map_or(Ok(()), write).map_err(|error| FileError::new("write", &self.path, error))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = File::create_new(&self.path)?;
                lock(&file)?;
                none.insert(file)
            }
        };
        let written = file.seek(SeekFrom::Start(self.end)).and_then(|_| file.write_all(text.as_bytes()));
        if written.is_ok() {
            self.end += text.len() as u64;
        }
        written.and(file.set_len(self.end))
    }
}
