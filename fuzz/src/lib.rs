//! Random bytes seldom get far into a format, so most targets change something valid instead.

use arbitrary::Arbitrary;

#[derive(Arbitrary, Debug)]
pub struct Edit {
    at: u16,
    change: Change,
}

#[derive(Arbitrary, Debug)]
enum Change {
    Set(u8),
    SetWord([u8; 4]),
    Insert(Vec<u8>),
    Remove(u8),
    Truncate,
}

pub fn edited(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for Edit { at, change } in edits {
        let start = usize::from(*at) * (bytes.len() + 1) / (1 << 16);
        let (removed, inserted): (usize, &[u8]) = match change {
            Change::Set(byte) => (1, std::slice::from_ref(byte)),
            Change::SetWord(word) => (word.len(), word),
            Change::Insert(more) => (0, more),
            Change::Remove(count) => (usize::from(*count), &[]),
            Change::Truncate => (bytes.len(), &[]),
        };
        bytes.splice(start..bytes.len().min(start + removed), inserted.iter().copied());
    }
    bytes
}
