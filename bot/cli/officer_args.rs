//! The grammar of the officers' commands.

use crate::{app::action::Clearing, base::ids::MemberId};
use chrono::Weekday;
use clap::{Args, Subcommand};

#[derive(Subcommand)]
pub enum ChangeCommand {
    /// Close a night, so that its lost reserves earn their bonuses
    Close {
        /// With none, the last open night
        date: Option<String>,
        /// Only these raids, separated by commas
        #[arg(long)]
        raids: Option<String>,
        /// Players who were not there, separated by commas
        #[arg(long, value_name = "PLAYERS")]
        absent: Option<String>,
        /// Only show what it would do
        #[arg(long)]
        preview: bool,
    },
    /// Open a closed night again, withdrawing its bonuses
    Reopen { date: String },
    /// Answer one of the questions that `review` lists
    Answer { question: String, answer: String },
    /// Take back one upload or change; with no number, the last
    Undo { change: Option<String> },
    /// Decide what counts of a night
    #[command(subcommand)]
    Night(NightCommand),
    /// Reserve sheets
    #[command(subcommand)]
    Sheet(SheetCommand),
    /// Correct bonuses
    #[command(subcommand)]
    Bonus(BonusCommand),
    /// Say who is who, and who earns
    #[command(subcommand)]
    Roster(RosterCommand),
    /// Correct one award, by the id that `loot --json` shows
    #[command(subcommand)]
    Award(AwardCommand),
    /// The team's rules; with no subcommand, show them
    Rules {
        #[command(subcommand)]
        rule: Option<RuleCommand>,
        /// The first night that it applies to; by default tonight, or tomorrow if tonight is closed
        #[arg(long, global = true, value_name = "DATE")]
        from: Option<String>,
    },
    /// The phase and its active raids
    #[command(subcommand)]
    Phase(PhaseCommand),
    /// Boss kills
    #[command(subcommand)]
    Kills(KillsCommand),
    /// Items' names
    #[command(subcommand)]
    Item(ItemCommand),
    /// Raid teams

    #[command(subcommand)]
    Team(TeamCommand),
}

#[derive(Subcommand)]
pub enum NightCommand {
    /// Count awards that were held aside
    Count {
        date: String,
        /// Only this looter's
        #[arg(long)]
        looter: Option<String>,
        /// They are somebody else's
        #[arg(long)]
        no: bool,
    },
    /// Confirm that awards which vanished from Gargul were taken back
    TakeBack {
        date: String,
        /// Keep them
        #[arg(long)]
        no: bool,
    },
    /// Have the bot post a digest wherever it is missing; with no date, the last one
    Post { date: Option<String> },
    /// Say why each award of a night did or did not count
    Audit { date: String },
    /// What a close gave each player; with no date, the last one
    Receipt { date: Option<String> },
    /// Count no award between two times of a night, such as 23:00 and 01:30
    Ignore { date: String, from: String, until: String },
    /// Stop counting a whole night, whatever is uploaded later
    Void { date: String },
}

#[derive(Subcommand)]
pub enum SheetCommand {
    /// Print a sheet as a Gargul import string whose notes carry the bonuses
    String { sheet: Option<String> },
    /// Look for repeats, locked slots, wrong numbers of reserves and unknown names
    Check { sheet: Option<String> },
    /// Let a player reserve an item that the check would flag
    Allow {
        player: String,
        item: String,
        /// Take that back
        #[arg(long)]
        no: bool,
    },
    /// Say that a sheet is the team's
    Trust {
        sheet: String,
        /// It is somebody else's
        #[arg(long)]
        no: bool,
    },
    /// Show raiders the reserves of a CSV or another sheet that cannot say whether it is hidden
    Show {
        /// By default the current one
        sheet: Option<String>,
        /// Hide them until their raid is closed
        #[arg(long)]
        no: bool,
    },
    /// Say which nights a sheet is for, separated by commas
    Night { sheet: String, dates: String },
    /// Let a sheet of a higher tier start a new phase
    Phase {
        sheet: String,
        /// Stay in the current phase
        #[arg(long)]
        no: bool,
    },
}

#[derive(Subcommand)]
pub enum BonusCommand {
    /// Set a bonus
    Set {
        #[command(flatten)]
        bonus: Bonus,
        points: u32,
    },
    /// Add to a bonus, or take from it; with no points, add the increment
    #[command(allow_negative_numbers = true)]
    Add {
        #[command(flatten)]
        bonus: Bonus,
        points: Option<i32>,
    },
    /// Take a sheet's own SR+ values as opening balances; with no sheet, show how to move in
    Opening {
        sheet: Option<String>,
        /// The last night that they include; by default the one before the sheet's
        #[arg(long, value_name = "DATE")]
        night: Option<String>,
    },
    /// Set a bonus to zero
    Reset(Bonus),
    /// Set all bonuses to zero
    Clear {
        /// Only this player's
        player: Option<String>,
        /// Shown to the players
        #[arg(long)]
        reason: Option<String>,
    },
    /// Set what a lost reserve earns
    Increment {
        points: u32,
        /// The first night that it applies to; by default tonight, or tomorrow if tonight is closed
        #[arg(long, value_name = "DATE")]
        from: Option<String>,
    },
}

#[derive(Args)]
pub struct Bonus {
    pub player: String,
    /// A name or an id
    pub item: String,
    /// Shown to the player
    #[arg(long)]
    pub reason: Option<String>,
}

#[derive(Subcommand)]
pub enum RosterCommand {
    /// Everyone on the roster
    List,
    /// Put a player on the roster
    Add { player: String },
    /// Take a player off the roster, and clear their bonuses
    Remove { player: String },
    /// Remove the pugs or everyone, or make the ineligible eligible again
    Clear {
        #[arg(value_enum)]
        whom: Clearing,
    },
    /// Give a player a new name
    Rename { player: String, to: String },
    /// Make two players one
    Merge { player: String, into: String },
    /// Set a player's class; with none, go by their sheets
    Class { player: String, class: Option<String> },
    /// Count the awards that a character wins or hands out
    Track {
        character: String,
        /// Never count them
        #[arg(long)]
        no: bool,
    },
    /// Say that a character is a Discord member's
    Claim {
        member: MemberId,
        character: String,
        /// It is not theirs
        #[arg(long)]
        no: bool,
    },
    /// Mark a regular from outside the guild, who earns as a member does
    Friend(Dated),
    /// Let a player earn bonuses again
    Eligible(Dated),
    /// Stop a player earning and using bonuses
    Ineligible(Dated),
    /// Mark a player as a pug, who earns nothing
    Pug(Dated),
    /// Say which character a name means; with none, that it is its own
    Identify { name: String, means: Option<String> },
}

#[derive(Args)]
pub struct Dated {
    pub player: String,
    /// The first night that it applies to; by default tonight, or tomorrow if tonight is closed
    #[arg(long, value_name = "DATE")]
    pub from: Option<String>,
}

#[derive(Subcommand)]
pub enum AwardCommand {
    /// Add an award that Gargul missed; with no player, a disenchant
    Add {
        date: String,
        item: String,
        player: Option<String>,
        #[arg(long)]
        off_spec: bool,
    },
    /// Give an award to somebody else; with no player, make it a disenchant
    Reassign {
        award: String,
        player: Option<String>,
        #[arg(long)]
        off_spec: bool,
    },
    /// Lock a slot with a crafted piece
    Craft {
        player: String,
        item: String,
        /// By default tonight
        #[arg(long)]
        date: Option<String>,
        /// Unlock it again
        #[arg(long)]
        no: bool,
    },
    /// Stop counting an award, whatever is uploaded later
    Void { award: String },
    /// Say which slot a token with a choice became
    Slot { award: String, slot: String },
}

#[derive(Subcommand)]
pub enum TeamCommand {
    /// Every team
    List,
    /// Rename the team
    Rename { name: String },
    /// Delete the team, with its nights and bonuses
    Delete,
    /// Add a team, with a roster and bonuses of its own
    Create { name: String },
}

#[derive(Subcommand)]
pub enum RuleCommand {
    /// Stop bonuses growing at so many points; with 0 or none, lift the cap
    Cap { points: Option<u32> },
    /// Earn once in each lockout; weekly ones start on this day. With "off" or no day, earn every night
    Lockout {
        #[arg(value_parser = lockout_day, default_value = "off", hide_default_value = true)]
        day: LockoutDay,
    },
    /// Earn only when the item dropped
    Dropped {
        /// Earn whether or not it did
        #[arg(long)]
        no: bool,
    },
    /// Lose a bonus by reserving something else in its raid
    Forfeit {
        /// Keep it
        #[arg(long)]
        no: bool,
    },
    /// How many reserves the sheet check expects in each raid
    Limit { reserves: u32 },
}

/// `None` turns the rule off. The alias keeps clap from reading it as an argument that may be left out.
type LockoutDay = Option<Weekday>;

fn lockout_day(typed: &str) -> Result<LockoutDay, &'static str> {
    if typed.eq_ignore_ascii_case("off") {
        return Ok(None);
    }
    typed.parse().map(Some).map_err(|_| "name a day, such as tuesday, or say off")
}

#[derive(Subcommand)]
pub enum PhaseCommand {
    /// Count every raid in this phase
    AllRaids,
    /// The phase, its start and its active raids
    Show,
    /// Set the night from which wins lock slots; with none, go by the sheets
    Start { date: Option<String> },
    /// Make a raid active in this phase
    Raid {
        raid: String,
        /// Make it inactive
        #[arg(long)]
        no: bool,
    },
}

#[derive(Subcommand)]
pub enum KillsCommand {
    /// Kills of the active raids' bosses, or one boss's dates
    Show {
        boss: Option<String>,
        #[arg(long)]
        raid: Option<String>,
    },
    /// Set a boss's kills up to tonight; with no number, count them from drops again
    Set { boss: String, kills: Option<u32> },
}

#[derive(Subcommand)]
pub enum ItemCommand {
    /// Give an item a name
    Name { item: String, name: String },
    /// The items that have none
    Missing,
}
