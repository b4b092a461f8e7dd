//! The command line's grammar for keys and lockouts, and the spelling of the commands that reports offer.

use super::words::Words;
use crate::{
    app::action::{TierChoice, TiersFor},
    base::ids::MemberId,
};
use clap::{Args, Subcommand};
use raidbook_core::pugs::{Change, Invitation, LockoutSearch, Owner, Query, Request, Search};

#[derive(Subcommand)]
pub enum PugsCommand {
    /// Who was good to play with: the best people to invite, or one person's card; --output saves its chart
    Pugs {
        /// A name, or a part of one; alts are found too
        name: Option<String>,
        #[command(flatten)]
        among: Among,
    },
    /// Run history, invitations, tags, notes, tiers and alts
    #[command(subcommand)]
    Pug(PugCommand),
    /// Raid pugs: what resets when, and last week's groups
    Lockouts {
        /// One lockout's id, or words from its raid, difficulty and leader
        show: Option<String>,
        #[arg(long)]
        raid: Option<String>,
        #[arg(long)]
        difficulty: Option<String>,
        #[arg(long)]
        leader: Option<String>,
        #[arg(long)]
        member: Option<String>,
        #[arg(long)]
        tag: Option<String>,
        /// Expired ones too, however old
        #[arg(long, alias = "expired")]
        all: bool,
    },
    /// Edit a lockout's stars, tags, note and contacts
    #[command(subcommand)]
    Lockout(LockoutCommand),
    /// The keys and lockouts that the command line has imported
    Privacy {
        #[command(subcommand)]
        action: Option<PrivacyCommand>,
    },
}

#[derive(Args)]
pub struct Among {
    /// Such as "role = healer AND ilvl >= 280 AND tag = push"
    #[arg(long)]
    filter: Option<String>,
    /// A saved group
    #[arg(long)]
    group: Option<String>,
}

#[derive(Subcommand)]
pub enum PugCommand {
    /// The keys played, with everybody's figures
    Runs {
        name: Option<String>,
        #[arg(long)]
        dungeon: Option<String>,
    },
    /// Other fights, which rate nobody
    Fights { name: Option<String> },
    /// Write whispers to paste into the game
    Invite {
        #[command(flatten)]
        among: Among,
        /// Only those whom this name fits
        #[arg(long)]
        name: Option<String>,
        /// A saved template, or a message with {name} in it
        #[arg(long)]
        template: Option<String>,
        /// Your keystone, such as "+12 Skyreach"
        #[arg(long)]
        key: Option<String>,
        /// A key that you are after
        #[arg(long)]
        wanted: Option<String>,
        /// Whom to write to, with commas between
        #[arg(long, value_delimiter = ',')]
        to: Vec<String>,
    },
    /// Tag a person
    Tag {
        name: String,
        tag: String,
        #[arg(long)]
        category: Option<String>,
    },
    /// Take a tag off a person; with no name, off everybody
    Untag { tag: String, name: Option<String> },
    /// Replace the note on a person; with no text, clear it
    Note { name: String, text: Option<String> },
    /// Set a person's tier by hand
    Tier {
        name: String,
        #[arg(ignore_case = true)]
        tier: TierChoice,
    },
    /// Say that two characters are one person
    Link { name: String, alt: String },
    /// Say that a character is nobody's alt
    Unlink { character: String },
    /// Save a filter under a name; with no filter, delete the group
    Group { name: String, filter: Option<String> },
    /// Save a message for invitations; with no text, delete the template
    Template {
        name: String,
        text: Option<String>,
        /// The key that it recruits for
        #[arg(long)]
        key: Option<String>,
    },
    /// The saved groups, templates and tags
    Saved,
    /// Write the file that shows the tiers in game to --output
    Export {
        /// PugRoster takes PugRoster_Lookup.lua, and Raidbook_Keys GuildTiers.lua
        #[arg(long, value_enum, default_value_t)]
        addon: TiersFor,
    },
    /// Show or change how people are rated
    Settings {
        /// The keys that it takes to be anything but Neutral
        #[arg(long)]
        keys: Option<u32>,
        /// The weight of last season's keys
        #[arg(long, value_name = "PERCENT")]
        last_season: Option<u32>,
        /// The weight of older keys
        #[arg(long, value_name = "PERCENT")]
        older: Option<u32>,
    },
    /// Make a member's keys and lockouts private again
    Unshare {
        /// Their Discord id
        member: MemberId,
    },
    /// Erase a stranger from everybody's data for good
    Erase { name: String },
}

#[derive(Subcommand)]
pub enum LockoutCommand {
    /// Give a lockout stars, tags or a note; "" clears
    Edit {
        lockout: String,
        #[arg(long)]
        stars: Option<u8>,
        /// With commas between
        #[arg(long)]
        tags: Option<String>,
        #[arg(long)]
        note: Option<String>,
    },
    /// Keep or correct a contact; "" removes it
    Contact {
        lockout: String,
        /// Whose, if not the leader's
        #[arg(long)]
        player: Option<String>,
        #[arg(long)]
        battletag: Option<String>,
        #[arg(long)]
        discord: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum PrivacyCommand {
    /// Share them with the server's members
    Share {
        /// Keep them private instead
        #[arg(long)]
        no: bool,
    },
    /// Write them all to --output as JSON
    Export,
    /// Erase them all
    Erase,
}

impl Among {
    fn named(self, name: Option<String>) -> Search {
        Search { name, filter: self.filter, group: self.group }
    }
}

impl PugsCommand {
    pub fn request(self, confirmed: bool) -> Request {
        use Request::{Ask, Change as Make};
        match self {
            Self::Pugs { name, among } => Ask(Query::People(among.named(name))),
            Self::Pug(command) => command.request(confirmed),
            Self::Lockouts { show, raid, difficulty, leader, member, tag, all } => {
                Ask(Query::Lockouts(LockoutSearch { show, raid, difficulty, leader, member, tag, all }))
            }
            Self::Lockout(LockoutCommand::Edit { lockout, stars, tags, note }) => {
                Make(Change::Lockout { lockout, stars, tags, note })
            }
            Self::Lockout(LockoutCommand::Contact { lockout, player, battletag, discord }) => {
                Make(Change::Contact { lockout, player, battle_tag: battletag, discord })
            }
            Self::Privacy { action: None } => Ask(Query::Privacy),
            Self::Privacy { action: Some(PrivacyCommand::Export) } => Ask(Query::Export),
            Self::Privacy { action: Some(PrivacyCommand::Share { no }) } => Make(Change::Share { on: !no }),
            Self::Privacy { action: Some(PrivacyCommand::Erase) } => Make(Change::EraseMine { confirmed }),
        }
    }
}

impl PugCommand {
    fn request(self, confirmed: bool) -> Request {
        Request::Change(match self {
            Self::Runs { name, dungeon } => return Request::Ask(Query::Runs { name, dungeon }),
            Self::Fights { name } => return Request::Ask(Query::Fights { name }),
            Self::Invite { among, name, template, key, wanted, to } => {
                return Request::Ask(Query::Invite(Invitation { among: among.named(name), template, key, wanted, to }));
            }
            Self::Saved => return Request::Ask(Query::Saved),
            Self::Export { addon } => return Request::Ask(addon.query()),
            Self::Tag { name, tag, category } => Change::Tag { name, tag, category },
            Self::Untag { tag, name } => Change::Untag { tag, name },
            Self::Note { name, text } => Change::Note { name, text: text.unwrap_or_default() },
            Self::Tier { name, tier } => Change::Tier { name, tier: tier.into() },
            Self::Link { name, alt } => Change::Link { name, alt },
            Self::Unlink { character } => Change::Unlink { character },
            Self::Group { name, filter } => Change::Group { name, filter: filter.unwrap_or_default() },
            Self::Template { name, text, key } => Change::Template { name, text: text.unwrap_or_default(), key },
            Self::Settings { keys, last_season, older } => Change::Settings { min_runs: keys, last_season, older },
            Self::Unshare { member } => Change::Unshare { member: Owner(member.0) },
            Self::Erase { name } => Change::EraseStranger { name, confirmed },
        })
    }
}

impl Words {
    pub fn of_pugs(request: &Request) -> Option<Self> {
        let among =
            |words: Self, search: &Search| words.option("--filter", &search.filter).option("--group", &search.group);
        Some(match request {
            Request::Ask(Query::People(search)) => among(Self::new("pugs").with(&search.name), search),
            Request::Ask(Query::Runs { name, .. }) => Self::new("pug runs").with(name),
            Request::Ask(Query::Fights { name }) => Self::new("pug fights").with(name),
            Request::Ask(Query::Invite(Invitation { among: search, template, key, wanted, to })) => {
                among(Self::new("pug invite").option("--name", &search.name), search)
                    .option("--template", template)
                    .option("--key", key)
                    .option("--wanted", wanted)
                    .option("--to", &(!to.is_empty()).then(|| to.join(",")))
            }
            Request::Ask(Query::Lockouts(search)) => Self::new("lockouts")
                .with(&search.show)
                .option("--raid", &search.raid)
                .option("--difficulty", &search.difficulty)
                .option("--leader", &search.leader)
                .option("--member", &search.member)
                .option("--tag", &search.tag)
                .flag("--all", search.all),
            Request::Ask(Query::Export) => Self::new("privacy export --output my-data.json"),
            Request::Change(Change::Share { on }) => Self::new("privacy share").flag("--no", !on),
            Request::Change(Change::EraseMine { confirmed: false }) => Self::new("privacy erase"),
            _ => return None,
        })
    }
}
