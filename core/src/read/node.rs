//! One view of Lua and JSON values, so that a save and its export go through the same code.

use super::cell;
use crate::game::{ItemId, Moment, Name};

macro_rules! fields {
    ($($field:ident = $text:literal),* $(,)?) => {
        /// Every field name that is ever looked up. Listing them lets Lua intern each just once.
        #[derive(Clone, Copy)]
        pub(super) enum Field { $($field),* }

        impl Field {
            pub(super) const SPELLINGS: &[&str] = &[$($text),*];
        }
    };
}

fields! {
    // A save
    AwardHistory = "AwardHistory",
    LoadDetails = "LoadDetails",
    LastLoadedOn = "lastLoadedOn",
    SoftRes = "SoftRes",
    // Raidbook_Persistence's save
    AddonEvents = "events",
    AddonLink = "link",
    AddonPacks = "packs",
    AddonServer = "server",
    AddonTeam = "team",
    AddonTeams = "teams",
    AddonVersion = "version",
    // An award
    AwardedBy = "awardedBy",
    AwardedOn = "awardedOn",
    AwardedTo = "awardedTo",
    BoostCost = "BRCost",
    Checksum = "checksum",
    GoldCost = "GDKPCost",
    IsBonusLoot = "isBonusLoot",
    ItemGuid = "itemGUID",
    ItemId = "itemID",
    OldItemId = "itemId",
    ItemLink = "itemLink",
    OffSpec = "OS",
    Received = "received",
    Reserved = "SR",
    Rolls = "Rolls",
    SheetId = "softresID",
    OldSheetId = "softresid",
    Timestamp = "timestamp",
    WinningRollType = "winningRollType",
    // A roll
    Amount = "amount",
    Class = "class",
    Classification = "classification",
    OurBonus = "rbBonus",
    PityBonus = "ppBonus",
    PityRaw = "ppRaw",
    Player = "player",
    Time = "time",
    // A sheet, as Gargul saves it
    SavedHardReserves = "HardReserves",
    SavedItems = "Items",
    SavedMetadata = "MetaData",
    SavedReserves = "SoftReserves",
    ImportedAt = "importedAt",
    ImportString = "importString",
    Source = "source",
    // A sheet, as the sites export it
    Bonus = "bonus",
    BonusRolls = "bonusrolls",
    For = "for",
    HardReserves = "hardreserves",
    Hidden = "hidden",
    Id = "id",
    Items = "items",
    Metadata = "metadata",
    Name = "name",
    Note = "note",
    Origin = "origin",
    PlusOnes = "plusOnes",
    RaidStartsAt = "raidStartsAt",
    NewRaidStartsAt = "raid_starts_at",
    Reserves = "softreserves",
    Role = "role",
    RollBonus = "rollBonus",
    SrPlus = "sr_plus",
    UpdatedAt = "updatedAt",
    NewUpdatedAt = "updated_at",
    Url = "url",
    // PugRoster
    Runs = "runs",
    Fights = "fights",
    LastRated = "lastRated",
    LastKnownSeason = "lastKnownSeason",
    Settings = "settings",
    Persons = "persons",
    Characters = "characters",
    Tags = "tags",
    Category = "category",
    SavedGroups = "savedGroups",
    Templates = "templates",
    Debug = "debug",
    StartedAt = "startedAt",
    EndedAt = "endedAt",
    MapId = "mapID",
    Dungeon = "dungeon",
    DungeonLevel = "keyLevel",
    SeasonId = "seasonID",
    Elapsed = "elapsed",
    Par = "par",
    CombatTime = "combatTime",
    Reason = "reason",
    Disband = "disband",
    Abandoned = "abandoned",
    Completed = "completed",
    Timed = "timed",
    Upgrade = "upgrade",
    Content = "content",
    Zone = "zone",
    Observations = "observations",
    JoinedLate = "joinedLate",
    LeftEarly = "leftEarly",
    Unseen = "unseen",
    LeftAt = "leftAt",
    ClassFile = "classFile",
    SpecName = "specName",
    Ilvl = "ilvl",
    Deaths = "deaths",
    Interrupts = "interrupts",
    Dispels = "dispels",
    Damage = "damage",
    Healing = "healing",
    Avoidable = "avoidable",
    Affixes = "affixes",
    Wipes = "wipes",
    CcCasts = "ccCasts",
    StatSource = "statSource",
    IsSelf = "isSelf",
    FromFriendList = "fromFriendList",
    BattleTag = "battleTag",
    LastSeen = "lastSeen",
    LinkedBy = "linkedBy",
    TierOverride = "tierOverride",
    MinRunsForTier = "minRunsForTier",
    SeasonDecay = "seasonDecay",
    OlderDecay = "olderDecay",
    Level = "level",
    Text = "text",
    Match = "match",
    Conditions = "conditions",
    Subject = "field",
    Op = "op",
    Value = "value",
    // Raidbook_Keys
    Season = "season",
    MinRuns = "minRuns",
    LastSeason = "lastSeason",
    Older = "older",
    Visits = "visits",
    Groups = "groups",
    Outcome = "outcome",
    Started = "started",
    Ended = "ended",
    ElapsedMs = "elapsedMs",
    ParMs = "parMs",
    CombatMs = "combatMs",
    Spec = "spec",
    Rio = "rio",
    People = "people",
    Tier = "tier",
    Person = "person",
    Mine = "mine",
    Friend = "friend",
    Apart = "apart",
    Linked = "linked",
    Played = "played",
    Control = "control",
    Pulls = "pulls",
    Killed = "killed",
    // VoidPug
    Lockouts = "lockouts",
    RaidName = "raidName",
    Difficulty = "difficulty",
    FirstJoined = "firstJoined",
    InstanceId = "instanceID",
    ResetTime = "resetTime",
    RosterLastRefresh = "rosterLastRefresh",
    Leader = "leader",
    Rating = "rating",
    Kills = "kills",
    RosterDetails = "rosterDetails",
    Roster = "roster",
    FirstSeen = "firstSeen",
    EncounterId = "encounterID",
    Boss = "boss",
    Btag = "btag",
    BtagsByName = "btagsByName",
    Discord = "discord",
    DiscordsByName = "discordsByName",
    Notes = "notes",
    Players = "players",
    Chars = "chars",
    // Raidbook_Lockouts
    Version = "version",
    SavedAt = "savedAt",
    Members = "members",
    Map = "map",
    Raid = "raid",
    Recorder = "recorder",
    ResetsAt = "resetsAt",
    Bosses = "bosses",
    Joined = "joined",
    Seen = "seen",
    CameLate = "cameLate",
    WentEarly = "wentEarly",
    Fought = "fought",
    First = "first",
    Last = "last",
    At = "at",
    Encounter = "encounter",
    Stars = "stars",
    Contacts = "contacts",
    Merged = "merged",
}

/// Where an entry sits in its list or map.
pub(super) enum Position {
    /// Counted from 1.
    Index(i64),
    Name(String),
}

/// In bytes: enough for any name, link or note, and all that is copied of a longer string.
pub(super) const SHORT: usize = 1024;

pub(super) trait Node: Sized {
    /// `None` if the field is missing, nil or null, or if this node is not a table.
    fn get(&self, field: Field) -> Option<Self>;
    /// Visits a list's or map's entries, in no promised order.
    fn each(&self, visit: impl FnMut(Position, Self));
    fn is_table(&self) -> bool;
    /// A string's first `longest` bytes.
    fn head(&self, longest: usize) -> Option<String>;
    fn as_number(&self) -> Option<f64>;
    fn as_boolean(&self) -> Option<bool>;

    fn text(&self, field: Field) -> Option<String> {
        self.get(field)?.head(SHORT)
    }

    /// A number, even in quotes.
    fn to_number(&self) -> Option<f64> {
        let number = self.as_number().or_else(|| self.head(SHORT)?.trim().parse().ok());
        number.filter(|number| number.is_finite())
    }

    fn to_whole(&self) -> Option<u32> {
        let number = self.to_number()?;
        (f64::from(number as u32) == number).then_some(number as u32)
    }

    fn number(&self, field: Field) -> Option<f64> {
        self.get(field)?.to_number()
    }

    fn whole(&self, field: Field) -> Option<u32> {
        self.get(field)?.to_whole()
    }

    fn flag(&self, field: Field) -> Option<bool> {
        let value = self.get(field)?;
        (value.as_boolean())
            .or_else(|| value.as_number().map(|number| number != 0.0))
            .or_else(|| cell::flag(&value.head(SHORT)?))
    }

    /// Unix seconds, or RFC 3339 text.
    fn moment(&self, field: Field) -> Option<Moment> {
        let value = self.get(field)?;
        let written = || chrono::DateTime::parse_from_rfc3339(&value.head(SHORT)?).ok();
        let seconds = value.to_number().map(|seconds| seconds as i64);
        Moment::plausible(seconds.or_else(|| Some(written()?.timestamp()))?)
    }

    fn item(&self, field: Field) -> Option<ItemId> {
        cell::item(self.whole(field)?)
    }

    fn name(&self, field: Field) -> Option<Name> {
        Name::new(&self.text(field)?)
    }

    fn note(&self, field: Field) -> String {
        self.text(field).map(|text| cell::note(&text)).unwrap_or_default()
    }

    /// Visits the entries of the table at `key`, if there is one.
    fn each_in(&self, field: Field, visit: impl FnMut(Position, Self)) {
        if let Some(table) = self.get(field) {
            table.each(visit);
        }
    }
}
