//! What a fatal error says. It may quote a file or a server, so it is kept plain.

use std::panic::Location;
use std::path::Path;

/// More would push the dialog's button off a small screen. The log has it all.
const MAX_DIALOG_CHARS: usize = 600;

/// One line, with nothing in it that a terminal would obey.
pub fn plain_line(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.join(" ").replace(char::is_control, "\u{fffd}")
}

pub fn of_panic(message: &str, location: Option<&Location>) -> String {
    // winit loads these when it opens a window, and panics if one is missing.
    let keyboard_libraries = [
        ("libxkbcommon-x11.so", "libxkbcommon-x11-0", "libxkbcommon-x11"),
        ("libxkbcommon.so", "libxkbcommon0", "libxkbcommon"),
    ];
    match keyboard_libraries.iter().find(|(library, ..)| message.contains(library)) {
        Some((library, on_debian, elsewhere)) => format!(
            "cannot open a window: the keyboard library {library} is missing; install the package \
             {on_debian} (Debian, Ubuntu) or {elsewhere} (Fedora, Arch)"
        ),
        None => {
            let place = location.map(|location| format!(" at {location}")).unwrap_or_default();
            plain_line(&format!("internal error{place}: {message}"))
        }
    }
}

pub fn for_dialog(line: &str, log: Option<&Path>) -> String {
    let mut text = String::from("Hitstop had to stop:\n\n");
    text.extend(line.chars().take(MAX_DIALOG_CHARS));
    if line.chars().count() > MAX_DIALOG_CHARS {
        text.push('…');
    }
    if let Some(log) = log {
        text += &format!("\n\nThe log is in {}", plain_line(&log.to_string_lossy()));
    }
    // native-dialog escapes markup, but zenity and its like go on to expand backslash escapes.
    if cfg!(any(windows, target_os = "macos")) { text } else { text.replace('\\', r"\\") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_becomes_one_line_without_control_characters() {
        assert_eq!(plain_line("no:\r\n\n  \x1b[2Jroom\0"), "no: \u{fffd}[2Jroom\u{fffd}");
    }

    #[test]
    fn a_missing_keyboard_library_names_its_package_and_any_other_panic_its_place() {
        let place = Some(Location::caller());
        let missing = of_panic("Library libxkbcommon-x11.so could not be loaded.", place);
        assert!(missing.contains("install the package libxkbcommon-x11-0"), "{missing}");
        let other = of_panic("out of\nbounds", place);
        assert!(other.contains("wording.rs") && other.ends_with(": out of bounds"), "{other}");
    }

    #[test]
    fn a_long_error_is_cut_short_and_the_dialog_still_names_the_log() {
        let text = for_dialog(&"é".repeat(100_000), Some(Path::new("hitstop-1.log")));
        assert!(text.chars().count() < MAX_DIALOG_CHARS + 100);
        assert!(text.ends_with("hitstop-1.log"));
    }
}
