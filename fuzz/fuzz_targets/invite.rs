//! Invites, also with a good checksum over any body.
#![no_main]

use blake2::{Blake2s128, Digest};
use data_encoding::BASE32_DNSSEC;
use hitstop_join::Invite;
use hitstop_net::Fingerprint;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes).into_owned();
    let _ = text.parse::<Fingerprint>();
    let sealed = BASE32_DNSSEC.encode(&[bytes, &Blake2s128::digest(bytes)[..4]].concat());
    for text in [format!("hitstop1_{text}"), format!("hitstop1_{sealed}"), text] {
        if let Ok(invite) = text.parse::<Invite>() {
            assert!(invite.addresses.len() + invite.hosts.len() > 0);
            assert_eq!(invite.to_string().parse(), Ok(invite));
        }
    }
});
