//! The ship that `--ship` asks for.

use std::error::Error;
use std::fmt;

use hitstop_protocol::Name;
use hitstop_sim::Content;

#[derive(Debug)]
pub struct UnknownShip {
    asked_for: Name,
    choices: Vec<String>,
}

impl fmt::Display for UnknownShip {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (name, choices) = (self.asked_for.as_str(), self.choices.join(", "));
        write!(formatter, "there is no ship named \"{name}\"; the choices are {choices}")
    }
}

impl Error for UnknownShip {}

/// A server gives an unknown name its plain ship, which would hide a typing mistake.
pub fn check_ship(ship: &Name, content: &Content) -> Result<(), UnknownShip> {
    if content.ship_named(ship.as_str()).is_some() {
        return Ok(());
    }
    let choices = content.ships.iter().map(|spec| spec.name.clone()).collect();
    Err(UnknownShip { asked_for: ship.clone(), choices })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_ship_is_answered_with_every_choice() {
        let content = Content::built_in();
        let complaint = check_ship(&"teapot".parse().unwrap(), &content).unwrap_err().to_string();
        for spec in &content.ships {
            assert!(complaint.contains(&spec.name), "{complaint}");
            assert!(check_ship(&spec.name.parse().unwrap(), &content).is_ok());
        }
    }
}
