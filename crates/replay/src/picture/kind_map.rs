//! Kinds are matched by name, so that a replay can be shown with content other than its own.

use std::sync::Arc;

use hitstop_protocol::state::Affixes;
use hitstop_sim::Content;
use serde::{Deserialize, Serialize};

use super::units::count;

/// For each kind in a replay, its index in the content that shows it.
pub(super) struct KindIndices {
    indices: Vec<Option<u8>>,
    has_any: bool,
}

macro_rules! lists {
    ($($list:ident),*) => {
        /// The name of each kind that a replay's rows refer to.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default)]
        pub(crate) struct KindNames {
            $($list: Vec<String>,)*
        }

        impl KindNames {
            pub fn of(content: &Content) -> KindNames {
                KindNames { $($list: content.$list.iter().map(|spec| spec.name.clone()).collect(),)* }
            }
        }

        pub(crate) struct KindMap {
            pub content: Arc<Content>,
            $(pub(super) $list: KindIndices,)*
        }

        impl KindMap {
            pub fn new(recorded: &KindNames, content: Arc<Content>) -> KindMap {
                let shown = KindNames::of(&content);
                KindMap { content, $($list: KindIndices::new(&recorded.$list, &shown.$list),)* }
            }
        }
    };
}

lists!(
    ships, weapons, artifacts, upgrades, enemies, affixes, props, levels, bosses, sectors, events
);

impl KindIndices {
    fn new(recorded: &[String], shown: &[String]) -> KindIndices {
        let find = |(index, name): (u8, &String)| match shown.get(usize::from(index)) {
            Some(same) if same == name => Some(index),
            _ => shown.iter().position(|it| it == name).map(|index| index as u8),
        };
        KindIndices {
            indices: (0..=u8::MAX).zip(recorded).map(find).collect(),
            has_any: !shown.is_empty(),
        }
    }

    pub fn exact(&self, kind: i32) -> Option<u8> {
        *self.indices.get(count::<usize>(kind))?
    }

    /// The first kind stands in for one that the content lacks.
    pub fn nearest(&self, kind: i32) -> Option<u8> {
        self.exact(kind).or(self.has_any.then_some(0))
    }
}

impl KindMap {
    pub(super) fn affix_set(&self, bits: i32) -> Affixes {
        let bits = bits as u32;
        let kinds = (0..u32::BITS - bits.leading_zeros()).filter(|kind| bits >> kind & 1 == 1);
        let shown = kinds.filter_map(|kind| self.affixes.exact(kind as i32));
        shown.fold(Affixes::default(), |set, index| set.with(index.into()))
    }
}
