//! Answers about keys and lockouts.

mod card;
mod guild_tiers;
mod invite;
mod lockout_card;
pub(crate) mod lockouts;
pub(crate) mod lookup;
mod people;
pub(crate) mod phrases;
pub(crate) mod privacy;
mod runs;
mod saved;

use super::{
    directory::Directory,
    pool::{Asker, Pool},
};
use crate::{
    report::{Command, Line, Privacy, PugRefusal, Refusal, Report, say},
    request::pugs::{Query, Request},
};
use serde_json::Value;

/// A table for `--json`, and the warnings that go with it.
type Rows = (Vec<Value>, Vec<Line>);

/// What a query is answered from: the pool, the part of it that the reader may see, and who asks.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub pool: &'a Pool,
    pub directory: &'a Directory,
    pub asker: &'a Asker,
}

impl Pool {
    pub fn answer(&self, query: &Query, asker: &Asker) -> Result<Report, Refusal> {
        self.report(query, asker).map_err(|refusal| refusal.of_request(Request::Ask(query.clone())))
    }

    fn report(&self, query: &Query, asker: &Asker) -> Result<Report, Refusal> {
        if asker.in_public && !matches!(query, Query::People(_) | Query::Lockouts(_)) {
            return Err(PugRefusal::NotInPublic.into());
        }
        let context = Context { pool: self, directory: &self.directory_for(asker), asker };
        let report = match query {
            Query::People(search) => context.people(search)?,
            Query::Runs { name, dungeon } => context.runs(name.as_deref(), dungeon.as_deref())?,
            Query::Fights { name } => context.fights(name.as_deref())?,
            Query::Saved => context.saved(),
            Query::Invite(invitation) => context.invite(invitation)?,
            Query::Lookup => context.lookup(),
            Query::GuildTiers => context.guild_tiers(),
            Query::Lockouts(search) => context.lockouts(search)?,
            Query::Privacy => privacy::report(self, asker),
            Query::Export => privacy::export(self, asker),
        };
        Ok(Report { privacy: if asker.in_public { Privacy::Erasable } else { Privacy::Personal }, ..report })
    }

    /// The answer as rows for `--json`. `None` if the query's answer is not a table.
    pub fn rows(&self, query: &Query, asker: &Asker) -> Result<Option<Rows>, Refusal> {
        let context = Context { pool: self, directory: &self.directory_for(asker), asker };
        Ok(Some(match query {
            Query::People(search) => context.people_rows(search)?,
            Query::Runs { name, dungeon } => (context.run_rows(name.as_deref(), dungeon.as_deref())?, Vec::new()),
            Query::Fights { name } => (context.fight_rows(name.as_deref())?, Vec::new()),
            Query::Lockouts(search) => (context.lockout_rows(search)?, Vec::new()),
            _ => return Ok(None),
        }))
    }
}

impl Context<'_> {
    /// What to say when there is nothing to show yet.
    fn how_to_begin(self, file: &str) -> Line {
        if self.asker.in_public {
            return say!["Nobody has shared any yet. ", Command::Privacy, " shares yours."];
        }
        say![
            format!("Nothing yet. Type /reload in game, then send {file} with "),
            Command::Upload,
            ". It is in the game's folder, under _retail_/WTF/Account/(your account)/SavedVariables."
        ]
    }
}

/// A note for a list that stops at `most` of `all` rows.
fn cut_short(all: usize, most: usize, which: &str, advice: impl Into<Line>) -> Option<Line> {
    (all > most).then(|| say![format!("These are the {which} {most} of {all}. "), advice])
}
