//! A server's settings. Discord has a command for each, and the terminal has one that takes several at once.

use super::prelude::*;
use crate::{
    app::action::{Posting, Setup},
    base::error::Refused,
};
use raidbook_core::Topic;
use serenity::all::ChannelType::{self, News, NewsThread, PrivateThread, PublicThread, Text};

const POSTABLE: &[ChannelType] = &[Text, News, PublicThread, PrivateThread, NewsThread];

pub fn commands() -> Vec<Command> {
    let officers = (
        role("role", "The loot officers' role"),
        channel("channel", "Where their notices go; leave it out to keep the one that you have", POSTABLE).optional(),
        flag("remove_channel", "Send their notices to the digest channels again"),
    );
    let relay = (
        channel("channel", "A channel that only admins and I can see", &[Text]),
        flag("remove", "Close the relay, and end every code"),
    );
    vec![
        command("setup status", Admin, "What is set up, and what is still missing")
            .slash_only()
            .builds((), |()| Setup::default()),
        command("setup timezone", Admin, "Set the time zone that raid nights are dated in")
            .slash_only()
            .builds(from_ledger("zone", "Such as America/New_York", Topic::Zone), |zone| Setup {
                timezone: Some(zone),
                ..Setup::default()
            })
            .with(team().help("Only this team; by default all").optional()),
        command("setup officers", Admin, "Choose who may upload files and close nights")
            .slash_only()
            .builds_or_refuses(officers, |(role, officer_channel, remove_officer_channel)| {
                if remove_officer_channel && officer_channel.is_some() {
                    return Err(Refused::ChannelOrNone);
                }
                Ok(Setup { officer_role: Some(role), officer_channel, remove_officer_channel, ..Setup::default() })
            }),
        digest(),
        command("setup schedule", Admin, "Set when open nights close and post by themselves")
            .slash_only()
            .builds(text("time", "Such as 06:00, or off"), |time| Setup { digest_time: Some(time), ..Setup::default() })
            .with_team(),
        command("setup relay", Admin, "Pick the private channel through which members' PCs send their saves")
            .slash_only()
            .builds(
                relay,
                |(channel, remove)| if remove { SlashTask::CloseRelay } else { SlashTask::OpenRelay(channel) },
            ),
        terminal_setup(),
    ]
}

fn posting() -> Opt<Posting> {
    let postings = [
        ("Raid digests", "digests", Posting::Digests),
        ("Phase loot", "loot", Posting::Loot),
        ("Locked slots", "slots", Posting::Slots),
        ("Pinned standings", "board", Posting::Board),
        ("Keys and lockouts", "keys", Posting::Keys),
        ("Raid cards", "raids", Posting::Raids),
    ];
    choice("what", "What to post there; by default raid digests", postings).or(Posting::Digests)
}

fn digest() -> Command {
    let options = (
        channel(
            "channel",
            "The channel or thread; except for raid cards, you can pick several, one at a time",
            POSTABLE,
        )
        .optional(),
        posting(),
        text("webhook", "In place of a channel, a webhook's URL, which may be another server's").optional(),
        flag("remove", "Stop posting there"),
    );
    command(
        "setup digest",
        Admin,
        "Post raid digests, raid cards, phase loot, locked slots or pinned standings somewhere",
    )
    .slash_only()
    .builds_or_refuses(options, |(channel, what, webhook, remove)| {
        let setup = Setup { what, ..Setup::default() };
        match remove {
            _ if channel.is_some() == webhook.is_some() => Err(Refused::WhichDestination),
            true => Ok(Setup { remove_digest_channel: channel, remove_digest_webhook: webhook, ..setup }),
            false => Ok(Setup { digest_channel: channel, digest_webhook: webhook, ..setup }),
        }
    })
    .with_team()
}

fn terminal_setup() -> Command {
    let text = |name, value, help| text(name, help).value_name(value).optional();
    let channel = |name, help| channel(name, help, POSTABLE).value_name("ID").optional();
    let times = (
        text("timezone", "ZONE", "The zone that raid nights are dated in, such as America/New_York"),
        text("digest_time", "TIME", "When open nights close by themselves, such as 06:00, or off"),
    );
    let destinations = (
        channel("digest_channel", "Post digests in this channel too"),
        channel("remove_digest_channel", "Stop posting digests in this channel"),
        text("digest_webhook", "URL", "Post digests through this Discord webhook too, which needs no bot"),
        text("remove_digest_webhook", "URL", "Stop posting digests through this webhook"),
        posting().help("What the four options above post, or stop posting, in place of digests"),
    );
    let officers = (
        role("officer_role", "The role of the loot officers").value_name("ID").optional(),
        channel(
            "officer_channel",
            "Where the officers' notices go; until there is one, they go to the digest channels",
        ),
        flag("remove_officer_channel", "Send the officers' notices to the digest channels again")
            .conflicts_with("officer_channel"),
    );
    command("setup", Admin, "Change settings, and show what is still missing").terminal_only().builds(
        (times, destinations, officers),
        |((timezone, digest_time), destinations, (officer_role, officer_channel, remove_officer_channel))| {
            let (digest_channel, remove_digest_channel, digest_webhook, remove_digest_webhook, what) = destinations;
            Setup {
                timezone,
                digest_time,
                digest_channel,
                remove_digest_channel,
                digest_webhook,
                remove_digest_webhook,
                what,
                officer_role,
                officer_channel,
                remove_officer_channel,
            }
        },
    )
}
