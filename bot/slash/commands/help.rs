//! `/help`: one screen of what a raider needs, and a button for each topic. A topic is made from
//! the commands' own descriptions, so that it cannot fall behind them.

use super::{Context, Done, Interaction, Manner};
use crate::{
    app::action::{Caller, Rank},
    base::error::{Error, Refused},
    clients::discord::render,
    slash::Bot,
};
use raidbook_core::{
    report::{Command, Line, Report, Span, Tone, strong},
    say,
};

/// How a description says that its command is not for everyone.
const MARKS: [(Rank, &str); 2] = [(Rank::Officer, "Officers: "), (Rank::Admin, "Admins: ")];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Topic {
    Loot,
    Pugs,
    Nights,
    Corrections,
    Team,
    Setup,
}

/// Buttons name a topic by its place here, so new ones go last.
const TOPICS: [(Topic, &str, Rank); 6] = [
    (Topic::Loot, "Bonuses and loot", Rank::Member),
    (Topic::Pugs, "Keys and pugs", Rank::Member),
    (Topic::Nights, "Raid nights", Rank::Officer),
    (Topic::Corrections, "Fixing mistakes", Rank::Officer),
    (Topic::Team, "Roster and rules", Rank::Officer),
    (Topic::Setup, "Set-up", Rank::Admin),
];

impl Topic {
    fn of(command: &str, rank: Rank) -> Self {
        match (command.split(' ').next().unwrap_or_default(), rank) {
            (_, Rank::Admin) => Self::Setup,
            ("/pugs" | "/pug" | "/lockouts" | "/lockout" | "/privacy" | "/upload" | "/relay", _) => Self::Pugs,
            (_, Rank::Member) => Self::Loot,
            ("/night" | "/sheet" | "/review", _) => Self::Nights,
            ("/bonus" | "/award" | "/log" | "/undo", _) => Self::Corrections,
            _ => Self::Team,
        }
    }

    fn introduction(self) -> Vec<Line> {
        match self {
            Self::Loot => vec![say!["Answers are private, unless you add share:True."]],
            Self::Pugs => vec![say![
                "These work from what PugRoster, VoidPug or Raidbook's own addons recorded. Type /reload in game, then send the addon's file with ",
                Command::Upload,
                "."
            ]],
            Self::Nights => raid_night().into(),
            Self::Corrections => vec![
                say!["Any upload of loot and any correction can be undone, however old."],
                say!["If an award went to the wrong player, edit it in Gargul and upload again."],
                say!["If somebody reserved but did not come, run ", Command::Close, " again with absent:."],
            ],
            Self::Team => Vec::new(),
            Self::Setup => vec![say!["Start with /setup status, which lists what is missing."]],
        }
    }
}

/// How bonuses work, and what you can ask
#[poise::command(slash_command)]
pub async fn help(ctx: Context<'_>) -> Done {
    let (bot, interaction) = (ctx.data(), Interaction::from(ctx.interaction));
    let work = async {
        let rank = bot.rank_of(&interaction.caller()?).await?;
        let topics = TOPICS.iter().enumerate().filter(|(_, (.., needed))| *needed <= rank);
        Ok(render::help(&first_screen(), topics.map(|(place, (_, label, _))| (place, *label))))
    };
    bot.respond(interaction, Manner::Private, Box::pin(work)).await
}

impl Bot {
    async fn rank_of(&self, caller: &Caller) -> Result<Rank, Error> {
        for rank in [Rank::Admin, Rank::Officer] {
            match self.app.admit(caller, rank).await {
                Ok(_) => return Ok(rank),
                Err(Error::Refused(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(Rank::Member)
    }

    /// A topic's commands, of those that the caller may use.
    pub(in crate::slash) async fn help_on(&self, caller: &Caller, place: usize) -> Result<Report, Error> {
        let (topic, title, _) = *TOPICS.get(place).ok_or(Refused::StaleButton)?;
        let rank = self.rank_of(caller).await?;
        let mut report = Report { summary: topic.introduction(), ..Report::new(title, Tone::Plain) };
        let entry = |(name, text): (String, String)| {
            let marked = MARKS.iter().find_map(|(rank, mark)| Some((*rank, text.strip_prefix(mark)?)));
            let (needed, text) = marked.unwrap_or((Rank::Member, &text));
            (needed <= rank && Topic::of(&name, needed) == topic).then(|| explained(&name, &capitalised(text)))
        };
        report.section("Commands", descriptions(&super::all(), "").into_iter().filter_map(entry).flatten());
        Ok(report)
    }
}

fn first_screen() -> Report {
    let mut report = Report::new("Raidbook", Tone::Plain);
    report.summary = vec![
        say![
            "Each raid night that you reserve an item and don't win it, your bonus on that item grows, usually by 10."
        ],
        say!["When it drops, the bonus is added to your roll. Winning the item resets that bonus, and no other."],
    ];
    let starts = [
        ("/pb me", "Your bonuses, and why"),
        ("/pb item", "Who else is after an item"),
        ("/loot", "Who won what, with the rolls"),
        ("/slots", "Slots locked by this phase's wins"),
        ("/pugs", "Who to invite to a key"),
        ("/lockouts", "Raid pugs, and when they reset"),
    ];
    report.section("Start here", starts.into_iter().flat_map(|(name, text)| explained(name, text)));
    report.notes.push(say!["The buttons list every command."]);
    report
}

fn explained(command: &str, text: &str) -> [Line; 2] {
    [say![strong(command)], say![Span::Detail, text]]
}

fn raid_night() -> [Line; 4] {
    [
        say![
            strong("Before:"),
            " paste the reserve sheet into ",
            Command::Upload,
            ", and import the string that comes back into Gargul. It shows bonuses on the roll."
        ],
        say![strong("After:"), " type /reload in game, and attach Gargul.lua to ", Command::Upload, "."],
        say!["The file is in the game's folder, under WTF/Account/(your account)/SavedVariables."],
        say!["Then press Close night, or leave it to close by itself."],
    ]
}

fn descriptions<U, E>(commands: &[poise::Command<U, E>], parent: &str) -> Vec<(String, String)> {
    let describe = |command: &poise::Command<U, E>| {
        let name = if parent.is_empty() { format!("/{}", command.name) } else { format!("{parent} {}", command.name) };
        if command.subcommands.is_empty() {
            Vec::from_iter(command.description.as_ref().map(|text| (name, text.to_string())))
        } else {
            descriptions(&command.subcommands, &name)
        }
    };
    commands.iter().flat_map(describe).collect()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
