//! What needs both loot and pugs: a server's export, and the nightly news.

mod news;
pub mod transfer;

pub use news::news;
