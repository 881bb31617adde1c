//! What a room tells its players, and `Sessions`.

use hitstop_net::PeerId;
use hitstop_protocol::{Line, Member, RoomMessage, Welcome, wire};

use super::{Player, Room};
use crate::SeatKey;
use crate::messages::{Activity, RoomEvent, RoomStats};

impl Room {
    pub(super) fn welcome(&mut self, newcomer: &Player, their_content: u64, greeting: Vec<Line>) {
        let content = self.world.sim().content().clone();
        let welcome = Welcome {
            ship: newcomer.ship,
            rules: self.world.sim().rules(),
            content_hash: content.hash,
        };
        self.events.push(RoomEvent::Welcome(newcomer.peer, wire::encode(&welcome)));

        let pack = if their_content == content.hash { Vec::new() } else { content.sources.pack() };
        let pieces = pack.chunks(RoomMessage::PIECE_BYTES);
        let mut news: Vec<_> = ((0..pieces.len()).rev().zip(pieces))
            .map(|(left, piece)| RoomMessage::Content { bytes: piece.to_vec(), is_last: left == 0 })
            .collect();
        news.extend(self.roster.iter().cloned().map(RoomMessage::Member));
        news.push(self.options_message());
        news.extend(greeting.into_iter().map(RoomMessage::Notice));
        news.iter().for_each(|message| self.tell(newcomer.peer, message));
        self.send_checkpoint(newcomer.peer, newcomer.ship);
    }

    pub(super) fn announce_options(&mut self) {
        if std::mem::replace(&mut self.told_options, self.options) != self.options {
            self.tell_all(&self.options_message());
        }
    }

    fn options_message(&self) -> RoomMessage {
        RoomMessage::Options { options: self.options, max_wingmen: self.max_wingmen }
    }

    /// Tells only what has changed, so that a player who flips a switch all day floods nobody.
    pub(super) fn announce_roster(&mut self) {
        let members = self.seats.iter().filter_map(|seat| {
            Some(Member {
                ship: seat.ship,
                name: seat.name.clone()?,
                class: seat.saved_class.unwrap_or(seat.class),
                is_wingman: false,
                is_ready: seat.is_ready || self.starts_unasked(),
                is_in_lobby: seat.is_in_lobby,
                is_away: !seat.is_present() && seat.last_heard.is_some(),
                is_leader: self.leader() == Some(seat.key),
                wants_pause: self.asks_for_pause(seat) && self.is_named,
                path: seat.path,
            })
        });
        let roster: Vec<Member> = members.chain(self.wingman_members()).collect();
        for member in &roster {
            if !self.roster.contains(member) {
                self.tell_all(&RoomMessage::Member(member.clone()));
            }
        }
        self.roster = roster;
    }

    pub(super) fn report_stats(&mut self) {
        let (frozen, enemies) = (self.pacer.drained(), self.world.sim().enemy_count());
        let frozen_lately = frozen - std::mem::replace(&mut self.frozen_at_stats, frozen);
        self.events.push(RoomEvent::Stats(RoomStats {
            activity: match () {
                _ if self.world.is_gathering() => Activity::Lobby,
                _ if self.seats.iter().all(|seat| seat.is_in_lobby) && self.is_between_runs() => {
                    Activity::Lobby
                }
                _ if self.world.has_ended() => Activity::Results,
                _ if self.pacer.paused => Activity::Paused,
                _ => Activity::Fighting,
            },
            level: self.world.sim().run().level.map(|level| level.index.saturating_add(1)),
            enemies,
            test_speed: self.rates.test_speed.into(),
            frozen_share: frozen_lately.as_secs_f32().min(1.0),
            links: self.players.iter().map(|it| (it.peer, it.replicator.link())).collect(),
        }));
    }

    pub(super) fn tell_all(&mut self, message: &RoomMessage) {
        let bytes = wire::encode(message);
        self.events
            .extend(self.players.iter().map(|it| RoomEvent::Reliable(it.peer, bytes.clone())));
    }

    pub(super) fn notify(&mut self, key: SeatKey, text: &str) {
        if let (Some(peer), Ok(line)) = (self.player(key).map(|it| it.peer), text.parse()) {
            self.tell(peer, &RoomMessage::Notice(line));
        }
    }

    pub(super) fn notify_all(&mut self, text: &str) {
        text.parse().into_iter().for_each(|line| self.tell_all(&RoomMessage::Notice(line)));
    }

    pub(super) fn tell(&mut self, peer: PeerId, message: &RoomMessage) {
        self.events.push(RoomEvent::Reliable(peer, wire::encode(message)));
    }

    pub(super) fn send_damage_traces(&mut self) {
        for player in self.players.iter_mut().filter(|player| player.wants_damage_trace) {
            let seat = self.seats.iter().find(|seat| seat.key == player.key);
            let last = seat.and_then(|seat| seat.last_damage);
            if let Some(record) = last.filter(|_| last != player.damage_told) {
                player.damage_told = last;
                let message = RoomMessage::DamageTrace(record);
                self.events.push(RoomEvent::Reliable(player.peer, wire::encode(&message)));
            }
        }
    }
}
