//! Empty space, for scenarios: nothing arrives, drops or ends by itself.

use bevy_ecs::prelude::*;

use super::Mode;
use crate::setting::ModeRules;

pub(super) fn mode() -> Mode {
    let nothing = || (|| {}).into_configs();
    Mode {
        rules: ModeRules::default(),
        prepare: nothing(),
        drop_loot: nothing(),
        spawn: nothing(),
        advance: nothing(),
        judge: nothing(),
    }
}
