//! Documents on disk. A file appears whole or not at all, and a damaged one is never changed.

mod profile;
mod saved_runs;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use hitstop_join::{StoreError, replace_file};

pub use self::profile::ProfileStore;
pub use self::saved_runs::{SavedRun, SavedRuns};
use crate::{Document, DocumentError};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{}: {cause}; the file is left as it is, for you to mend or delete", .path.display())]
    Document { path: PathBuf, cause: DocumentError },
}

impl FileError {
    fn io(path: &Path, cause: io::Error) -> FileError {
        StoreError::Io { path: path.to_owned(), cause }.into()
    }
}

/// `None` if there is no such file.
fn read_file<D: Document>(path: &Path) -> Result<Option<D>, FileError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|it| it.take(D::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::io(path, error)),
        Ok(_) => D::parse(&bytes)
            .map(Some)
            .map_err(|cause| FileError::Document { path: path.to_owned(), cause }),
    }
}

pub fn write_file(path: &Path, document: &impl Document) -> Result<(), FileError> {
    let text =
        document.to_text().map_err(|cause| FileError::Document { path: path.to_owned(), cause })?;
    Ok(replace_file(path, &text)?)
}

/// It is no fault if the file is gone already.
pub fn remove_file(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(FileError::io(path, error)),
        _ => Ok(()),
    }
}

/// The `.json` files of a folder that need not exist, and what is wrong with those that cannot be read.
pub fn read_folder<D: Document>(folder: &Path) -> (Vec<(PathBuf, D)>, Vec<FileError>) {
    let (mut documents, mut errors) = (Vec::new(), Vec::new());
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return (documents, errors),
        Err(error) => return (documents, vec![FileError::io(folder, error)]),
        Ok(entries) => entries.flatten().map(|entry| entry.path()),
    };
    for path in entries.filter(|it| it.extension().is_some_and(|it| it == "json") && it.is_file()) {
        match read_file(&path) {
            Ok(document) => documents.extend(document.map(|it| (path, it))),
            Err(error) => errors.push(error),
        }
    }
    (documents, errors)
}
