//! Content on disk: a folder whose files stand in for the built-in ones of the same name, and mods.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hitstop_sim::Content;
use hitstop_sim::content::{ContentError, Layers, Sources};

const MOD_SUFFIX: &str = ".mod.toml";
const MAX_MODS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum ContentDirError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: not a content file; the content files are {known}, and a mod's name ends in {MOD_SUFFIX}", path.display())]
    Unknown { path: PathBuf, known: String },
    #[error("{}: holds no content files; `hitstop-server export-content DIR` writes them", .0.display())]
    Empty(PathBuf),
    #[error("{} exists already; export into a new folder, so that nothing is overwritten", .0.display())]
    Occupied(PathBuf),
    #[error("{}: holds more than {MAX_MODS} mods", .0.display())]
    TooManyMods(PathBuf),
    #[error("in {}: {fault}", folder.display())]
    Invalid { folder: PathBuf, fault: Box<ContentError> },
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> ContentDirError {
    |cause| ContentDirError::Io { path: path.to_owned(), cause }
}

/// The built-in content, with the files that `folder` replaces, and then its mods in order of name.
pub fn load_content(folder: Option<&Path>) -> Result<Arc<Content>, ContentDirError> {
    let Some(folder) = folder else { return Ok(Content::built_in()) };
    let folder = &crate::expand_home(Path::new(""), folder);
    let (mut layers, mut mods, mut found_any) = (Layers::default(), Vec::new(), false);
    for entry in fs::read_dir(folder).map_err(at(folder))? {
        let path = entry.map_err(at(folder))?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // A misspelt file must not be passed over in silence. Editors' hidden and backup files can be.
        let lowercase = name.to_lowercase();
        if name.starts_with('.')
            || !(lowercase.ends_with(".toml") || lowercase.ends_with(".toml.txt"))
        {
            continue;
        }
        // Reading a little too much lets the parser name the limit.
        let limit = 2 * Sources::MAX_FILE_BYTES as u64;
        let text = File::open(&path)
            .and_then(|file| io::read_to_string(file.take(limit)))
            .map_err(at(&path))?;
        if lowercase.ends_with(MOD_SUFFIX) {
            mods.push((lowercase, name.into_owned(), text));
        } else if !layers.replace_file(&name, text) {
            let known =
                Sources::built_in().files().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
            return Err(ContentDirError::Unknown { path, known });
        }
        if mods.len() > MAX_MODS {
            return Err(ContentDirError::TooManyMods(folder.to_owned()));
        }
        found_any = true;
    }
    if !found_any {
        return Err(ContentDirError::Empty(folder.to_owned()));
    }
    let invalid =
        |fault| ContentDirError::Invalid { folder: folder.to_owned(), fault: Box::new(fault) };
    let mut content = layers.content().map_err(invalid)?;
    mods.sort();
    for (_, name, text) in mods {
        content = layers.apply_mod(&name, &text).map_err(invalid)?;
    }
    content.unused.iter().for_each(|entry| tracing::warn!("in {}: {entry}", folder.display()));
    Ok(Arc::new(content))
}

/// Writes the built-in content, unless any of its files is there already.
pub fn export_content(folder: &Path) -> Result<(), ContentDirError> {
    let sources = Sources::built_in();
    let files = || sources.files().map(|(name, text)| (folder.join(name), text));
    if let Some((path, _)) = files().find(|(path, _)| path.exists()) {
        return Err(ContentDirError::Occupied(path));
    }
    fs::create_dir_all(folder).map_err(at(folder))?;
    files().try_for_each(|(path, text)| {
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .map_err(at(&path))
    })
}
