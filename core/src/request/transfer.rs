//! Requests to export, load or erase a whole server's data.

use super::change::Consent;
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Export,
    Load {
        file: Packed,
        consent: Consent,
    },
    /// Brings back the loot that the numbered load replaced, or that the last load replaced if no number is given.
    UndoLoad {
        number: Option<u32>,
        consent: Consent,
    },
    Erase {
        consent: Consent,
    },
}

/// An export, which a preview's button carries until it is pressed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Packed(pub Vec<u8>);

impl From<Packed> for String {
    fn from(file: Packed) -> Self {
        STANDARD.encode(file.0)
    }
}

impl TryFrom<String> for Packed {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        STANDARD.decode(text).map(Self)
    }
}

impl Request {
    pub(crate) fn is_confirmation(&self) -> bool {
        matches!(self, Self::Load { consent, .. } | Self::UndoLoad { consent, .. } | Self::Erase { consent } if *consent != Consent::NotAsked)
    }
}
