//! What a run measured. `docs/harness.md` describes each field.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::time::Duration;

use hitstop_clock::Scope;
use hitstop_predict::Client;
use hitstop_protocol::state::{Life, Record};
use hitstop_protocol::{EnemyId, FreezeSource, ShipId, TimedSignal};
use hitstop_server::Room;
use serde::Serialize;
use serde_json::{Value, json};

use super::observations::Observations;
use crate::measure::audit::Audit;
use crate::measure::costs::Costs;
use crate::measure::freeze_tally::FreezeTally;
use crate::measure::repairs::Corruption;
use crate::measure::truth::Truth;
use crate::{Scenario, Timeline};

#[derive(Debug, Serialize)]
pub struct Report {
    scenario: String,
    server: ServerReport,
    clients: Vec<ClientReport>,
    /// The scenario's expectations that were not met.
    pub failures: Vec<String>,
    #[serde(skip)]
    pub timeline: Timeline,
    #[serde(skip)]
    pub costs: Costs,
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
    events: Vec<Value>,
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
    scope: Scope,
}

#[derive(Debug, Serialize)]
struct ShipReport {
    hp: f32,
    shield: f32,
    life: &'static str,
    defiance_tokens: u8,
    kill_streak: u32,
    kills_by: BTreeMap<String, u64>,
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
    teammate_freezes_per_s: f64,
    seen_effects: usize,
    missed_effects: usize,
    resyncs: u64,
    corruptions: Vec<Corruption>,
    ship_error_p99: f64,
    teammate_error_p95: f64,
    teammate_error_p99: f64,
    near_error_p95: f64,
    view_error_p95: f64,
    view_known_share: f64,
    undone_kill_share: f64,
    jumps_per_s: f64,
    correction_jumps_per_s: f64,
    rewinds_per_s: f64,
    down_bytes_per_s: f64,
    up_bytes_per_s: f64,
    flying_after_s: Option<f64>,
    view_filled_after_s: Option<f64>,
    largest_datagram: usize,
    audits: Vec<Audit>,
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
        participants: &mut [(Client, Observations)],
    ) -> Report {
        let server = ServerReport::new(scenario, room, truth);
        let clients = participants
            .iter_mut()
            .map(|(client, seen)| ClientReport::new(scenario, room, truth, client, seen));
        let clients = clients.collect();
        let lanes = participants.iter().map(|(_, it)| &it.lane);
        let timeline = Timeline {
            seconds: server.seconds,
            lanes: [&truth.lane].into_iter().chain(lanes).cloned().collect(),
            lead_caption: "Lead of the prediction over the server, in ticks",
        };
        let mut costs = truth.costs.clone();
        for (_, seen) in participants.iter() {
            costs.snapshot_frames.extend(&seen.costs.snapshot_frames);
            costs.other_frames += seen.costs.other_frames;
        }
        let report = Report {
            scenario: scenario.name.clone(),
            server,
            clients,
            failures: Vec::new(),
            timeline,
            costs,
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
        let made: usize = participants.iter().map(|(_, it)| it.repairs.corruptions.len()).sum();
        let unmade = (made < scenario.corruptions.len() && !was_cut_short)
            .then(|| "a world was to be corrupted, but held no enemy".to_owned());
        Report { failures: failures.chain(unreached).chain(unmade).collect(), ..report }
    }
}

impl ServerReport {
    fn new(scenario: &Scenario, room: &mut Room, truth: &Truth) -> ServerReport {
        let (scene, mut ships) = (room.sim().scene(), room.ships());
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
            kills_by: truth.course.kills.get(&ship.id).cloned().unwrap_or_default(),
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
            scope: freeze.scope,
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
            events: (truth.course.drawn.iter())
                .map(
                    |(tick, name)| serde_json::json!({ "tick": truth.number(*tick), "name": name }),
                )
                .collect(),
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
        client: &mut Client,
        seen: &mut Observations,
    ) -> ClientReport {
        let paused = client.game().map_or(Duration::ZERO, |game| game.paused_total());
        let [(began, start), (stopped, end)] = seen.traffic;
        let per_second = |count: u64| count as f64 / (stopped - began).as_secs_f64();
        let (freezes, (seen_effects, missed_effects)) =
            (FreezeTally::new(scenario, truth, seen), seen.heard.sights.tally());
        let ticks = truth.ticks.saturating_sub(
            seen.heard.joined_at.map_or(0, |tick| truth.number(tick).max(0) as u32),
        );
        ClientReport {
            paused_ms: millis(paused),
            pause_error_ms: millis(seen.pause_error(client, truth)),
            signals: seen.heard.signals.iter().map(|it| signal_entry(it, truth)).collect(),
            signals_exact: seen.heard.are_signals_exact(truth),
            late_input_share: room.late_ticks(seen.ship) as f64 / f64::from(ticks.max(1)),
            teammate_freezes_per_s: per_second(freezes.teammate_freezes as u64),
            freezes,
            seen_effects,
            missed_effects,
            resyncs: seen.repairs.resyncs,
            corruptions: seen.repairs.corruptions.clone(),
            teammate_error_p95: seen.accuracy.teammates.quantile(0.95),
            teammate_error_p99: seen.accuracy.teammates.quantile(0.99),
            ship_error_p99: seen.accuracy.ship.quantile(0.99),
            near_error_p95: seen.accuracy.near.quantile(0.95),
            view_error_p95: seen.accuracy.view.quantile(0.95),
            view_known_share: seen.accuracy.known_share(),
            undone_kill_share: seen.continuity.undone_kill_share(),
            jumps_per_s: per_second(seen.continuity.jumps),
            correction_jumps_per_s: per_second(seen.continuity.correction_jumps),
            rewinds_per_s: per_second(client.game().map_or(0, |game| game.readings().rewinds)),
            down_bytes_per_s: per_second(end.bytes_down - start.bytes_down),
            up_bytes_per_s: per_second(end.bytes_up - start.bytes_up),
            flying_after_s: seen.flying_after.map(|span| span.as_secs_f64()),
            view_filled_after_s: seen.accuracy.filled_after.map(|span| span.as_secs_f64()),
            largest_datagram: seen.largest_datagram,
            audits: std::mem::take(&mut seen.audits),
        }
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
            "  ship  paused ms  own on impact  seen on impact      false  missed   late  ship/mate/near/view error  undone  snaps/s  resyncs  down B/s  up B/s"
        )?;
        for (ship, client) in self.clients.iter().enumerate() {
            let freezes = &client.freezes;
            writeln!(
                out,
                "  {ship:>4}  {:>9.0}  {:>13}  {:>14}  {:>9}  {:>6}  {:>4.1}%  {:>5.2} {:>6.1} {:>6.2} {:>5.2}  {:>5.1}%  {:>7.1}  {:>7}  {:>8.0}  {:>6.0}",
                client.paused_ms,
                format!("{}/{}", freezes.own_freezes_on_impact, freezes.own_freezes),
                format!("{}/{}", freezes.seen_freezes_on_impact, freezes.seen_freezes),
                format!("{}/{}", freezes.false_freezes, freezes.predicted_freezes),
                freezes.missed_freezes + client.missed_effects,
                client.late_input_share * 100.0,
                client.ship_error_p99,
                client.teammate_error_p95,
                client.near_error_p95,
                client.view_error_p95,
                client.undone_kill_share * 100.0,
                client.correction_jumps_per_s,
                client.resyncs,
                client.down_bytes_per_s,
                client.up_bytes_per_s,
            )?;
        }
        Ok(())
    }
}
