//! Rooms and their players, with the server and client cores wired straight together.

mod capture;
mod choices;
mod light;
mod lobby;
mod operation;
mod seats;
mod spectating;
mod weather;
