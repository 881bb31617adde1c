//! Gamepads as the Linux kernel describes them, in its Documentation/input/gamepad.rst.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, io, thread};

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};
use ggez::Context;
use glam::Vec2;
use tracing::info;

use crate::menu::controls::{Button, Input, Pad};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
/// Their drivers name the left and top buttons by place. The others follow Xbox's letters, and so
/// swap the two.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];
/// An axis that acts as a button goes down past the first share of its travel, and up within the second.
const PRESSED: f32 = 0.6;
const RELEASED: f32 = 0.4;

pub struct Gamepads(Receiver<Input>);

impl Gamepads {
    /// Its threads last as long as the program.
    pub fn open() -> Gamepads {
        let (sender, inputs) = mpsc::channel();
        thread::spawn(move || search(&sender));
        Gamepads(inputs)
    }

    pub fn poll(&mut self, _: &mut Context) -> Vec<Input> {
        self.0.try_iter().collect()
    }
}

/// Opens each device once. A new one is known by its inode, since names are used again.
fn search(inputs: &Sender<Input>) {
    use std::os::unix::fs::DirEntryExt;

    let mut opened = HashSet::new();
    loop {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let present: HashSet<(PathBuf, u64)> = entries
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            .map(|entry| (entry.path(), entry.ino()))
            .collect();
        opened.retain(|node| present.contains(node));
        for node in present {
            // The right to a new pad comes a moment after it does, so a refusal is tried again.
            if !opened.contains(&node)
                && let Ok(device) = Device::open(&node.0)
            {
                opened.insert(node);
                if device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH)) {
                    let inputs = inputs.clone();
                    thread::spawn(move || {
                        let ending = read(device, &inputs);
                        info!(?ending, "a gamepad has gone");
                        inputs.send(Input::FocusLost)
                    });
                }
            }
        }
        thread::sleep(SEARCH_EVERY);
    }
}

fn read(mut device: Device, inputs: &Sender<Input>) -> io::Result<()> {
    info!(name = ?device.name(), "found a gamepad");
    let ranges = device.get_absinfo()?.map(|(axis, it)| (axis, it.minimum()..=it.maximum()));
    let mut pad = PadState::new(device.input_id().vendor(), ranges.collect());
    loop {
        for input in device.fetch_events()?.flat_map(|event| pad.hear(event.destructure())) {
            inputs.send(input).map_err(io::Error::other)?;
        }
    }
}

struct PadState {
    names_by_place: bool,
    ranges: HashMap<Axis, RangeInclusive<i32>>,
    stick: Vec2,
    held: Vec<Pad>,
}

impl PadState {
    fn new(vendor: u16, ranges: HashMap<Axis, RangeInclusive<i32>>) -> PadState {
        let names_by_place = SONY_AND_NINTENDO.contains(&vendor);
        PadState { names_by_place, ranges, stick: Vec2::ZERO, held: Vec::new() }
    }

    fn hear(&mut self, event: EventSummary) -> Vec<Input> {
        match event {
            EventSummary::Key(_, key, value) => {
                Vec::from_iter(self.button(key).and_then(|it| self.push(it, f32::from(value != 0))))
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.tilt(axis, value),
            _ => Vec::new(),
        }
    }

    fn tilt(&mut self, axis: Axis, value: i32) -> Vec<Input> {
        let Some(range) = self.ranges.get(&axis).filter(|it| it.start() < it.end()) else {
            return Vec::new();
        };
        let [least, most, value] = [*range.start(), *range.end(), value].map(|it| it as f32);
        let share = ((value - least) / (most - least)).clamp(0.0, 1.0);
        let signed = 2.0 * share - 1.0;
        // Without these two, Z and RZ are the right stick and not the triggers.
        let has_triggers_on_z = self.ranges.contains_key(&Axis::ABS_RX);
        let pushes: &[(Pad, f32)] = match axis {
            Axis::ABS_X | Axis::ABS_Y => {
                self.stick[usize::from(axis == Axis::ABS_Y)] = signed;
                return vec![Input::Stick(self.stick)];
            }
            Axis::ABS_HAT0X => &[(Pad::Left, -signed), (Pad::Right, signed)],
            Axis::ABS_HAT0Y => &[(Pad::Up, -signed), (Pad::Down, signed)],
            Axis::ABS_Z if has_triggers_on_z => &[(Pad::LeftTrigger, share)],
            Axis::ABS_RZ if has_triggers_on_z => &[(Pad::RightTrigger, share)],
            Axis::ABS_BRAKE | Axis::ABS_HAT2Y => &[(Pad::LeftTrigger, share)],
            Axis::ABS_GAS | Axis::ABS_HAT2X => &[(Pad::RightTrigger, share)],
            _ => &[],
        };
        pushes.iter().filter_map(|&(button, share)| self.push(button, share)).collect()
    }

    fn push(&mut self, button: Pad, share: f32) -> Option<Input> {
        let is_held = self.held.contains(&button);
        if !is_held && share > PRESSED {
            self.held.push(button);
            Some(Input::Press(Button::Pad(button)))
        } else if is_held && share < RELEASED {
            self.held.retain(|&it| it != button);
            Some(Input::Release(Button::Pad(button)))
        } else {
            None
        }
    }

    fn button(&self, key: KeyCode) -> Option<Pad> {
        // A trigger that has an axis reports its first touch as a button too.
        let has_axes = [Axis::ABS_RZ, Axis::ABS_RX].iter().all(|it| self.ranges.contains_key(it))
            || [Axis::ABS_GAS, Axis::ABS_HAT2X].iter().any(|it| self.ranges.contains_key(it));
        Some(match key {
            KeyCode::BTN_SOUTH => Pad::South,
            KeyCode::BTN_EAST => Pad::East,
            KeyCode::BTN_NORTH if self.names_by_place => Pad::North,
            KeyCode::BTN_WEST if self.names_by_place => Pad::West,
            KeyCode::BTN_NORTH => Pad::West,
            KeyCode::BTN_WEST => Pad::North,
            KeyCode::BTN_TL => Pad::LeftBumper,
            KeyCode::BTN_TR => Pad::RightBumper,
            KeyCode::BTN_TL2 if !has_axes => Pad::LeftTrigger,
            KeyCode::BTN_TR2 if !has_axes => Pad::RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::KEY_BACK => Pad::Select,
            KeyCode::BTN_START => Pad::Start,
            KeyCode::BTN_DPAD_UP | KeyCode::BTN_TRIGGER_HAPPY3 => Pad::Up,
            KeyCode::BTN_DPAD_DOWN | KeyCode::BTN_TRIGGER_HAPPY4 => Pad::Down,
            KeyCode::BTN_DPAD_LEFT | KeyCode::BTN_TRIGGER_HAPPY1 => Pad::Left,
            KeyCode::BTN_DPAD_RIGHT | KeyCode::BTN_TRIGGER_HAPPY2 => Pad::Right,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use evdev::uinput::VirtualDevice;
    use evdev::{AbsInfo, AttributeSet, EventType, InputEvent, UinputAbsSetup};

    use super::*;

    fn key(key: KeyCode) -> InputEvent {
        InputEvent::new(EventType::KEY.0, key.0, 1)
    }

    fn axis(axis: Axis, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, axis.0, value)
    }

    fn heard(vendor: u16, axes: &[Axis], events: &[InputEvent]) -> Vec<Input> {
        let mut pad = PadState::new(vendor, axes.iter().map(|&axis| (axis, 0..=200)).collect());
        events.iter().flat_map(|event| pad.hear(event.destructure())).collect()
    }

    fn press(button: Pad) -> Input {
        Input::Press(Button::Pad(button))
    }

    #[test]
    fn the_left_button_is_the_same_on_an_xbox_pad_and_a_sony_one() {
        assert_eq!(heard(0x045e, &[], &[key(KeyCode::BTN_NORTH)]), [press(Pad::West)]);
        assert_eq!(heard(0x054c, &[], &[key(KeyCode::BTN_WEST)]), [press(Pad::West)]);
    }

    #[test]
    fn a_trembling_trigger_is_one_press_and_a_right_stick_is_none() {
        let events = [
            key(KeyCode::BTN_TR2),
            axis(Axis::ABS_RZ, 130),
            axis(Axis::ABS_RZ, 110),
            axis(Axis::ABS_RZ, 140),
        ];
        assert_eq!(heard(0, &[Axis::ABS_RX, Axis::ABS_RZ], &events), [press(Pad::RightTrigger)]);
        assert_eq!(heard(0, &[Axis::ABS_RZ, Axis::ABS_GAS], &events), []);
    }

    #[test]
    #[ignore = "needs /dev/uinput; .ci/gamepad-test runs it in a virtual machine"]
    fn a_virtual_pad_is_found_when_it_is_plugged_in_and_let_go_when_it_is_pulled() {
        let Gamepads(inputs) = Gamepads::open();
        let setup =
            |axis, most: i32| UinputAbsSetup::new(axis, AbsInfo::new(0, -most, most, 0, 0, 0));
        let plug = || -> io::Result<VirtualDevice> {
            VirtualDevice::builder()?
                .name("A virtual pad")
                .with_keys(&AttributeSet::from_iter([KeyCode::BTN_SOUTH]))?
                .with_absolute_axis(&setup(Axis::ABS_Y, 32767))?
                .with_absolute_axis(&setup(Axis::ABS_HAT0X, 1))?
                .build()
        };
        for _ in 0..2 {
            let mut pad = plug().unwrap();
            thread::sleep(4 * SEARCH_EVERY);
            pad.emit(&[
                key(KeyCode::BTN_SOUTH),
                axis(Axis::ABS_Y, -32767),
                axis(Axis::ABS_HAT0X, 1),
            ])
            .unwrap();
            let next = || inputs.recv_timeout(Duration::from_secs(20)).unwrap();
            assert_eq!(
                [next(), next(), next()],
                [press(Pad::South), Input::Stick(Vec2::NEG_Y), press(Pad::Right)]
            );
            drop(pad);
            assert_eq!(next(), Input::FocusLost);
        }
    }
}
