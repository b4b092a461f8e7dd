//! Raid stories, run against the real executable and a loopback Discord.
//!
//! They share one test binary because each further binary would be linked separately.

mod abridged;
mod backups;
mod bad_input;
mod command_line;
mod destinations;
mod digests;
mod doctor;
mod exports;
mod fairness;
mod first_night;
mod formats;
mod google_sheet;
mod guides;
mod hosting;
mod house_rules;
mod installing;
mod keys_addon;
mod kills;
mod lockouts;
mod loopback;
#[path = "../addons/lua.rs"]
mod lua;
mod messy_files;
mod mishaps;
mod moving_in;
mod officers;
mod outages;
mod phones;
mod pug_privacy;
mod pugs;
mod questions;
mod raid_pugs;
mod raid_week;
mod raiders;
mod relay;
mod relayed_records;
mod removal;
mod samples;
mod secrets;
mod server_data;
mod sheets;
mod short_lockouts;
mod store;
mod support;
mod tables;
mod toolkit;
mod upgrades;
mod uploads;
mod watcher;
mod watcher_restarts;
mod workbook;
