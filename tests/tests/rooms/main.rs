//! Rooms and their players, with the server and client cores wired straight together.

mod capture;
mod choices;
mod seats;
mod table;
mod weather;
