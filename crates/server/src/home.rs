use std::path::{Path, PathBuf};

/// Reads a leading `~` as the home folder, as a shell does and a config file or a variable cannot.
/// `beside` is what a relative path starts from. A folder that really is named `~` keeps its meaning.
pub fn expand_home(beside: &Path, path: &Path) -> PathBuf {
    let as_typed = beside.join(path);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) if !as_typed.exists() => home.join(rest),
        _ => as_typed,
    }
}
