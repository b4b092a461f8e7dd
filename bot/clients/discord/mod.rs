//! Discord's REST API, and reports as messages within its limits.

mod access;
mod health;
mod messages;
mod relay;
pub mod render;
mod rest;
mod rest_error;
mod shards;
mod webhook;

pub use messages::{Route, SILENT};
pub use rest::{Rest, field};
pub use rest_error::RestError;
pub use shards::Shards;
pub use webhook::Webhook;
