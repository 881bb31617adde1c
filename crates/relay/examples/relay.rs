//! `relay CERTIFICATE_FILE IP NAME...` runs a relay with TLS, for `.ci/nat-test`, until it is killed.

use std::error::Error;
use std::{env, fs, thread};

use hitstop_relay::TestRelay;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [file, ip, names @ ..] = &arguments[..] else {
        return Err("usage: relay CERTIFICATE_FILE IP NAME...".into());
    };
    let (_relay, certificate) = TestRelay::start_with_tls(ip.parse()?, names.to_vec());
    fs::write(file, certificate)?;
    loop {
        thread::park();
    }
}
