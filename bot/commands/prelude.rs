//! What every file of declarations uses.

pub use super::{declare::*, options::*};
pub use crate::app::action::Rank::{Admin, Member, Officer};
