//! A run of whole numbers, most of them zero, as LEB128 tokens. An odd token `t` is `t / 2` zeros and
//! an even one is the zigzag code `t / 2`. After the last token come zeros without end, so a column
//! that a file lacks needs no special case.

use std::io::Cursor;

#[derive(Default)]
pub(super) struct ColumnWriter {
    pub bytes: Vec<u8>,
    zeros: u64,
}

impl ColumnWriter {
    pub fn put(&mut self, number: i32) {
        if number == 0 {
            self.zeros += 1;
            return;
        }
        if self.zeros > 0 {
            put_leb128(&mut self.bytes, std::mem::take(&mut self.zeros) << 1 | 1);
        }
        let zigzag = (number << 1 ^ number >> 31) as u32;
        put_leb128(&mut self.bytes, u64::from(zigzag) << 1);
    }
}

#[derive(Default)]
pub(super) struct ColumnReader {
    bytes: Cursor<Vec<u8>>,
    zeros: u64,
}

impl ColumnReader {
    pub fn new(bytes: Vec<u8>) -> ColumnReader {
        ColumnReader { bytes: Cursor::new(bytes), zeros: 0 }
    }

    pub fn take(&mut self) -> i32 {
        if self.zeros == 0 {
            let token = leb128::read::unsigned(&mut self.bytes).unwrap_or(u64::MAX);
            if token & 1 == 0 {
                let zigzag = (token >> 1) as u32;
                return (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
            }
            self.zeros = token >> 1;
        }
        self.zeros = self.zeros.saturating_sub(1);
        0
    }
}

pub(super) fn put_leb128(bytes: &mut Vec<u8>, number: u64) {
    leb128::write::unsigned(bytes, number).expect("a `Vec` takes any bytes");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back_and_zeros_follow_them() {
        let numbers = [0, 0, 0, 1, -1, 0, 64, i32::MAX, i32::MIN, 0, 0];
        let mut writer = ColumnWriter::default();
        numbers.iter().for_each(|&number| writer.put(number));
        assert_eq!(writer.bytes[..6], [7, 4, 2, 3, 0x80, 2]);
        let mut reader = ColumnReader::new(writer.bytes);
        assert_eq!(numbers.map(|_| reader.take()), numbers);
        assert_eq!(reader.take(), 0);
    }
}
