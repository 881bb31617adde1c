use std::time::Duration;

use hitstop_clock::Speed;
use hitstop_protocol::wire;

use super::*;

/// Plays and seeks, and checks all that a client relies on.
fn exercise(file: &[u8]) -> bool {
    let Ok(mut playback) = play(file) else { return false };
    let (content, mut scene) = (playback.content().clone(), Scene::default());
    playback.speed = Speed::FASTEST;
    for turn in 0..24 {
        if turn % 8 == 7 {
            playback.seek(turn * 97 % 800);
        }
        for happening in playback.advance(Duration::from_millis(210)) {
            match happening {
                ReplayEvent::Signal(signal) => assert!(content.admits_signal(&signal)),
                ReplayEvent::Freeze(it) => {
                    assert!(it.impact.length() <= Duration::from_millis(250))
                }
                ReplayEvent::Cue(_) => {}
            }
        }
        playback.picture(&mut scene);
        assert!(content.admits_scene(&scene) && playback.position() <= playback.length());
        playback.pilots();
    }
    true
}

fn mutate(bytes: &mut Vec<u8>, dice: &mut Dice) {
    for _ in 0..1 + (dice.fraction() * 6.0) as usize {
        let at = (dice.fraction() * bytes.len() as f32) as usize;
        let (span, byte) = (at..(at + 5).min(bytes.len()), (dice.fraction() * 256.0) as u8);
        match (dice.fraction() * 5.0) as u8 {
            0 => drop(bytes.drain(span)),
            // The largest and the smallest number that a column can hold.
            1 => drop(bytes.splice(span, [0xfc | byte & 2, 0xff, 0xff, 0xff, 0x1f])),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|it| *it = byte),
        }
    }
}

#[test]
fn mutated_files_never_panic_the_reader_or_playback() {
    let mut blocks = Vec::new();
    rewritten(&TAKE.file, |all| blocks.clone_from(all));
    // Without the recorded content, most of each case's time is not spent parsing that again.
    first(&mut blocks, BlockKind::CONTENT).clear();
    let packed: Vec<_> = blocks.iter().map(Block::packed).collect();
    let is_shown =
        |&index: &usize| matches!(blocks[index].kind, BlockKind::PICTURE | BlockKind::HEADER);
    let targets: Vec<usize> = (0..blocks.len()).filter(is_shown).collect();
    let mut played = 0;
    for seed in 0..300 {
        let (mut dice, index) =
            (Dice::new(seed, 0, Tick(0)), targets[seed as usize % targets.len()]);
        let (mut block, mut packed) = (blocks[index].clone(), packed.clone());
        match seed % 7 {
            0 => mutate(&mut packed[index], &mut dice),
            1 => {
                block.last = block.last + dice.between(-400.0, 400.0) as i32;
                packed[index] = block.packed();
            }
            _ => {
                mutate(&mut block.body, &mut dice);
                packed[index] = block.packed();
            }
        }
        played += usize::from(exercise(&[&PREAMBLE[..], &packed.concat()].concat()));
    }
    assert!(played > 100, "only {played} cases got as far as playback");
}

#[test]
fn a_mutated_script_gets_a_verdict() {
    for seed in 0..12 {
        let file = rewritten(&TAKE.file, |blocks| {
            blocks.truncate(4);
            mutate(first(blocks, BlockKind::SCRIPT), &mut Dice::new(seed, 1, Tick(0)));
        });
        let finding = check(&file).map(|it| it.finding);
        assert!(!matches!(finding, Ok(Finding::Matches(_) | Finding::Panics)), "seed {seed}");
    }
}

#[test]
fn a_file_cut_at_any_byte_yields_exactly_its_whole_blocks() {
    let offsets = |file: &[u8]| {
        let mut blocks = open(file).unwrap();
        std::iter::from_fn(|| blocks.read().unwrap())
            .map(|it| it.offset as usize)
            .collect::<Vec<_>>()
    };
    let mut ends = offsets(&TAKE.file);
    ends.push(TAKE.file.len());
    for length in PREAMBLE.len()..=TAKE.file.len() {
        let whole = ends[1..].partition_point(|&end| end <= length);
        assert_eq!(offsets(&TAKE.file[..length]), ends[..whole], "cut at {length}");
    }
    // Header, content, rules, and then a script and a picture in turn.
    let cut = &TAKE.file[..ends[7] + 30];
    let verified =
        Verification { finding: Finding::Matches(None), tick: BEGINNING + 600, checksums: 10 };
    assert_eq!(check(cut).unwrap(), verified);
    assert!((594..600).contains(&play(cut).unwrap().length()));
    assert_eq!(check(&[&TAKE.file[..ends[7]], &[0; 4096]].concat()).unwrap(), verified);
    assert!(matches!(check(&TAKE.file[..ends[3] + 30]), Err(ReplayError::Empty)));
}

#[test]
fn damage_is_not_taken_for_a_cut_and_what_comes_before_it_plays() {
    let mut blocks = open(&TAKE.file).unwrap();
    let offset = std::iter::from_fn(|| blocks.read().unwrap()).nth(6).unwrap().offset;
    // In the length, and in the body.
    for place in [14, 40] {
        let mut file = TAKE.file.clone();
        file[offset as usize + place] ^= 0x10;
        assert!(matches!(check(&file), Err(ReplayError::Damaged(at)) if at == offset));
        let playback = play(&file).unwrap();
        assert!(playback.damage().is_some() && (294..300).contains(&playback.length()));
    }
}

#[test]
fn claims_past_a_limit_are_refused() {
    let is_damaged = |kind, body: Vec<u8>| {
        let file = rewritten(&TAKE.file, |blocks| *first(blocks, kind) = body);
        let error = if kind == BlockKind::PICTURE { play(&file).err() } else { check(&file).err() };
        matches!(error, Some(ReplayError::Damaged(_)))
    };
    assert!(is_damaged(BlockKind::HEADER, vec![b' '; 2 << 20]), "a body that inflates too far");
    assert!(
        is_damaged(BlockKind::PICTURE, vec![5, 0, 5, 0xfc, 0xff, 0xff, 0xff, 0x1f]),
        "2³¹ enemies"
    );
    let endless = Script { entries: vec![ScriptEntry::Wait(u32::MAX)], digests: Vec::new() };
    assert!(is_damaged(BlockKind::SCRIPT, wire::encode(&endless)));
    assert!(matches!(open(b"hitstop replay\n\x02").err(), Some(ReplayError::Format(2))));
    assert!(matches!(open(b"").err(), Some(ReplayError::NotAReplay)));
}
