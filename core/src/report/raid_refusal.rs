//! Why a request about an announced raid was turned down.

use super::{Command, Line, say};
use crate::text::count;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RaidRefusal {
    #[error("No raid is announced.")]
    NoRaid,
    #[error("No raid is announced for “{0}”.")]
    NoSuchRaid(String),
    #[error("{raid} has more than one group: {groups}.")]
    WhichGroup { raid: String, groups: String },
    #[error("That raid is no longer announced.")]
    Gone,
    #[error("The raid of {0} is over.")]
    Over(String),
    #[error("The raid of {0} is cancelled.")]
    Cancelled(String),
    #[error("The reserves for {0} are locked.")]
    Locked(String),
    #[error("The reserves for {0} are not locked yet.")]
    NotLocked(String),
    #[error("Nobody has reserved for {0}, so there is no string.")]
    NoReserves(String),
    #[error("That raid is announced already. If this is a second group, give it a note.")]
    Duplicate,
    #[error("This server has {0} raids announced, which is the most that it can have.")]
    TooManyRaids(usize),
    #[error("Name 1 to {0} raids of one game, with commas between.")]
    BadRaids(usize),
    #[error("I can't read “{0}” as a day and a time. Write it like Thursday 20:00, 5 Nov 8pm or 2026-11-05 20:00.")]
    BadWhen(String),
    #[error("Is {0} in the morning or the evening? Add am or pm.")]
    MorningOrEvening(String),
    #[error("Do you mean {0} or {1}? Write it in full, like that.")]
    EitherStart(String, String),
    #[error("{0} is not on the weekday that you gave. Check the date.")]
    WrongWeekday(String),
    #[error("{0} has passed.")]
    Passed(String),
    #[error("{0} is more than a year away.")]
    TooFarAhead(String),
    #[error("Keep the {what} to {most} characters.")]
    TooLong { what: &'static str, most: usize },
    #[error("A raid can have {0} hard reserves at most.")]
    TooManyHardReserves(usize),
    #[error("{0} is not hard-reserved.")]
    NotHardReserved(String),

    #[error("Name the character.")]
    NoCharacter,
    #[error("{0} is another member's character.")]
    AnothersCharacter(String),
    #[error("Somebody else entered {0}'s reserves in this hidden raid, so only an officer can see or change them.")]
    EnteredByAnother(String),
    #[error("This raid has {0} sign-ups, which is the most that it can have.")]
    Full(usize),
    #[error("You have {0} characters in this raid already. Take one off the list first.")]
    TooManyCharacters(usize),
    #[error("{0} has not signed up.")]
    NotSignedUp(String),

    #[error("{item} does not drop in {raids}.")]
    DropsElsewhere { item: String, raids: String },
    #[error("{0} is hard-reserved, so nobody rolls for it.")]
    HardReserved(String),
    #[error("{0} is reserved already, and this raid has no doubles.")]
    NoDoubles(String),
    #[error("{0} is reserved twice already.")]
    AlreadyDouble(String),
    #[error("The limit is {}{place}. Withdraw one first.", count(*limit, "reserve"))]
    OverLimit { limit: usize, place: String },
    #[error("{player} won {item} on {night}.")]
    Won { player: String, item: String, night: String },
    #[error("{player}'s slot for {item} is locked by {by}.")]
    SlotLocked { player: String, item: String, by: String },
    #[error("{0} has reserves in another group's run of this raid that night.")]
    InAnotherGroup(String),
    #[error("{player} has not reserved {item}.")]
    NotReserved { player: String, item: String },
    #[error("I have no earlier reserves of {player}'s in {raids}.")]
    NoLastTime { player: String, raids: String },
}

impl RaidRefusal {
    pub(super) fn advice(&self) -> Option<Line> {
        Some(match self {
            Self::NoRaid => say!["An officer can announce one with ", Command::CreateRaid, "."],
            Self::NoSuchRaid(_) | Self::Gone | Self::Over(_) | Self::Cancelled(_) => {
                say![Command::Raids, " shows the raids to come."]
            }
            Self::WhichGroup { .. } => say!["Say which in the raid option, or use that group's card."],
            Self::Locked(_) => say!["An officer can still reserve for you, or unlock the raid."],
            Self::NotLocked(_) => say![Command::LockRaid, " locks them, and gives the string."],
            Self::AnothersCharacter(_) => say!["If it is yours, ", Command::Claim, " asks an officer to decide."],
            Self::Won { .. } | Self::SlotLocked { .. } => say!["An officer can allow it with ", Command::Allow, "."],
            _ => return None,
        })
    }
}
