//! What a boost or the ability's button sets off, besides moving the ship.

use hitstop_protocol::HitKind;

use super::Combat;
use super::artifacts::Prompt;
use crate::Cue;

pub(crate) fn use_abilities(mut combat: Combat) {
    let (content, handover) = (combat.content(), &combat.outcome.handover);
    let (boosters, users) = (handover.boosters, handover.ability_users);
    for member in combat.squad().members() {
        let ship = member.id;
        if boosters.contains(ship) {
            combat.prompt(ship, Prompt::Moment("boost"));
        }
        let Some(class) =
            combat.ship(ship).filter(|_| users.contains(ship)).map(|it| it.build.class)
        else {
            continue;
        };
        let action = content[class].ability.as_ref().and_then(|ability| ability.action.as_ref());
        match (member.flying, action, &content.abilities.wreck_pulse) {
            (true, Some(action), _) => {
                combat.outcome.cues.push(Cue::Ability { ship });
                combat.act((ship, HitKind::Ship), action, 1.0, None);
            }
            (false, _, Some(pulse)) => {
                combat.outcome.cues.push(Cue::Ability { ship });
                combat.set_off((ship, HitKind::Ship), &pulse.nova, member.position, 1.0);
            }
            _ => {}
        }
        combat.prompt(ship, Prompt::Moment("ability"));
    }
}
