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

/// Breaks at line ends, between words, and inside a word that is too long. Nothing is left out.
pub fn fold(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((limit, next)) = rest.char_indices().nth(columns.max(1)) {
            let space = rest[..limit + next.len_utf8()].rfind(' ').filter(|&at| at > 0);
            let (line, after) = rest.split_at(space.unwrap_or(limit));
            lines.push(line);
            rest = after.trim_start();
        }
        lines.push(rest);
    }
    lines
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
    fn folded_text_stays_within_its_columns_and_keeps_every_word() {
        assert_eq!(fold("one two three\r\nfour", 7), ["one two", "three", "four"]);
        assert_eq!(fold("größenwahn", 4), ["größ", "enwa", "hn"]);
    }

    #[test]
    fn wrapped_text_stays_within_its_columns_and_lines() {
        assert_eq!(wrap("one two three", 7, 3), ["one two", "three"]);
        assert_eq!(wrap("one two three four five", 7, 2), ["one two", "three …"]);
        assert_eq!(wrap("unbreakable", 7, 2), ["unbrea…"]);
    }
}
