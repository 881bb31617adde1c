//! What has been said in the room, and who has come and gone.

use std::collections::{BTreeMap, VecDeque};

use hitstop_protocol::{Member, RoomMessage, ShipId};

use crate::view::effects::Fade;

const MAX_ENTRIES: usize = 50;
const FRESH_SECONDS: f32 = 10.0;
/// For this long, the players that a server introduces were there already, and are not announced.
const INTRODUCTION_SECONDS: f32 = 2.0;

#[derive(Default)]
pub struct Chat {
    entries: VecDeque<ChatEntry>,
    /// As last heard of, to tell what has changed and to name who has left.
    members: BTreeMap<ShipId, Member>,
    /// Runs from the first member heard of.
    introductions: Fade,
}

pub struct ChatEntry {
    pub voice: Speaker,
    pub text: String,
    /// With the chat closed, an entry is shown only while this runs.
    pub freshness: Fade,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Speaker {
    /// A spectator has no ship.
    Player {
        ship: Option<ShipId>,
        name: String,
    },
    Server,
    /// Tells of this player's coming or going.
    Roster {
        name: String,
    },
}

impl Chat {
    pub fn add(&mut self, voice: Speaker, text: impl Into<String>) {
        let freshness = Fade::over(FRESH_SECONDS);
        self.entries.push_front(ChatEntry { voice, text: text.into(), freshness });
        self.entries.truncate(MAX_ENTRIES);
    }

    /// Lines fade only in a fight, where they are in the way.
    pub fn advance(&mut self, seconds: f32, is_fighting: bool) {
        self.introductions.advance(seconds);
        if is_fighting {
            self.entries.iter_mut().for_each(|entry| entry.freshness.advance(seconds));
        }
    }

    pub fn hear(&mut self, message: &RoomMessage) {
        match message {
            RoomMessage::Chat { ship, name, line } => {
                self.add(
                    Speaker::Player { ship: *ship, name: name.as_str().to_owned() },
                    line.as_str(),
                );
            }
            RoomMessage::Notice(line) => self.add(Speaker::Server, line.as_str()),
            RoomMessage::Member(member) => self.meet(member),
            RoomMessage::Left { ship } => {
                if let Some(member) = self.members.remove(ship) {
                    self.tell_of(&member, "left");
                }
            }
            _ => {}
        }
    }

    /// For a new seat, where the server introduces everyone again.
    pub fn forget_members(&mut self) {
        self.members.clear();
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &ChatEntry> {
        self.entries.iter()
    }

    fn meet(&mut self, member: &Member) {
        if self.members.is_empty() {
            self.introductions = Fade::over(INTRODUCTION_SECONDS);
        }
        let was_away = self.members.insert(member.ship, member.clone()).map(|it| it.is_away);
        match (was_away, member.is_away) {
            (None, _) if !self.introductions.is_running() => self.tell_of(member, "joined"),
            (Some(false), true) => self.tell_of(member, "lost the connection"),
            (Some(true), false) => self.tell_of(member, "is back"),
            _ => {}
        }
    }

    fn tell_of(&mut self, member: &Member, news: &str) {
        self.add(Speaker::Roster { name: member.name.to_string() }, news);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn member(seat: u8, name: &str, is_away: bool) -> RoomMessage {
        let (ship, name) = (ShipId(seat), name.parse().unwrap());
        RoomMessage::Member(Member { is_away, ..Member::new(ship, name) })
    }

    fn texts(chat: &Chat) -> Vec<String> {
        let text = |entry: &ChatEntry| match &entry.voice {
            Speaker::Roster { name } => format!("{name} {}", entry.text),
            _ => entry.text.clone(),
        };
        chat.entries.iter().rev().map(text).collect()
    }

    #[test]
    fn comings_and_goings_are_told_once_and_introductions_never() {
        let mut chat = Chat::default();
        for _seat in 0..2 {
            chat.forget_members();
            chat.hear(&member(0, "Ada", false));
            chat.hear(&member(1, "Bo", false));
            chat.advance(INTRODUCTION_SECONDS, true);
        }
        for is_away in [false, false, true, false] {
            chat.hear(&member(2, "Cy", is_away));
        }
        chat.hear(&RoomMessage::Left { ship: ShipId(1) });
        chat.hear(&RoomMessage::Left { ship: ShipId(9) });
        assert_eq!(texts(&chat), ["Cy joined", "Cy lost the connection", "Cy is back", "Bo left"]);
    }

    #[test]
    fn a_flood_leaves_only_the_newest_lines() {
        let mut chat = Chat::default();
        for number in 0..1000 {
            chat.hear(&RoomMessage::Notice(number.to_string().parse().unwrap()));
        }
        assert_eq!((texts(&chat).len(), texts(&chat).pop()), (MAX_ENTRIES, Some("999".into())));
    }

    #[test]
    fn a_line_fades_in_a_fight_but_not_in_the_lobby() {
        for (is_fighting, is_fresh) in [(true, false), (false, true)] {
            let mut chat = Chat::default();
            chat.add(Speaker::Server, "Welcome");
            chat.advance(FRESH_SECONDS, is_fighting);
            assert_eq!(chat.entries[0].freshness.is_running(), is_fresh);
        }
    }
}
