//! Both ends of a handshake and the datagrams after it, with someone on the path.
#![no_main]

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_harness::rogue::dialer_config;
use hitstop_harness::test_rig::address;
use hitstop_net::{Dialer, Keypair, Listener, ListenerConfig, ListenerEvent, fuzzing};

const REQUEST: &[u8] = b"let me in";

#[derive(Arbitrary, Debug)]
enum Step {
    Exchange,
    ToServer { edits: Vec<Edit>, is_moved: bool },
    ToClient(Vec<Edit>),
    Raw(Vec<u8>),
    Wait(u8),
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let (mut now, config) = (Instant::now(), dialer_config(REQUEST.to_vec()));
    let (version, keypair) = (config.version, Keypair::generate());
    let mut listener = Listener::new(ListenerConfig { version, keypair, password: None }, now);
    let mut dialer = Dialer::new(config, now);
    let (mut up, mut down) = (VecDeque::new(), VecDeque::new());
    let mut joins = 0;
    for step in steps.into_iter().take(64) {
        up.extend(std::iter::from_fn(|| dialer.poll_datagram()).map(|it| it.bytes));
        down.extend(std::iter::from_fn(|| listener.poll_datagram()).map(|it| it.bytes));
        match step {
            Step::Exchange => {
                up.drain(..).for_each(|it| _ = listener.handle_datagram(now, address(1), &it));
                down.drain(..).for_each(|it| dialer.handle_datagram(now, address(7777), &it));
            }
            Step::ToServer { edits, is_moved } => {
                let bytes = edited(up.front().map_or(&[], Vec::as_slice), &edits);
                listener.handle_datagram(now, address(1 + usize::from(is_moved)), &bytes);
            }
            Step::ToClient(edits) => {
                let bytes = edited(down.front().map_or(&[], Vec::as_slice), &edits);
                dialer.handle_datagram(now, address(7777), &bytes);
            }
            Step::Raw(bytes) => {
                fuzzing::read_status(&bytes);
                listener.handle_datagram(now, address(3), &bytes);
                let answers = std::iter::from_fn(|| listener.poll_datagram());
                assert!(answers.map(|it| it.bytes.len()).sum::<usize>() <= bytes.len());
            }
            Step::Wait(twentieths) => {
                now += Duration::from_millis(50) * twentieths.into();
                listener.update(now);
                dialer.update(now);
            }
        }
        while let Some(event) = listener.poll_event() {
            if let ListenerEvent::JoinRequest { peer, request, .. } = event {
                joins += 1;
                assert_eq!((joins, &request[..]), (1, REQUEST));
                listener.peers.accept(now, peer, b"welcome");
            }
        }
    }
});
