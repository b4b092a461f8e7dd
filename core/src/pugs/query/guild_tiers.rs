//! `GuildTiers.lua`, through which the pooled tiers show in Raidbook_Keys. The game runs it as code.

use super::{Context, LazyAnswer, lookup::lua_string};
use crate::{
    pugs::directory::{Person, Profile},
    records::pugs::{Addon, Role},
    report::{File, Report, Tone, say},
    request::pugs::Query,
    text::count,
};

const FILE: &str = "GuildTiers.lua";

/// One character's Lua entry, with name and class too, since the addon shows people whom its player has never met.
fn row(person: &Person, profile: &Profile) -> String {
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

pub(super) fn answer<'a>(context: Context<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    matches!(query, Query::GuildTiers).then(|| LazyAnswer::new(move || Ok(context.guild_tiers())))
}

impl Context<'_> {
    fn guild_tiers(self) -> Report {
        let directory = self.directory;
        let mut rows = Vec::new();
        for person in directory.people.iter().filter(|person| person.rating.runs > 0 || person.manual_tier().is_some())
        {
            let real = directory.characters_of(person).filter(|of| of.guid.is_real());
            rows.extend(real.map(|profile| row(person, profile)));
        }
        let mut report = Report::new("Tiers for Raidbook_Keys", Tone::Done);
        if rows.is_empty() {
            return Report { summary: vec![self.how_to_begin("Raidbook_Keys.lua")], tone: Tone::Plain, ..report };
        }
        rows.sort();

        // The addon drops old keys only if they are listed here. List only the asker's, as another's can be withdrawn.
        let own = self.pool.members.get(&self.asker.owner).into_iter().flat_map(|member| member.saves.iter());
        let held = own.filter(|save| save.addon == Addon::RaidbookKeys).flat_map(|save| &save.runs);
        let held: String = held.map(|run| format!("\"{}:{}\",\n", run.map, run.started.0)).collect();
        let text = format!(
            "-- Written by Raidbook.\nlocal _, ns = ...\nns.guildTiers = {{\nversion = 1,\ngenerated = {},\ncharacters = {{\n{}}},\nkeys = {{\n{held}}},\n}}\n",
            self.asker.now.0,
            rows.concat(),
        );
        report.summary = vec![
            say![format!("{FILE} holds the tiers of {}, as you see them here.", count(rows.len(), "character"))],
            say!["Put it in _retail_/Interface/AddOns/Raidbook_Keys, in place of the one there, and type /reload."],
        ];
        report.notes = vec![say!["They show for people whom you have never met, too. Fetch a new file now and then."]];
        report.files.push(File { name: FILE.to_owned(), bytes: text.into_bytes() });
        report
    }
}
