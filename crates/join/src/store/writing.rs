//! Private (0600) files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{StoreError, io_error};

/// A kill at any moment leaves the old file or the new. If `path` is a link, its target is replaced.
pub fn replace_file(path: &Path, contents: &str) -> Result<(), StoreError> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let replace = || {
        stage(&target, contents)?.persist(&target)?;
        sync_folder(&target)
    };
    replace().map_err(io_error(path))
}

/// Fails with `AlreadyExists` if there is such a file.
pub(super) fn create_file(path: &Path, contents: &str) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    if create_unseen(path, contents).is_ok() {
        return sync_folder(path);
    }
    stage(path, contents)?.persist_noclobber(path)?;
    sync_folder(path)
}

/// The file has no name until it is whole, so a kill leaves no copy of it. Not every file system can.
#[cfg(target_os = "linux")]
fn create_unseen(path: &Path, contents: &str) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mut file = File::from(open(folder_of(path)?, flags, Mode::RUSR | Mode::WUSR)?);
    file.write_all(contents.as_bytes())?;
    file.sync_all()?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, handle, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

/// Writes a file beside `path`, ready to be renamed to it, and removes those that killed writers left.
/// A writer that lives holds a lock on its own.
fn stage(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = folder_of(path)?;
    let prefix = format!(".{}.staged-", path.file_name().unwrap_or_default().display());
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix)
            && entry.metadata().is_ok_and(|it| it.len() > 0)
            && File::open(entry.path()).is_ok_and(|left| left.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
    let mut file = tempfile::Builder::new().prefix(&prefix).tempfile_in(folder)?;
    let _ = file.as_file().lock();
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Creates it if need be.
fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let mut folder = std::path::absolute(path)?;
    folder.pop();
    fs::create_dir_all(&folder).map(|()| folder)
}

/// Makes a new name outlast a power cut. Windows cannot open a folder, and journals names anyway.
fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(folder_of(path)?).map_or(Ok(()), |folder| folder.sync_all())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_killed_writer_left_goes_with_the_next_write_and_a_living_writers_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("recent.toml");
        let living = stage(&path, "on its way").unwrap();
        let left = folder.path().join(".recent.toml.staged-abc");
        fs::write(&left, "a secret").unwrap();
        replace_file(&path, "new").unwrap();
        assert_eq!([left.exists(), living.path().exists()], [false, true]);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [target, link] = ["kept", "link"].map(|name| folder.path().join(name));
        fs::write(&target, "old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        replace_file(&link, "new").unwrap();
        assert_eq!(
            (fs::read_to_string(target).unwrap(), link.is_symlink()),
            ("new".to_owned(), true)
        );
    }
}
