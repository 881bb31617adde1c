//! A replay with one block changed, watched or verified.
#![no_main]

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Duration;

use hitstop_fuzz::{Edit, edited};
use hitstop_protocol::state::Scene;
use hitstop_replay::{Block, BlockKind, Blocks, PREAMBLE, Playback, verify};

const FILE: &[u8] = include_bytes!("../../crates/replay/src/tests/format-1.replay");

/// The header, content and rules, and one block of each track.
static BLOCKS: LazyLock<Vec<(Block, Vec<u8>)>> = LazyLock::new(|| {
    let mut file = Blocks::new(Cursor::new(FILE)).unwrap();
    let blocks = std::iter::from_fn(|| file.read().unwrap()).map(|it| it.unpack().unwrap());
    blocks.take(5).map(|block| (block.clone(), block.packed())).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, bool, [i16; 2], Vec<Edit>)| {
    let (choice, is_framing, [first, last], edits) = input;
    let chosen = usize::from(choice) % BLOCKS.len();
    let (block, packed) = &BLOCKS[chosen];
    let changed = if is_framing {
        edited(packed, &edits)
    } else {
        let (first, last) = (block.first + first.into(), block.last + last.into());
        Block { kind: block.kind, first, last, body: edited(&block.body, &edits) }.packed()
    };
    let mut file = PREAMBLE.to_vec();
    for (index, (_, packed)) in BLOCKS.iter().enumerate() {
        file.extend(if index == chosen { &changed } else { packed });
    }

    let blocks = Blocks::new(Cursor::new(file)).unwrap();
    if matches!(block.kind, BlockKind::RULES | BlockKind::SCRIPT) {
        let mut ticks = 0..10;
        let _ = verify(blocks, |_| {
            ticks.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        });
    } else if let Ok(mut playback) = Playback::new(blocks) {
        let mut scene = Scene::default();
        for position in [0, playback.length() / 2, playback.length()] {
            playback.seek(position);
            playback.advance(Duration::from_millis(100));
            playback.picture(&mut scene);
            assert!(playback.content().admits_scene(&scene));
        }
    }
});
