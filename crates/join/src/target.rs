use crate::code::is_grouped;
use crate::{Code, CodeError, Invite, InviteError};

/// The invite in a message, even one that a mail program has broken into lines, or else the code. Text
/// without either is taken for an address.
pub fn find_target(text: &str) -> String {
    let is_in_invite = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let begins_invite = |word: &&str| word.parse::<Invite>() != Err(InviteError::NotAnInvite);
    let words = text.split(|character| !is_in_invite(character));
    let mut joined = String::new();
    for word in words.skip_while(|word| !begins_invite(word)).filter(|word| !word.is_empty()) {
        joined += word;
        if joined.parse::<Invite>().is_ok() {
            break;
        }
    }
    if joined.is_empty() {
        find_code(text).unwrap_or(bare_address(text)).to_owned()
    } else {
        joined
    }
}

/// The word that is a code, or failing that, the one that is written like a code.
fn find_code(text: &str) -> Option<&str> {
    let words = || {
        let words = text.split_whitespace();
        words.map(|word| word.trim_matches(|it: char| !it.is_alphanumeric()))
    };
    let is_mistyped = |word: &&str| word.parse::<Code>() == Err(CodeError::Mistyped);
    (words().filter(|word| is_grouped(word)).find(|word| word.parse::<Code>().is_ok()))
        .or_else(|| words().find(|word| word.parse::<Code>().is_ok()))
        .or_else(|| words().filter(|word| is_grouped(word)).find(is_mistyped))
}

/// An address without what it is often copied with: quotes, a scheme, a closing slash, or the words
/// that a server prints before it.
pub fn bare_address(text: &str) -> &str {
    let text = text.trim().trim_matches(['"', '\'', '`', '<', '>', '“', '”']);
    let text = text.strip_prefix("listening on ").unwrap_or(text);
    let has_scheme = |(scheme, _): &(&str, &str)| scheme.chars().all(|it| it.is_ascii_alphabetic());
    text.split_once("://").filter(has_scheme).map_or(text, |(_, rest)| rest).trim_end_matches('/')
}

#[cfg(test)]
mod tests {
    use hitstop_net::Keypair;

    use super::*;
    use crate::RoomSecret;

    #[test]
    fn an_invite_is_found_however_it_was_sent() {
        let invite = Invite {
            addresses: vec![([127, 0, 0, 1], 7777).into()],
            hosts: Vec::new(),
            rendezvous: None,
            fingerprint: Keypair::generate().public().fingerprint(),
            room: Some("friends".into()),
            secret: Some(RoomSecret::generate()),
        }
        .to_string();
        let (head, tail) = invite.split_at(40);
        for message in [
            format!("  {invite}\r\n"),
            format!("invite {invite}"),
            format!("> {head}\r\n> {tail}\r\n"),
            format!("come and play: `{head} {tail}`, see you there"),
        ] {
            assert_eq!(find_target(&message), invite, "{message}");
        }
        for typed in [
            " [::1]:7777\n",
            "[::1]:7777/",
            "udp://[::1]:7777",
            "\"[::1]:7777\"",
            "listening on [::1]:7777",
        ] {
            assert_eq!(find_target(typed), "[::1]:7777", "{typed}");
        }
    }
}
