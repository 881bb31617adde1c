//! The zones that a sector, an event or a danger lays around the squad.

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Run, Zone, ZoneOwner};
use hitstop_protocol::ticks;

use super::events::NOTICE_TICKS;
use crate::DangerRule;
use crate::content::EventEffect;
use crate::danger::METEORS;
use crate::objects::{Launcher, after_warning};
use crate::setting::{Draw, Now, Setting};
use crate::ships::Squad;

/// Ships that are this near to each other share their hazards, or a squad would get several times as many.
const COMPANY_RANGE: f32 = 400.0;

pub(crate) fn lay_hazards(
    mut launcher: Launcher,
    run: Res<Run>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (progress, now) = (run.progress(), now.0);
    let of_sector = run.sector.and_then(|it| Some((setting[it].hazard.as_ref()?, progress.began)));
    let of_event = run.running_event().and_then(|event| match &setting[event.kind].effect {
        EventEffect::Hazard(hazard) => Some((hazard, event.began)),
        _ => None,
    });
    let of_danger = DangerRule::Meteors.holds_in(&run).then_some((&METEORS, progress.began));
    for (source, (hazard, began)) in
        (0..).zip(of_sector.into_iter().chain(of_event).chain(of_danger))
    {
        let (age, interval) = (now.since(began) - NOTICE_TICKS, i32::from(ticks(hazard.interval)));
        if age < 0 || age % interval != 0 || progress.cinematic_until.is_some() {
            continue;
        }
        // They take turns to be the one that is aimed at.
        let (count, turn) = (squad.flying().count(), (age / interval) as usize);
        let ships = || squad.flying().cycle().skip(turn % count.max(1)).take(count);
        for (place, ship) in ships().enumerate() {
            if ships().take(place).any(|it| it.position.distance(ship.position) < COMPANY_RANGE) {
                continue;
            }
            let turn = ((now.since(progress.began) as u32) << 6)
                .wrapping_add(source << 5 | u32::from(ship.id.0));
            let mut dice = setting.dice(&run, Draw::Hazard, turn);
            for number in 0..hazard.count {
                let scatter =
                    dice.in_ring(hazard.scatter / 3.0, hazard.scatter) * f32::from(number.min(1));
                let place = ship.position + ship.velocity * hazard.lead + scatter;
                let (mut path, armed_at) =
                    after_warning(place, now, hazard.warning, hazard.seconds);
                path.velocity = dice.direction() * hazard.speed.unwrap_or(0.0);
                path.position -= path.velocity * (hazard.warning + hazard.seconds / 2.0);
                let damage = hazard.damage * setting.hazard_strength(&run, now);
                launcher.launch(
                    path,
                    Zone { owner: ZoneOwner::Space, radius: hazard.radius, damage, armed_at },
                );
            }
        }
    }
}
