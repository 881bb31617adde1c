/// Breaks after spaces, and within a word that is too long. Unlike a blurb, a player's words and a
/// file's path must lose nothing, so the rows add up to the text.
pub fn rows(text: &str, columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut rest = text;
    while let Some((overflow, _)) = rest.char_indices().nth(columns.max(1)) {
        let end = rest[..overflow].rfind(' ').map_or(overflow, |space| space + 1);
        rows.push(rest[..end].to_owned());
        rest = &rest[end..];
    }
    rows.push(rest.to_owned());
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_break_after_spaces_or_else_between_characters_and_lose_nothing() {
        assert_eq!(rows("one two three", 8), ["one two ", "three"]);
        assert_eq!(rows("a größtmöglich", 5), ["a ", "größt", "mögli", "ch"]);
    }
}
