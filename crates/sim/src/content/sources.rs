use xxhash_rust::xxh3::Xxh3;

macro_rules! embedded {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../content/", $name)))),*]
    };
}

pub(super) const EMBEDDED: [(&str, &str); 11] = embedded!(
    "ships.toml",
    "weapons.toml",
    "enemies.toml",
    "affixes.toml",
    "bosses.toml",
    "artifacts.toml",
    "upgrades.toml",
    "loot.toml",
    "run.toml",
    "events.toml",
    "sectors.toml"
);

/// The key of each file's list, in the same order.
pub(super) const LIST_KEYS: [&str; EMBEDDED.len()] = [
    "ship", "weapon", "enemy", "affix", "boss", "artifact", "upgrade", "prop", "level", "event",
    "sector",
];

/// TOML cannot hold this character, so it can part one file from the next.
const SEPARATOR: &str = "\0";

/// The text of every content file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources(pub(super) [String; EMBEDDED.len()]);

impl Sources {
    pub const MAX_FILE_BYTES: usize = 128 * 1024;
    pub const MAX_PACK_BYTES: usize = (Self::MAX_FILE_BYTES + 1) * EMBEDDED.len();

    pub fn built_in() -> Sources {
        Sources(EMBEDDED.map(|(_, text)| text.to_owned()))
    }

    /// Each file's name and text.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &str)> {
        EMBEDDED.iter().zip(&self.0).map(|((name, _), text)| (*name, text.as_str()))
    }

    /// `None` if no content file has this name.
    pub fn file_mut(&mut self, name: &str) -> Option<&mut String> {
        Some(&mut self.0[EMBEDDED.iter().position(|(known, _)| *known == name)?])
    }

    pub fn pack(&self) -> Vec<u8> {
        self.0.join(SEPARATOR).into_bytes()
    }

    /// A replay from before a file was added lacks it, and gets the built-in one.
    pub fn unpack(bytes: &[u8]) -> Option<Sources> {
        let mut packed = str::from_utf8(bytes).ok()?.splitn(EMBEDDED.len(), SEPARATOR);
        Some(Sources(EMBEDDED.map(|(_, built_in)| packed.next().unwrap_or(built_in).to_owned())))
    }

    /// Of the values, so that comments, layout and line ends make no difference.
    pub(super) fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for text in &self.0 {
            hasher.update(text.parse::<toml::Table>().unwrap_or_default().to_string().as_bytes());
            hasher.update(SEPARATOR.as_bytes());
        }
        hasher.digest()
    }
}
