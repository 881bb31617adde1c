//! Fitting text from a server's content into the room that there is for it.

/// "shock-lance" becomes "SHOCK LANCE".
pub fn heading(name: &str) -> String {
    name.replace(['-', '_'], " ").to_uppercase()
}

pub(super) fn cut(text: &str, columns: usize) -> String {
    if text.chars().count() <= columns {
        return text.to_owned();
    }
    text.chars().take(columns.saturating_sub(1)).chain(['…']).collect()
}

/// Breaks between words, and cuts a word or a last line that is too long.
pub(super) fn wrap(text: &str, columns: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() >= most_lines;
        match lines.last_mut() {
            Some(line) if is_last || line.chars().count() + word.chars().count() < columns => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| cut(line, columns)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_by_characters_and_only_when_it_must_be() {
        assert_eq!(cut("größer", 6), "größer");
        assert_eq!(cut("größer", 5), "größ…");
    }

    #[test]
    fn wrapped_text_stays_within_its_columns_and_lines() {
        assert_eq!(wrap("one two three", 7, 3), ["one two", "three"]);
        assert_eq!(wrap("one two three four five", 7, 2), ["one two", "three …"]);
        assert_eq!(wrap("unbreakable", 7, 2), ["unbrea…"]);
    }
}
