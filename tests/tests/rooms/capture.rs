use hitstop_harness::CaptureReplay;
use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_predict::{CaptureError, ClientConfig, SimulationLevel};
use hitstop_protocol::{Angle, Drive, GameMode};
use serde_json::json;

/// A player who flies in circles through a horde, on a lossy link.
fn capture_after(seconds: u16) -> Vec<u8> {
    let mut rig = TestRig::new(|settings| {
        (settings.mode, settings.password) = (GameMode::Horde(120), Some("swordfish".into()));
    });
    rig.loss = 0.1;
    let password = Some("swordfish".into());
    rig.join(ClientConfig { simulation: SimulationLevel::Picture, password, ..guest("Marmalade") });
    for step in 0..seconds * 2 {
        rig.players[0].controls.drive = Drive::Fly(Angle::from_radians(step.into()));
        rig.players[0].controls.presses.press_boost();
        rig.run(0.5);
    }
    rig.players[0].client.capture().unwrap()
}

#[test]
fn a_capture_that_has_rolled_over_replays_to_the_same_freezes_and_holds_no_secret() {
    let bytes = capture_after(35);
    let replay = CaptureReplay::of(&bytes).unwrap();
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
    assert_eq!(CaptureReplay::of(b"seconds = 1").unwrap_err(), CaptureError::NotACapture);
    assert_eq!(CaptureReplay::of(&bytes[..bytes.len() - 9]).unwrap_err(), CaptureError::Damaged);
    bytes[16..18].copy_from_slice(&[1, 0]);
    assert_eq!(CaptureReplay::of(&bytes).unwrap_err(), CaptureError::Version(256));
}
