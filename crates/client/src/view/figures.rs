//! Numbers in few characters.

pub fn clock(seconds: f32) -> String {
    let seconds = seconds as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// At most five characters, up to a trillion.
pub fn short(number: f64) -> String {
    let (scaled, unit) = match number {
        ..99_999.5 => (number, ""),
        ..9_999_500.0 => (number / 1e3, "K"),
        ..9_999_500_000.0 => (number / 1e6, "M"),
        _ => ((number / 1e9).min(9999.0), "G"),
    };
    format!("{scaled:.0}{unit}")
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_minutes_and_seconds_and_stops_at_zero() {
        assert_eq!([185.9, 9.0, -3.0].map(clock), ["3:05", "0:09", "0:00"]);
    }

    #[test]
    fn a_large_number_is_shortened_before_it_needs_a_sixth_character() {
        let numbers = [0.0, 99_999.0, 99_999.6, 9_999_600.0, f64::MAX];
        assert_eq!(numbers.map(short), ["0", "99999", "100K", "10M", "9999G"]);
    }
}
