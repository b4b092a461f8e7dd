//! The two ways a request fails: a [`Refused`] is the user's to put right, and a [`Fault`] is ours.

mod database;
mod refused;

pub use database::DatabaseProblem;
pub use refused::{BadFile, Exposed, Refused};

use raidbook_core::{
    Damaged, Refusal,
    pugs::Unreadable,
    report::{Privacy, Report, Tone},
    say,
};
use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refused),
    #[error(transparent)]
    Fault(#[from] Fault),
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{}", DatabaseProblem::explain(.0))]
    Store(#[from] sqlx::Error),
    #[error("the database could not be set up; if a later Raidbook has used it, update this one: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error(transparent)]
    Journal(#[from] Damaged),
    #[error(transparent)]
    Pugs(#[from] Unreadable),
    #[error("{doing} failed: {source}")]
    Io { doing: &'static str, source: io::Error },
    #[error("a task failed: {0}")]
    Task(#[from] tokio::task::JoinError),
    #[error("a request to Discord failed: {0}")]
    Discord(Box<dyn std::error::Error + Send + Sync>),
    #[error("the connection to Discord failed: {0}")]
    Gateway(Box<dyn std::error::Error + Send + Sync>),
    #[error("JSON could not be converted: {0}")]
    Json(#[from] serde_json::Error),
    /// Another write came between an edit's reads and its commit. `App::edit` then tries again.
    #[error("another change came first")]
    Overtaken,
    #[error("the commit that held this click with others failed")]
    SharedCommit,
    #[error("a command panicked")]
    Panic,
}

impl Fault {
    pub fn doing(doing: &'static str) -> impl Fn(io::Error) -> Self {
        move |source| Self::Io { doing, source }
    }
}

/// A feature's own kind of refusal, whose message says what the user can do about it.
pub trait Fixable: std::error::Error + Send + Sync + 'static {}

impl<E: Fixable> From<E> for Refused {
    fn from(why: E) -> Self {
        Self::Feature(Box::new(why))
    }
}

impl<E: Fixable> From<E> for Error {
    fn from(why: E) -> Self {
        Self::Refused(why.into())
    }
}

macro_rules! convert_via {
    ($kind:ident: $($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(source: $source) -> Self {
                $kind::from(source).into()
            }
        }
    )*};
}

convert_via!(Refused: Refusal);
convert_via!(Fault: sqlx::Error, Damaged, Unreadable, tokio::task::JoinError, serde_json::Error);

impl Error {
    /// The error as a player sees it. A fault's details go to the log instead.
    pub fn report(&self) -> Report {
        match self {
            Self::Refused(refused) => {
                let title =
                    if matches!(refused, Refused::File { .. }) { "I can't use that file" } else { "I can't do that" };
                let mut report = Report::new(title, Tone::Refused);
                (report.summary, report.notes) = (refused.lines(), vec![say!["Nothing was changed."]]);
                if let Refused::Rule(refusal) = refused {
                    report.offers = refusal.players_to_choose();
                }
                if !report.offers.is_empty() {
                    report.privacy = Privacy::Personal;
                }
                report
            }
            Self::Fault(fault) => {
                tracing::error!("{fault}");
                let advice = "It is not your doing, and nothing is left half done. Try again in a minute; if it keeps happening, tell whoever runs this bot.";
                let problem = if let Fault::Store(error) = fault { DatabaseProblem::of(error) } else { None };
                let advice = problem.map_or(advice, DatabaseProblem::for_players);
                Report { summary: vec![say![advice]], ..Report::new("Something went wrong on my side", Tone::Refused) }
            }
        }
    }
}
