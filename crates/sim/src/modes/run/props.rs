//! The destructibles that a run scatters around its squad.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Prop, Run};
use hitstop_protocol::{AfterSeconds, PropKind, ticks};

use crate::Dice;
use crate::loot::SALT;
use crate::modes::run::Director;
use crate::objects::{Launcher, at_rest};
use crate::setting::{Now, Setting};
use crate::ships::Squad;

const PROP_RING: (f32, f32) = (500.0, 1100.0);
const PROP_SECONDS: f32 = 75.0;

pub(crate) fn scatter_props(
    mut launcher: Launcher,
    props: Query<(), With<Prop>>,
    mut director: ResMut<Director>,
    run: Res<Run>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let progress = run.progress();
    let elapsed = now.0.since(progress.began);
    director.is_prop_due |= elapsed % i32::from(ticks(setting.loot.prop_interval)) == 0
        && props.count() < setting.loot.most_props;
    if !director.is_prop_due {
        return;
    }
    let mut dice =
        Dice::new(!(setting.rules.seed ^ SALT), progress.index.into(), Tick(elapsed as u32));
    let kind = dice.pick((0..).map(PropKind).zip(setting.props.iter().map(|spec| spec.weight)));
    let anchor = dice.pick(squad.flying().map(|ship| (ship.position, 1.0)));
    if let Some((kind, anchor)) = kind.zip(anchor) {
        director.is_prop_due = false;
        let spec = &setting[kind];
        let position =
            setting.terrain.push_off(anchor + dice.in_ring(PROP_RING.0, PROP_RING.1), spec.radius);
        launcher.launch(
            at_rest(position, now.0.after_seconds(PROP_SECONDS)),
            Prop { kind, hp: spec.hp },
        );
    }
}
