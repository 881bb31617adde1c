//! The destructibles that a run scatters around its squad, and the landmarks that it places far off.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Prop, Run};
use hitstop_protocol::{AfterSeconds, PropKind, ticks};

use crate::Dice;
use crate::loot::SALT;
use crate::modes::run::Director;
use crate::objects::{Launcher, at_rest};
use crate::setting::{Draw, Now, Setting};
use crate::ships::Squad;

const PROP_RING: (f32, f32) = (500.0, 1100.0);
const PROP_SECONDS: f32 = 75.0;
const LANDMARK_RING: (f32, f32) = (900.0, 1900.0);
/// What a landmark keeps from the walls.
const WALL_MARGIN: f32 = 200.0;

/// They stand for as long as their level lasts.
pub(crate) fn place_landmarks(
    mut launcher: Launcher,
    run: Res<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let progress = run.progress();
    if now.0 != progress.began || progress.boss.is_some() {
        return;
    }
    let usual = (0..).map(PropKind).zip(setting.props.iter().map(|spec| spec.per_level));
    let rewards = run.sector.into_iter().flat_map(|sector| &setting[sector].reward.props);
    let rewards = rewards.filter_map(|it| Some((setting.prop_named(&it.prop)?, it.count)));
    let mut dice = setting.dice(&run, Draw::Landmarks, 0);
    let reach =
        setting.terrain.half_size().map_or(f32::MAX, |it| it - WALL_MARGIN).min(LANDMARK_RING.1);
    for kind in
        usual.chain(rewards).flat_map(|(kind, count)| std::iter::repeat_n(kind, count.into()))
    {
        let place = dice.in_ring(LANDMARK_RING.0.min(reach / 2.0), reach);
        let position = setting.terrain.push_off(place, 2.0 * setting[kind].radius);
        let path = at_rest(position, now.0.after_seconds(setting[progress].seconds));
        launcher.launch(path, Prop { kind, hp: setting[kind].hp });
    }
}

pub(crate) fn scatter_props(
    mut launcher: Launcher,
    props: Query<&Prop>,
    mut director: ResMut<Director>,
    run: Res<Run>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let progress = run.progress();
    let elapsed = now.0.since(progress.began);
    director.is_prop_due |= elapsed % i32::from(ticks(setting.loot.prop_interval)) == 0
        && props.iter().filter(|it| !setting[it.kind].is_landmark()).count()
            < setting.loot.most_props;
    if !director.is_prop_due {
        return;
    }
    let mut dice = Dice::new(!(run.plan.seed ^ SALT), progress.index.into(), Tick(elapsed as u32));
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
