//! Making text from a server or a player fit among our own.

/// "shock-lance" becomes "SHOCK LANCE".
pub fn heading(name: &str) -> String {
    name.replace(['-', '_'], " ").to_uppercase()
}

/// For a player's text within a line of ours. Each then keeps its own direction of writing.
pub fn isolated(text: impl std::fmt::Display) -> String {
    format!("\u{200e}\u{2068}{text}\u{2069}")
}
