//! The files through which the pooled tiers show in game: one for PugRoster, and one for Raidbook_Keys.
//!
//! The game runs these files as code.

use super::{Context, LazyAnswer};
use crate::{
    pugs::directory::{Person, Profile},
    records::pugs::{Addon, Role},
    report::{File, Offerable, Report, Tone, say},
    request::pugs::{Query, Request},
    text::count,
};
use std::collections::BTreeMap;

pub(super) fn answer<'a>(context: Context<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    Some(match query {
        Query::Lookup => LazyAnswer::new(move || Ok(context.for_pugroster())),
        Query::GuildTiers => LazyAnswer::new(move || Ok(context.for_keys())),
        _ => return None,
    })
}

impl<'a> Context<'a> {
    /// Every alt gets the person's tier, since PugRoster reads only the entry of the alt that it saw last.
    fn rated_characters(self) -> impl Iterator<Item = (&'a Person, &'a Profile)> {
        let rated = self.directory.people.iter().filter(|person| person.is_rated());
        let characters = rated.flat_map(move |person| self.directory.characters_of(person).map(move |of| (person, of)));
        characters.filter(|(_, profile)| profile.guid.is_real())
    }

    /// The file holds no links, because the addon saves those for good.
    fn for_pugroster(self) -> Report {
        const TITLE: &str = "Tiers for the game";
        let entries: BTreeMap<_, _> = self
            .rated_characters()
            .map(|(person, profile)| (&profile.guid, pugroster_entry(person, profile)))
            .collect();
        if entries.is_empty() {
            return Report::new(TITLE, Tone::Plain).saying(self.how_to_begin("PugRoster.lua"));
        }
        let characters = entries.len();
        let text = format!(
            "-- Written by Raidbook.\nPugRosterLookup = {{\n  generated = {},\n  season = {},\n  characters = {{\n{}  }},\n  links = {{}},\n}}\n",
            self.asker.now.0,
            self.directory.rater.season,
            entries.into_values().collect::<String>(),
        );
        let mut report = with_file(TITLE, "PugRoster_Lookup.lua", text, characters).saying(
            "Put it in the game's folder, in _retail_/Interface/AddOns/PugRoster, in place of the one there, and type /reload.",
        );
        report.notes.push(say![
            "PugRoster shows these only for people whom you have met, and prefers them to its own however old they get. Fetch a new file now and then, and after each update of the addon."
        ]);
        report.offers.push(Request::Ask(Query::GuildTiers).offered("For Raidbook_Keys"));
        report
    }

    fn for_keys(self) -> Report {
        const TITLE: &str = "Tiers for Raidbook_Keys";
        let mut entries: Vec<String> = self.rated_characters().map(|(person, of)| keys_entry(person, of)).collect();
        if entries.is_empty() {
            return Report::new(TITLE, Tone::Plain).saying(self.how_to_begin("Raidbook_Keys.lua"));
        }
        entries.sort();
        // The addon drops old keys only if they are listed here. List only the asker's, as another's can be withdrawn.
        let own = self.pool.members.get(&self.asker.owner).into_iter().flat_map(|member| member.saves.iter());
        let held = own.filter(|save| save.addon == Addon::RaidbookKeys).flat_map(|save| &save.runs);
        let held: String = held.map(|run| format!("\"{}:{}\",\n", run.map, run.started.0)).collect();
        let text = format!(
            "-- Written by Raidbook.\nlocal _, ns = ...\nns.guildTiers = {{\nversion = 1,\ngenerated = {},\ncharacters = {{\n{}}},\nkeys = {{\n{held}}},\n}}\n",
            self.asker.now.0,
            entries.concat(),
        );
        let mut report = with_file(TITLE, "GuildTiers.lua", text, entries.len())
            .saying("Put it in _retail_/Interface/AddOns/Raidbook_Keys, in place of the one there, and type /reload.");
        report.notes.push(say!["They show for people whom you have never met, too. Fetch a new file now and then."]);
        report
    }
}

fn with_file(title: &str, name: &str, text: String, characters: usize) -> Report {
    let files = vec![File { name: name.to_owned(), bytes: text.into_bytes() }];
    Report { files, ..Report::new(title, Tone::Done) }
        .saying(format!("{name} holds the tiers of {}, as you see them here.", count(characters, "character")))
}

fn pugroster_entry(person: &Person, profile: &Profile) -> String {
    let (tier, score, runs) = (lua_string(person.tier().label()), person.rating.score, person.rating.runs);
    let name = profile.details.name.as_ref().map(|name| format!(", name = {}", lua_string(name.as_str())));
    let rio = profile.details.rio.map(|rio| format!(", rioCurrent = {rio}"));
    let more: String = name.into_iter().chain(rio).collect();
    let guid = lua_string(&profile.guid.0);
    format!("    [{guid}] = {{ tier = {tier}, score = {score:.3}, runs = {runs}{more} }},\n")
}

/// One character's Lua entry, with name and class too, since the addon shows people whom its player has never met.
fn keys_entry(person: &Person, profile: &Profile) -> String {
    let details = &profile.details;
    let class = details.class.map(|class| class.label().to_uppercase().replace(' ', ""));
    let role = details.role.map(|role| match role {
        Role::Tank => "TANK",
        Role::Healer => "HEALER",
        Role::Damager => "DAMAGER",
    });
    let texts = [
        ("tier", Some(person.tier().label())),
        ("name", details.name.as_ref().map(|name| name.as_str())),
        ("class", class.as_deref()),
        ("role", role),
        ("spec", details.spec.as_deref()),
    ];
    let texts = texts.into_iter().filter_map(|(field, text)| Some(format!("{field}={},", lua_string(text?))));
    let numbers = [("ilvl", details.ilvl), ("timed", Some(profile.timed).filter(|level| *level > 0))];
    let numbers = numbers.into_iter().filter_map(|(field, number)| Some(format!("{field}={},", number?)));
    let fields: String = texts.chain(numbers).collect();
    let (score, runs) = (person.rating.score, person.rating.runs);
    format!("[{}]={{{fields}score={score:.3},runs={runs}}},\n", lua_string(&profile.guid.0))
}

/// Quotes text for Lua, escaping all but letters, digits and hyphens. An escape always has three digits, so that it
/// cannot swallow a digit that follows it.
pub(in crate::pugs) fn lua_string(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b'-' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}
