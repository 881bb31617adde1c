//! The course of a run: what it drew, and what made its kills.

use std::collections::BTreeMap;

use hitstop_clock::Tick;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::Run;
use hitstop_sim::Sim;

#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    /// The name of each event, sector and boss, from the tick at which it began.
    pub drawn: Vec<(Tick, String)>,
    pub kills: BTreeMap<ShipId, BTreeMap<String, u64>>,
    last: Run,
}

impl Course {
    /// Call this after each tick.
    pub fn watch(&mut self, sim: &Sim) {
        let (content, run) = (sim.content(), sim.run());
        let names = |run: &Run| {
            [
                run.sector.map(|it| &content[it].name),
                run.progress().boss.map(|it| &content[it].name),
                run.event.map(|it| &content[it.kind].name),
            ]
        };
        let changes =
            names(&run).into_iter().zip(names(&self.last)).filter(|(now, was)| now != was);
        self.drawn.extend(changes.filter_map(|(name, _)| Some((sim.tick(), name?.clone()))));
        self.last = run;
        for &(ship, kind) in &sim.outcome().kills {
            *self
                .kills
                .entry(ship)
                .or_default()
                .entry(content.source_of(kind).to_owned())
                .or_default() += 1;
        }
    }
}
