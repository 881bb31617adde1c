//! Whether someone may join, and which room they get.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_net::{PeerId, PublicKey, Source};
use hitstop_progress::Checkpoint;
use hitstop_protocol::{JoinRequest, MAX_WINGMEN, Name, RoomRules, are_twins, wire};
use tracing::info;

use super::{Presence, RoomEntry, Session, Sessions};
use crate::messages::{PoolCommand, RoomCommand, RoomId};
use crate::room::wingman_name;
use crate::{SeatKey, Settings};

impl Sessions {
    pub(super) fn admit(
        &mut self,
        now: Instant,
        peer: PeerId,
        key: PublicKey,
        address: SocketAddr,
        request: &[u8],
    ) -> Result<(), DisconnectReason> {
        let mut request: Box<JoinRequest> =
            wire::decode(request).map_err(|_| DisconnectReason::ProtocolViolation)?;
        let fingerprint = key.fingerprint();
        self.access.check(now, fingerprint, address.ip())?;
        self.check_direct_ip(now, fingerprint, address)?;
        if request.rules_fingerprint != self.rules_fingerprint {
            return Err(DisconnectReason::RulesMismatch);
        }

        let key = SeatKey { key, slot: request.slot };
        let room = match self.reclaim(now, key, &request) {
            Some(room) => room,
            None => self.find_place(now, key, address, &request)?,
        };
        request.name = self.unique_name(key, room, &request.name);
        let (name, spectates) = (request.name.clone(), request.spectates);
        info!(name = name.as_str(), key = %fingerprint, %address, room = room.0, spectates, "player joined");
        let presence = Presence::Connected(peer);
        self.sessions.insert(key, Session { peer, room, name, address, spectates, presence });
        let pool = self.rooms.get(&room).map_or(0, |entry| entry.pool);
        self.peers.insert(peer, (key, pool));
        let adopt = |connection| (pool, PoolCommand::Adopt { connection, peer, key, room });
        self.commands.extend(self.listener.hand_over(peer, pool).map(adopt));
        let (path, greeting) = (self.path_of(address), self.motd.clone());
        self.command(room, RoomCommand::Admit { key, peer, path, request, greeting });
        self.advertise();
        Ok(())
    }

    /// Numbers a name that looks like another in the room, or like one that a wingman may come to have.
    fn unique_name(&self, key: SeatKey, room: RoomId, wanted: &Name) -> Name {
        let others = self.sessions.iter().filter(|&(&holder, it)| holder != key && it.room == room);
        let wingmen = (1..=MAX_WINGMEN).map(wingman_name);
        let taken: Vec<Name> = others.map(|(_, it)| it.name.clone()).chain(wingmen).collect();
        let is_invisible = wanted.folded().is_empty();
        let stem =
            if is_invisible { "Pilot".parse().expect("a plain name") } else { wanted.clone() };
        let mut candidates =
            [stem.clone()].into_iter().chain((2..).map(|number| stem.numbered(number)));
        candidates
            .find(|name| !taken.iter().any(|it| are_twins(it, name)))
            .expect("a room holds few names")
    }

    /// A seat's owner gets it back before any limit is asked, so that a dead connection cannot keep
    /// them out. One who asks for another room gives it up.
    fn reclaim(&mut self, now: Instant, key: SeatKey, request: &JoinRequest) -> Option<RoomId> {
        let &Session { room, spectates, presence, .. } = self.sessions.get(&key)?;
        if spectates == request.spectates && self.rooms.get(&room)?.name == folded(&request.room) {
            self.close_peer(presence, DisconnectReason::Replaced);
            return Some(room);
        }
        self.end_session(now, key, DisconnectReason::Replaced);
        None
    }

    fn find_place(
        &mut self,
        now: Instant,
        key: SeatKey,
        address: SocketAddr,
        request: &JoinRequest,
    ) -> Result<RoomId, DisconnectReason> {
        let secret = request.secret.map(RoomSecret);
        if let Some((name, own)) = &self.settings.only_room {
            let is_that_room = folded(&request.room) == Some(name.folded());
            check_secret(*own, secret.filter(|_| is_that_room))?;
        }
        self.check_limits(address)?;
        let fingerprint = key.key.fingerprint();
        self.resume_room(now, fingerprint, request)?;
        let room = match self.find_room(key, request)? {
            Some(room) => room,
            None if request.spectates => return Err(DisconnectReason::NoSuchRoom),
            None => self.open_room(request.room.clone(), secret, None)?,
        };
        self.rooms.entry(room).and_modify(|entry| {
            *(if request.spectates { &mut entry.spectators } else { &mut entry.pilots }) += 1;
            let awaited = &mut entry.saving.awaited;
            let place = awaited.iter().position(|&it| it == fingerprint && !request.spectates);
            place.into_iter().for_each(|place| _ = awaited.remove(place));
        });
        Ok(room)
    }

    fn check_limits(&self, address: SocketAddr) -> Result<(), DisconnectReason> {
        let source_of = |it: SocketAddr| Source::limited(it.ip(), &self.settings.trusted_sources);
        let neighbours = source_of(address).map_or(0, |source| {
            self.sessions.values().filter(|it| source_of(it.address) == Some(source)).count()
        });
        if self.drain.is_some() {
            Err(DisconnectReason::Draining)
        } else if self.sessions.len() >= self.settings.max_players {
            Err(DisconnectReason::ServerFull)
        } else if neighbours >= self.settings.max_per_address {
            Err(DisconnectReason::Throttled)
        } else {
            Ok(())
        }
    }

    /// `None` if the request needs a new room.
    fn find_room(
        &self,
        key: SeatKey,
        request: &JoinRequest,
    ) -> Result<Option<RoomId>, DisconnectReason> {
        let fingerprint = key.key.fingerprint();
        let awaits = |entry: &RoomEntry| entry.saving.awaited.contains(&fingerprint);
        let has_space = |entry: &RoomEntry| match request.spectates {
            true => entry.spectators < self.settings.max_spectators,
            false if awaits(entry) => entry.pilots < self.settings.room_size.into(),
            false => entry.pilots + entry.saving.awaited.len() < self.settings.room_size.into(),
        };
        let bar = |entry: &RoomEntry| {
            entry.barred.iter().find(|it| it.0 == fingerprint).map(|it| it.1.clone())
        };
        let name = folded(&request.room);
        if name.is_none() {
            // One who returns to a run gets their ship back there.
            let resumed = self.rooms.iter().filter(|(_, entry)| awaits(entry)).map(|(&id, _)| id);
            let mut candidates =
                resumed.chain(self.former_rooms(key.key)).chain(self.rooms.keys().copied());
            let is_open = |it: &RoomEntry| it.name.is_none() && has_space(it) && bar(it).is_none();
            return Ok(candidates.find(|id| self.rooms.get(id).is_some_and(is_open)));
        }
        let Some((&id, entry)) = self.rooms.iter().find(|(_, entry)| entry.name == name) else {
            return Ok(None);
        };
        entry.secret.map_or(Ok(()), |own| check_secret(own, request.secret.map(RoomSecret)))?;
        if let Some(reason) = bar(entry) {
            Err(reason)
        } else if !has_space(entry) {
            Err(DisconnectReason::RoomFull)
        } else {
            Ok(Some(id))
        }
    }

    pub(super) fn open_room(
        &mut self,
        name: Option<Name>,
        secret: Option<RoomSecret>,
        resumed: Option<(Arc<Checkpoint>, usize)>,
    ) -> Result<RoomId, DisconnectReason> {
        if self.rooms.len() >= self.settings.max_rooms {
            return Err(DisconnectReason::ServerFull);
        }
        let pool = self.quietest_pool().ok_or(DisconnectReason::Busy)?;
        let Settings { seed, mode, freeze_budget, .. } = *self.settings;
        let seed = seed.wrapping_add(self.rooms_opened);
        let rules = RoomRules { seed, arena: true, mode, freeze_budget };
        let room = self.list_room(name.clone(), secret.filter(|_| name.is_some()), pool);
        info!(
            room = room.0,
            name = name.as_ref().map(Name::as_str),
            seed,
            thread = pool,
            "room opened"
        );
        self.command(room, RoomCommand::Open { rules, is_named: name.is_some(), resumed });
        Ok(room)
    }

    /// `None` if every pool is overrunning.
    fn quietest_pool(&self) -> Option<usize> {
        let calm =
            (0..self.is_pool_overloaded.len()).filter(|&pool| !self.is_pool_overloaded[pool]);
        calm.min_by_key(|&pool| self.rooms.values().filter(|entry| entry.pool == pool).count())
    }

    pub(crate) fn list_lasting_room(&mut self) -> RoomId {
        let room = self.list_room(None, None, 0);
        self.rooms.entry(room).and_modify(|entry| entry.closes_when_empty = false);
        room
    }

    fn list_room(
        &mut self,
        title: Option<Name>,
        secret: Option<RoomSecret>,
        pool: usize,
    ) -> RoomId {
        self.rooms_opened += 1;
        let (barred, saving, stats) = Default::default();
        let entry = RoomEntry {
            name: folded(&title),
            title,
            secret,
            pool,
            pilots: 0,
            spectators: 0,
            barred,
            saving,
            closes_when_empty: true,
            stats,
        };
        self.rooms.insert(RoomId(self.rooms_opened), entry);
        RoomId(self.rooms_opened)
    }
}

pub(super) fn folded(name: &Option<Name>) -> Option<String> {
    name.as_ref().map(Name::folded)
}

pub(super) fn check_secret(
    own: RoomSecret,
    given: Option<RoomSecret>,
) -> Result<(), DisconnectReason> {
    match given {
        Some(given) if given == own => Ok(()),
        Some(_) => Err(DisconnectReason::InviteLapsed),
        None => Err(DisconnectReason::NotInvited),
    }
}
