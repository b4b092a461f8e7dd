//! `PugRoster_Lookup.lua`, through which the pooled tiers show in game.
//!
//! The game runs this file as code. It holds no links, because the addon saves those for good.

use super::{Context, LazyAnswer};
use crate::{
    report::{File, Offerable, Report, Tone, say},
    request::pugs::{Query, Request},
    text::count,
};
use std::collections::BTreeMap;

const FILE: &str = "PugRoster_Lookup.lua";

/// Quotes text for Lua, escaping all but letters, digits and hyphens. An escape always has three digits, so that it
/// cannot swallow a digit that follows it.
pub(in crate::pugs) fn lua_string(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b'-' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

pub(super) fn answer<'a>(context: Context<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    matches!(query, Query::Lookup).then(|| LazyAnswer::new(move || Ok(context.lookup())))
}

impl Context<'_> {
    fn lookup(self) -> Report {
        let directory = self.directory;
        let rated = directory.people.iter().filter(|person| person.rating.runs > 0 || person.manual_tier().is_some());
        // The addon reads only the entry of the alt that it saw last, so every alt gets the person's tier.
        let entries: BTreeMap<_, _> = rated
            .flat_map(|person| directory.characters_of(person).map(move |profile| (person, profile)))
            .filter(|(_, profile)| profile.guid.is_real())
            .map(|(person, profile)| {
                let (tier, score, runs) = (lua_string(person.tier().label()), person.rating.score, person.rating.runs);
                let name = profile.details.name.as_ref().map(|name| format!(", name = {}", lua_string(name.as_str())));
                let rio = profile.details.rio.map(|rio| format!(", rioCurrent = {rio}"));
                let more: String = name.into_iter().chain(rio).collect();
                let guid = lua_string(&profile.guid.0);
                let entry = format!("    [{guid}] = {{ tier = {tier}, score = {score:.3}, runs = {runs}{more} }},\n");
                (&profile.guid, entry)
            })
            .collect();

        let mut report = Report::new("Tiers for the game", Tone::Done);
        if entries.is_empty() {
            return Report { summary: vec![self.how_to_begin("PugRoster.lua")], tone: Tone::Plain, ..report };
        }
        report.summary = vec![
            say![format!("{FILE} holds the tiers of {}, as you see them here.", count(entries.len(), "character"))],
            say![
                "Put it in the game's folder, in _retail_/Interface/AddOns/PugRoster, in place of the one there, and type /reload."
            ],
        ];
        report.notes = vec![say![
            "PugRoster shows these only for people whom you have met, and prefers them to its own however old they get. Fetch a new file now and then, and after each update of the addon."
        ]];
        let text = format!(
            "-- Written by Raidbook.\nPugRosterLookup = {{\n  generated = {},\n  season = {},\n  characters = {{\n{}  }},\n  links = {{}},\n}}\n",
            self.asker.now.0,
            directory.rater.season,
            entries.into_values().collect::<String>(),
        );
        report.offers.push(Request::Ask(Query::GuildTiers).offered("For Raidbook_Keys"));
        report.files.push(File { name: FILE.to_owned(), bytes: text.into_bytes() });
        report
    }
}
