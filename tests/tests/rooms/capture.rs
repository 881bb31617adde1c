use hitstop_harness::Replay;
use hitstop_predict::{CaptureError, ClientConfig, Foresight};
use hitstop_protocol::{Angle, Drive, Opposition};
use serde_json::json;

use hitstop_harness::table::{Table, guest};

/// A player who flies in circles through a horde, on a lossy link.
fn capture_after(seconds: u16) -> Vec<u8> {
    let mut table = Table::new(|settings| {
        (settings.opposition, settings.password) =
            (Opposition::Horde(120), Some("swordfish".into()));
    });
    table.loss = 0.1;
    let password = Some("swordfish".into());
    table.join(ClientConfig { foresight: Foresight::Picture, password, ..guest("Marmalade") });
    for step in 0..seconds * 2 {
        table.players[0].controls.drive = Drive::Fly(Angle::from_radians(step.into()));
        table.players[0].controls.presses.press_boost();
        table.run(0.5);
    }
    table.players[0].client.capture().unwrap()
}

#[test]
fn a_capture_that_has_rolled_over_replays_to_the_same_freezes_and_holds_no_secret() {
    let bytes = capture_after(35);
    let replay = Replay::of(&bytes).unwrap();
    assert!(replay.reproduced, "{replay}");
    let times: Vec<_> = json!(replay)["verdicts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["at_ms"].as_u64())
        .collect();
    assert!(times.len() > 10 && times.iter().all(|&at| at < Some(21_000)), "{replay}");
    assert!(replay.timeline.to_svg().contains("<polyline"));
    for secret in ["swordfish", "Marmalade"].map(str::as_bytes) {
        assert!(!bytes.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn a_bad_capture_is_refused_with_its_cause() {
    let mut bytes = capture_after(1);
    assert_eq!(Replay::of(b"seconds = 1").unwrap_err(), CaptureError::NotACapture);
    assert_eq!(Replay::of(&bytes[..bytes.len() - 9]).unwrap_err(), CaptureError::Damaged);
    bytes[16..18].copy_from_slice(&[1, 0]);
    assert_eq!(Replay::of(&bytes).unwrap_err(), CaptureError::Version(256));
}
