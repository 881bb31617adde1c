//! What a run measured. `docs/harness.md` describes each field.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::time::Duration;

use hitstop_clock::{FreezeSource, Verdict};
use hitstop_protocol::state::{Life, Record};
use hitstop_protocol::{EnemyId, Freeze, ShipId, TimedSignal};
use hitstop_server::Room;
use serde::Serialize;
use serde_json::{Value, json};

use crate::audit::Audit;
use crate::participant::Participant;
use crate::scenario::number;
use crate::truth::Truth;
use crate::{Scenario, Timeline};

/// A freeze is on impact if the client began it within this many ticks of the server's.
const ON_IMPACT_TICKS: i32 = 2;

#[derive(Debug, Serialize)]
pub struct Report {
    scenario: String,
    server: ServerReport,
    clients: Vec<ClientReport>,
    /// The scenario's expectations that were not met.
    pub failures: Vec<String>,
    #[serde(skip)]
    pub timeline: Timeline,
    /// The real time of each frame that applied a snapshot. It differs from run to run, so it is not printed.
    #[serde(skip)]
    pub reconciles: Vec<Duration>,
}

#[derive(Debug, Serialize)]
struct ServerReport {
    ticks: u32,
    seconds: f64,
    outcome: &'static str,
    level_ups: u16,
    frozen_ms: f64,
    frozen_share: f64,
    freezes: Vec<FreezeReport>,
    freeze_counts: BTreeMap<FreezeSource, u64>,
    signals: Vec<Value>,
    signal_counts: BTreeMap<&'static str, u64>,
    damage: Vec<Value>,
    ships: Vec<ShipReport>,
    enemies: Vec<EnemyReport>,
    most_enemies: usize,
}

#[derive(Debug, Serialize)]
struct FreezeReport {
    tick: i32,
    ms: f64,
    ship: ShipId,
    source: FreezeSource,
}

#[derive(Debug, Serialize)]
struct ShipReport {
    hp: f32,
    shield: f32,
    life: &'static str,
    defiance_tokens: u8,
    kill_streak: u32,
    #[serde(flatten)]
    record: Record,
    x: f32,
    y: f32,
    speed: f32,
}

#[derive(Debug, Serialize)]
struct EnemyReport {
    hp: f32,
    shield: f32,
}

#[derive(Debug, Serialize)]
struct ClientReport {
    paused_ms: f64,
    pause_error_ms: f64,
    signals: Vec<Value>,
    signals_exact: bool,
    late_input_share: f64,
    #[serde(flatten)]
    freezes: FreezeTally,
    ship_error_p99: f64,
    near_error_p95: f64,
    view_error_p95: f64,
    view_known_share: f64,
    down_bytes_per_s: f64,
    up_bytes_per_s: f64,
    view_filled_after_s: Option<f64>,
    largest_datagram: usize,
    audits: Vec<Audit>,
}

#[derive(Debug, Default, Serialize)]
struct FreezeTally {
    own_freezes: usize,
    own_freezes_on_impact: usize,
    played_freezes: usize,
    false_freezes: usize,
    missed_freezes: usize,
    repeated_freezes: usize,
}

pub(crate) fn millis(span: Duration) -> f64 {
    span.as_micros() as f64 / 1000.0
}

fn signal_entry(timed: &TimedSignal, truth: &Truth) -> Value {
    let name = timed.signal.name();
    let mut entry = json!(timed.signal)[name].take();
    (entry["tick"], entry["name"]) = (truth.number(timed.tick).into(), name.into());
    entry
}

impl Report {
    pub(crate) fn new(
        scenario: &Scenario,
        room: &mut Room,
        truth: &Truth,
        participants: &mut [Participant],
    ) -> Report {
        let server = ServerReport::new(scenario, room, truth);
        let clients =
            participants.iter_mut().map(|it| ClientReport::new(scenario, room, truth, it));
        let clients = clients.collect();
        let lanes = participants.iter().map(|it| &it.lane);
        let timeline = Timeline {
            seconds: server.seconds,
            lanes: [&truth.lane].into_iter().chain(lanes).cloned().collect(),
            lead_caption: "Lead of the prediction over the server, in ticks",
        };
        let reconciles = participants.iter().flat_map(|it| &it.reconciles).copied().collect();
        let report = Report {
            scenario: scenario.name.clone(),
            server,
            clients,
            failures: Vec::new(),
            timeline,
            reconciles,
        };
        let fields = json!(report);
        let failures =
            scenario.expect.iter().filter_map(|(path, it)| it.check(path, &fields).err());
        // Freezes and pauses take wall time, so the file alone cannot tell which ticks will run.
        let was_cut_short = scenario.stop_at_end_of_run && truth.first_ending.is_some();
        let unreached =
            scenario.last_scripted_tick().filter(|&tick| tick >= truth.ticks && !was_cut_short);
        let unreached = unreached
            .map(|tick| format!("tick {tick} is scripted, but only {} ticks ran", truth.ticks));
        Report { failures: failures.chain(unreached).collect(), ..report }
    }
}

impl ServerReport {
    fn new(scenario: &Scenario, room: &mut Room, truth: &Truth) -> ServerReport {
        let (scene, mut ships) = (room.sim.scene(), room.ships());
        ships.sort_by_key(|ship| ship.id);
        let ships = ships.iter().map(|ship| ShipReport {
            life: match ship.vitals.life {
                Life::Flying => "flying",
                Life::Defying { .. } => "defying",
                Life::Wrecked { .. } => "wreck",
            },
            defiance_tokens: ship.vitals.defiance_tokens,
            hp: ship.vitals.hp,
            shield: ship.vitals.shield,
            kill_streak: ship.tally.streak,
            record: ship.record,
            x: ship.flight.position.x,
            y: ship.flight.position.y,
            speed: ship.flight.velocity.length(),
        });
        let health: HashMap<_, _> = scene.enemies.iter().map(|it| (it.id, it.health)).collect();
        let enemies = (0..scenario.enemies.len() as u32)
            .map(|id| health.get(&EnemyId(id)).copied().unwrap_or_default())
            .map(|health| EnemyReport { hp: health.hp, shield: health.shield });
        let freezes = truth.freezes.iter().map(|freeze| FreezeReport {
            tick: truth.number(freeze.tick),
            ms: millis(freeze.impact.length()),
            ship: freeze.ship,
            source: freeze.impact.source,
        });
        let mut freeze_counts = BTreeMap::new();
        truth
            .freezes
            .iter()
            .for_each(|it| *freeze_counts.entry(it.impact.source).or_default() += 1);
        let damage = truth.damage.iter().map(|&(tick, record)| {
            let mut entry = json!(record);
            entry["tick"] = truth.number(tick).into();
            entry
        });
        ServerReport {
            ticks: truth.ticks,
            seconds: truth.seconds.unwrap_or_default(),
            outcome: truth
                .first_ending
                .map_or("undecided", |won| if won { "victory" } else { "defeat" }),
            level_ups: scene.run.level_ups,
            frozen_ms: millis(room.pacer.drained()),
            frozen_share: room.pacer.drained().as_secs_f64() / truth.seconds.unwrap_or_default(),
            freezes: freezes.collect(),
            freeze_counts,
            signals: truth.signals.iter().map(|it| signal_entry(it, truth)).collect(),
            signal_counts: truth.signal_counts.clone(),
            damage: damage.collect(),
            ships: ships.collect(),
            enemies: enemies.collect(),
            most_enemies: truth.most_enemies,
        }
    }
}

impl ClientReport {
    fn new(
        scenario: &Scenario,
        room: &Room,
        truth: &Truth,
        seen: &mut Participant,
    ) -> ClientReport {
        let paused = seen.client.game().map_or(Duration::ZERO, |game| game.paused_total());
        let [(began, start), (stopped, end)] = seen.traffic;
        let ticks = truth.ticks.saturating_sub(
            seen.heard.joined_at.map_or(0, |tick| truth.number(tick).max(0) as u32),
        );
        ClientReport {
            paused_ms: millis(paused),
            pause_error_ms: millis(seen.pause_error(truth)),
            signals: seen.heard.signals.iter().map(|it| signal_entry(it, truth)).collect(),
            signals_exact: seen.heard.are_signals_exact(truth),
            late_input_share: room.late_ticks(seen.ship) as f64 / f64::from(ticks.max(1)),
            freezes: FreezeTally::new(scenario, truth, seen),
            ship_error_p99: seen.accuracy.ship.quantile(0.99),
            near_error_p95: seen.accuracy.near.quantile(0.95),
            view_error_p95: seen.accuracy.view.quantile(0.95),
            view_known_share: seen.accuracy.known_share(),
            down_bytes_per_s: (end.bytes_down - start.bytes_down) as f64
                / (stopped - began).as_secs_f64(),
            up_bytes_per_s: (end.bytes_up - start.bytes_up) as f64
                / (stopped - began).as_secs_f64(),
            view_filled_after_s: seen.accuracy.filled_after.map(|span| span.as_secs_f64()),
            largest_datagram: seen.largest_datagram,
            audits: std::mem::take(&mut seen.audits),
        }
    }
}

impl FreezeTally {
    /// Holds the client's verdicts against the server's own list of freezes.
    fn new(scenario: &Scenario, truth: &Truth, seen: &Participant) -> FreezeTally {
        let mut tally = FreezeTally::default();
        // For each confirmed tick, the tick at which a prediction began its freeze, if one did.
        let mut played = HashMap::new();
        for verdict in &seen.heard.verdicts {
            let (tick, began) = match *verdict {
                Verdict::Matched { confirmed, played_at } => (confirmed.tick, Some(played_at)),
                Verdict::Unforeseen(confirmed) => (confirmed.tick, None),
                Verdict::False(_) => {
                    tally.false_freezes += 1;
                    continue;
                }
                Verdict::Predicted(_) | Verdict::Void(_) => continue,
            };
            tally.repeated_freezes += usize::from(played.insert(tick, began).is_some());
        }
        tally.played_freezes = played.len() + tally.repeated_freezes + tally.false_freezes;

        let hurts = scenario.hurts.iter().map(|hurt| (hurt.tick, number(&hurt.ship)));
        let strikes = scenario.strikes.iter().map(|strike| (strike.tick, number(&strike.ship)));
        let scripted: HashSet<_> = hurts.chain(strikes).collect();
        let is_scripted = |freeze: &Freeze| {
            scripted.contains(&(truth.number(freeze.tick) as u32, freeze.ship.0.into()))
        };
        for freeze in seen.heard.owed_freezes(truth) {
            let began = played.get(&freeze.tick);
            tally.missed_freezes += usize::from(began.is_none());
            if freeze.ship == seen.ship && !is_scripted(freeze) {
                let offset = began.copied().flatten().map(|tick| tick.since(freeze.tick).abs());
                tally.own_freezes += 1;
                tally.own_freezes_on_impact +=
                    usize::from(offset.is_some_and(|it| it <= ON_IMPACT_TICKS));
            }
        }
        tally
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ServerReport { ticks, frozen_ms, frozen_share, freezes, most_enemies, .. } =
            &self.server;
        writeln!(
            out,
            "  server: {ticks} ticks, {} freezes, {frozen_ms:.0} ms frozen ({:.1}%), up to {most_enemies} enemies",
            freezes.len(),
            frozen_share * 100.0
        )?;
        writeln!(
            out,
            "  ship  paused ms  on impact  played  false  missed   late  ship/near/view error   known   down B/s  up B/s"
        )?;
        for (ship, client) in self.clients.iter().enumerate() {
            let freezes = &client.freezes;
            writeln!(
                out,
                "  {ship:>4}  {:>9.0}  {:>9}  {:>6}  {:>5}  {:>6}  {:>4.1}%  {:>6.2} {:>6.2} {:>6.2}  {:>5.1}%  {:>9.0}  {:>6.0}",
                client.paused_ms,
                format!("{}/{}", freezes.own_freezes_on_impact, freezes.own_freezes),
                freezes.played_freezes,
                freezes.false_freezes,
                freezes.missed_freezes,
                client.late_input_share * 100.0,
                client.ship_error_p99,
                client.near_error_p95,
                client.view_error_p95,
                client.view_known_share * 100.0,
                client.down_bytes_per_s,
                client.up_bytes_per_s,
            )?;
        }
        Ok(())
    }
}
