use hitstop_net::{Invite, InviteError};

/// The invite in a message, even one that a mail program has broken into lines. Text without a whole
/// invite is only trimmed.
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
    if joined.is_empty() { text.trim().to_owned() } else { joined }
}

#[cfg(test)]
mod tests {
    use hitstop_net::{Keypair, RoomSecret};

    use super::*;

    #[test]
    fn an_invite_is_found_however_it_was_sent() {
        let invite = Invite {
            addresses: vec![([127, 0, 0, 1], 7777).into()],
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
        assert_eq!(find_target(" [::1]:7777\n"), "[::1]:7777");
    }
}
