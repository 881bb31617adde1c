//! The bots that a room flies beside its people. They have no say in starting, pausing or kicking.

use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, choose, decide};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{
    ClassChoice, Controls, Intervention, MAX_SHIPS, Member, Name, RoomMessage, ShipId,
    TICKS_PER_SECOND, Unlocks, Upcoming,
};

use super::Room;
use super::seating::class_for;

const DECISION_TICKS: i32 = (TICKS_PER_SECOND / DECISIONS_PER_SECOND) as i32;
/// A decision acts this much later, so that clients hear of it in time to predict it.
const REACTION_TICKS: i32 = DECISION_TICKS - 1;

#[derive(Default)]
pub(super) struct Wingmen {
    /// Each with the controls that it has last decided on.
    ships: Vec<(ShipId, Controls)>,
    /// The tick from which those hold. `None` until a run's first decision.
    due: Option<Tick>,
    /// Reused memory.
    scene: Scene,
}

/// They are numbered from 1.
pub(crate) fn wingman_name(number: u8) -> Name {
    format!("Wingman {number}").parse().expect("a plain name")
}

impl Wingmen {
    pub fn ships(&self) -> impl Iterator<Item = (ShipId, Name)> {
        self.ships.iter().zip(1..).map(|(&(ship, _), number)| (ship, wingman_name(number)))
    }

    pub fn has(&self, ship: ShipId) -> bool {
        self.ships.iter().any(|it| it.0 == ship)
    }

    /// The controls that change with `tick`.
    pub fn due_at(&self, tick: Tick) -> &[(ShipId, Controls)] {
        if self.due == Some(tick) { &self.ships } else { &[] }
    }

    /// What each will do in the ticks after `last_run`.
    pub fn upcoming(&self, last_run: Tick) -> impl Iterator<Item = Upcoming> {
        let wait = self.due.map_or(0, |due| due.since(last_run));
        self.ships.iter().map(move |&(ship, controls)| Upcoming {
            ship,
            ticks: (wait + DECISION_TICKS - 1).max(0) as u8,
            changes: (wait > 0).then_some((wait as u8, controls)).into_iter().collect(),
        })
    }
}

impl Room {
    /// Brings their number to what the options ask for, as far as there are seats. `reserve` more are
    /// kept free for people.
    pub(super) fn settle_wingmen(&mut self, reserve: usize) {
        let free = MAX_SHIPS.saturating_sub(self.seats.len() + reserve);
        let wanted = usize::from(self.options.wingmen).min(free);
        while self.wingmen.ships.len() > wanted
            && let Some((id, _)) = self.wingmen.ships.pop()
        {
            self.world.sim().ship(id).iter().for_each(|ship| self.leave_log(ship));
            self.intervene(Intervention::RemoveShip(id));
            self.roster.retain(|member| member.ship != id);
            self.tell_all(&RoomMessage::Left { ship: id });
        }
        // A person sits down first, and so has the first colour.
        while self.wingmen.ships.len() < wanted
            && !self.seats.is_empty()
            && let Some(id) = self.free_id(None)
        {
            self.wingmen.ships.push((id, Controls::default()));
            self.issue_wingman_ship(self.wingmen.ships.len() - 1);
        }
    }

    pub(super) fn issue_wingman_ships(&mut self) {
        self.wingmen.due = None;
        (0..self.wingmen.ships.len()).for_each(|index| self.issue_wingman_ship(index));
    }

    fn issue_wingman_ship(&mut self, index: usize) {
        let Some(member) = self.wingman_members().nth(index) else { return };
        let (ship, _) =
            self.enter_log(member.ship, None, &member.name, member.class, &Unlocks::All);
        self.wingmen.ships[index].1 = ship.controls;
        self.intervene(Intervention::PutShip(Box::new(ship)));
    }

    pub(super) fn wingman_members(&self) -> impl Iterator<Item = Member> {
        let class_of = |ship| {
            let sim = self.world.sim();
            let saved = self.is_resuming().then(|| sim.ship(ship)).flatten();
            let usual = || class_for(sim.content(), &ClassChoice::Varied, &Unlocks::All, ship);
            saved.map_or_else(usual, |it| it.build.class)
        };
        self.wingmen.ships().map(move |(ship, name)| Member {
            class: class_of(ship),
            is_wingman: true,
            is_ready: true,
            is_in_lobby: true,
            ..Member::new(ship, name)
        })
    }

    /// Call this after each tick.
    pub(super) fn fly_wingmen(&mut self) {
        let (sim, Wingmen { ships, due, scene }) = (self.world.sim(), &mut self.wingmen);
        let next_due = sim.tick() + REACTION_TICKS;
        let is_time = due.is_none_or(|due| next_due.since(due) >= DECISION_TICKS);
        if ships.is_empty() || !is_time || !self.world.is_fighting() {
            return;
        }
        *due = Some(next_due);
        sim.capture(scene);
        let mut picks = Vec::new();
        for (id, controls) in ships {
            *controls = decide(scene, *id, sim.content(), sim.terrain(), *controls);
            picks.extend(scene.ship(*id).and_then(|ship| {
                let (offer_number, answer) =
                    (ship.build.picks.offer_number, choose(sim.content(), ship)?);
                Some(Intervention::Pick { ship: *id, offer_number, answer })
            }));
        }
        picks.into_iter().for_each(|pick| self.intervene(pick));
    }
}
