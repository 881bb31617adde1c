//! A log file of bounded size, which belongs to one running game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};

/// A full file becomes the one older file that is kept.
const MAX_BYTES: usize = 1 << 20;
const MAX_WINDOWS: u32 = 8;

pub struct LogFile {
    path: PathBuf,
    file: Mutex<FileRotate<AppendCount>>,
    /// A file of its own, because on Windows a locked log could not be read.
    _lock: File,
}

impl LogFile {
    /// Carries on with the first log in the folder that no other window is writing.
    pub fn open_in(folder: &Path) -> io::Result<LogFile> {
        fs::create_dir_all(folder)?;
        for window in 1..=MAX_WINDOWS {
            let path = folder.join(format!("hitstop-{window}.log"));
            let lock = append_to(&path.with_extension("lock"))?;
            if lock.try_lock().is_ok() {
                // The library would drop every line in silence if it could not open the file.
                append_to(&path)?;
                let (older, limit) = (AppendCount::new(1), ContentLimit::Bytes(MAX_BYTES));
                let file = FileRotate::new(&path, older, limit, Compression::None, None);
                return Ok(LogFile { file: Mutex::new(file), path, _lock: lock });
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Write for &LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Windows locks only a file that is open for reading or overwriting.
fn append_to(path: &Path) -> io::Result<File> {
    File::options().create(true).read(true).append(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_write_two_logs_and_a_later_one_adds_to_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let open = || LogFile::open_in(folder.path()).unwrap();
        let (first, second) = (open(), open());
        write!(&first, "first ").unwrap();
        write!(&second, "second").unwrap();
        // On Unix a child that another test is starting may share the lock, and keep it after a drop.
        #[cfg(unix)]
        first._lock.unlock().unwrap();
        let LogFile { path, .. } = { first };
        write!(&open(), "third").unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "first third");
        assert_eq!(fs::read_to_string(second.path()).unwrap(), "second");
    }

    #[test]
    fn a_flood_keeps_two_bounded_files_and_the_newest_line() {
        let folder = tempfile::tempdir().unwrap();
        let log = LogFile::open_in(folder.path()).unwrap();
        for length in [300_000; 12].into_iter().chain([3_000_000]) {
            (&log).write_all(&vec![b'.'; length]).unwrap();
        }
        write!(&log, "the end").unwrap();
        let files = fs::read_dir(folder.path()).unwrap();
        let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
        assert!((MAX_BYTES..=2 * MAX_BYTES).contains(&(bytes as usize)), "{bytes}");
        assert!(fs::read_to_string(log.path()).unwrap().ends_with("the end"));
    }
}
