//! Rooms and their players, with the server and client cores wired straight together.

mod between_runs;
mod capture;
mod choices;
mod comings_and_goings;
mod exact_world;
mod field_faults;
mod impostors;
mod light;
mod lobby;
mod mid_level;
mod operation;
mod resuming;
mod rogues;
mod seats;
mod spectating;
mod weather;
