//! One function describes each layout for writing, reading and measuring, so the three cannot disagree.

use std::io;

use bitstream_io::{BitRead, BitWrite};
use glam::Vec2;
use hitstop_clock::Tick;

use crate::state::Species;
use crate::{Angle, Variants};

/// In ticks. Much further, and a deadline would wrap into the past.
const FURTHEST_DEADLINE: u32 = 1 << 30;

pub(super) trait Code: Clone + Default {
    /// Passes every field through `coder`. A reader ignores `self`, which is only a blank to fill.
    fn code(self, coder: &mut impl Coder) -> io::Result<Self>;
}

/// What writer and reader both know at each point of a block.
pub(super) struct Context {
    /// The snapshot's tick.
    pub now: Tick,
    /// The species spelt out so far, which later enemies name by index.
    pub species: Vec<Species>,
}

impl Context {
    pub fn at(now: Tick) -> Context {
        Context { now, species: Vec::new() }
    }
}

/// Each method takes the value to write, and returns the value that a reader gets.
pub(super) trait Coder: Sized {
    fn context(&mut self) -> &mut Context;

    fn now(&mut self) -> Tick {
        self.context().now
    }

    /// The low `width` bits of `value`.
    fn bits(&mut self, value: u32, width: u32) -> io::Result<u32>;

    /// A number of any size, in groups of `GROUP` bits.
    fn number<const GROUP: u32>(&mut self, value: u32) -> io::Result<u32>;

    fn flag(&mut self, value: bool) -> io::Result<bool> {
        Ok(self.bits(value.into(), 1)? == 1)
    }

    /// A byte that is usually small, such as an index into the content.
    fn small(&mut self, value: u8) -> io::Result<u8> {
        u8::try_from(self.number::<4>(value.into())?).map_err(|_| invalid("index out of range"))
    }

    /// A number below `count`.
    fn index(&mut self, value: usize, count: usize) -> io::Result<usize> {
        let index = self.bits(value as u32, count.next_power_of_two().ilog2())? as usize;
        if index < count { Ok(index) } else { Err(invalid("unknown variant")) }
    }

    /// Codes which variant `value` is. Its fields are left to the caller, blank when reading.
    fn variant<T: Variants>(&mut self, value: T) -> io::Result<T> {
        let place = self.index(value.place(), T::COUNT)?;
        let coded = if place == value.place() { Some(value) } else { T::at_place(place) };
        coded.ok_or_else(|| invalid("unknown variant"))
    }

    /// A list that is nearly always empty or short.
    fn few<T: Default>(
        &mut self,
        items: Vec<T>,
        most: usize,
        code: impl Fn(&mut Self, T) -> io::Result<T>,
    ) -> io::Result<Vec<T>> {
        let (mut given, mut coded) = (items.into_iter(), Vec::new());
        while coded.len() < most && self.flag(given.len() > 0)? {
            coded.push(code(self, given.next().unwrap_or_default())?);
        }
        Ok(coded)
    }

    /// A quantity in whole `step`s, rounded up so that nothing alive arrives with no health.
    fn amount(&mut self, value: f32, step: f32) -> io::Result<f32> {
        Ok(self.number::<6>((value / step).ceil() as u32)? as f32 * step)
    }

    fn angle(&mut self, value: Angle) -> io::Result<Angle> {
        Ok(Angle::from(self.bits(value.steps().into(), Angle::BITS)? as u16))
    }

    /// A speed to the unit, and unless it is zero, a direction.
    fn velocity(&mut self, value: Vec2) -> io::Result<Vec2> {
        if !self.flag(value.length_squared() >= 0.25)? {
            return Ok(Vec2::ZERO);
        }
        let speed = self.number::<6>(value.length().round() as u32)? as f32;
        Ok(self.angle(Angle::of(value))?.direction() * speed)
    }

    /// A deadline that has passed arrives as the snapshot's tick.
    fn deadline(&mut self, value: Tick) -> io::Result<Tick> {
        let left = value.since(self.now()).max(0) as u32;
        let left = if self.flag(left > 0)? { self.number::<5>(left)? } else { 0 };
        Ok(self.now() + left.min(FURTHEST_DEADLINE) as i32)
    }
}

pub(super) fn invalid(cause: &'static str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}

fn low_bits(value: u32, width: u32) -> u32 {
    value & ((1 << width) - 1)
}

pub(super) struct Writing<W> {
    pub bits: W,
    pub context: Context,
}

impl<W: BitWrite> Coder for Writing<W> {
    fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    fn bits(&mut self, value: u32, width: u32) -> io::Result<u32> {
        let value = low_bits(value, width);
        self.bits.write_var(width, value).map(|()| value)
    }

    fn number<const GROUP: u32>(&mut self, value: u32) -> io::Result<u32> {
        self.bits.write_unsigned_vbr::<GROUP, u32>(value).map(|()| value)
    }
}

pub(super) struct Reading<R> {
    pub bits: R,
    pub context: Context,
}

impl<R: BitRead> Coder for Reading<R> {
    fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    fn bits(&mut self, _: u32, width: u32) -> io::Result<u32> {
        self.bits.read_var(width)
    }

    fn number<const GROUP: u32>(&mut self, _: u32) -> io::Result<u32> {
        self.bits.read_unsigned_vbr::<GROUP, u32>()
    }
}

pub(super) struct Counting {
    pub bits: usize,
    pub context: Context,
}

impl Coder for Counting {
    fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    fn bits(&mut self, value: u32, width: u32) -> io::Result<u32> {
        self.bits += width as usize;
        Ok(low_bits(value, width))
    }

    fn number<const GROUP: u32>(&mut self, value: u32) -> io::Result<u32> {
        let significant = value.max(1).ilog2() + 1;
        self.bits += (significant.div_ceil(GROUP - 1) * GROUP) as usize;
        Ok(value)
    }
}
