//! An announced raid on Monday 7 September 2026 at 16:00 in New York, when the awards of `raid::Save` begin.

use super::{App, Cli, Message, raid::gargul_string_in, stored::sql};
use chrono::DateTime;
use serde_json::Value;

pub const MORNING: &str = "2026-09-07T12:00:00Z";
pub const STARTED: &str = "2026-09-07T20:30:00Z";
/// The night has ended, and is not yet due to close by itself if its loot has only just come.
pub const NEXT_DAY: &str = "2026-09-08T12:00:00Z";

impl Cli {
    /// Runs words that are split at spaces and must succeed. An underscore stands for a space within a word.
    #[track_caller]
    pub fn does(&self, line: &str) -> String {
        self.with_words(line, |words| self.run(words)).ok().stdout
    }

    /// The same for words that must be refused or only previewed. Returns both streams.
    #[track_caller]
    pub fn refuses(&self, line: &str) -> String {
        let output = self.with_words(line, |words| self.run(words)).refused();
        output.stdout + &output.stderr
    }

    /// Some fields of a query's rows, as `Ann 10, Bob 20`.
    #[track_caller]
    pub fn fields(&self, query: &str, fields: &[&str]) -> String {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let row = |row: &Value| Vec::from_iter(fields.iter().map(|field| text(&row[field]))).join(" ");
        Vec::from_iter(self.with_words(query, |words| self.json(words)).iter().map(row)).join(", ")
    }

    pub fn raid_states(&self) -> String {
        self.fields("raid list", &["night", "state"])
    }

    /// The next raid's picks, as `Ann [30627], Bob []`.
    pub fn picks(&self) -> String {
        self.fields("raid show", &["player", "item_ids"])
    }

    pub fn bonuses(&self) -> String {
        self.fields("pb --all", &["player", "item_id", "bonus"])
    }

    /// The nights that have a sheet.
    pub fn sheet_nights(&self) -> String {
        let nights = self.json(&["nights"]).into_iter().filter(|night| night["sheets"][0].is_string());
        Vec::from_iter(nights.map(|night| night["night"].as_str().unwrap().to_owned())).join(", ")
    }

    /// The number of the newest change in the journal.
    pub fn last_change(&self) -> u64 {
        self.json(&["log"]).iter().filter_map(|row| row["change"].as_u64()).max().unwrap()
    }

    /// Undoes the newest change, even if that is an undo.
    #[track_caller]
    pub fn undo_last(&self) -> String {
        self.does(&format!("undo {} --yes", self.last_change()))
    }

    fn with_words<T>(&self, line: &str, run: impl FnOnce(&[&str]) -> T) -> T {
        let words = Vec::from_iter(line.split(' ').map(|word| word.replace('_', " ")));
        run(&Vec::from_iter(words.iter().map(String::as_str)))
    }
}

/// Announces the raid with these further options, and has Ann and Bob reserve the talisman.
pub fn announce(cli: Cli, options: &str) -> Cli {
    let cli = cli.now(MORNING);
    cli.run(&["setup", "--timezone", "America/New_York"]).ok();
    cli.does(format!("raid create --raids ssc --when 2026-09-07_16:00 {options}").trim_end());
    cli.does("reserve Ann 30627");
    cli.does("reserve Bob 30627");
    cli
}

/// A bot on this database in the morning, and the card that it has posted in #loot.
pub fn bot_with_card(url: &str, options: &str) -> (App, Message) {
    let app = App::builder().database(url).now(MORNING).start().with_setup();
    app.officer().run(format!("/raid create raids:ssc when:2026-09-07 16:00 {options}").trim_end());
    let card = app.channel("loot").wait_for(1);
    app.wait_until_all_is_sent();
    (app, card)
}

/// Starts the bot again at a later time, and waits until it has done and sent all that was due.
#[track_caller]
pub fn skip_to(app: &App, url: &str, rfc3339: &str) {
    // A message that is under way when the bot is killed would be edited once more.
    app.wait_until("no delivery", || sql(url, "SELECT post FROM outbox WHERE leased_until > 0").is_empty());
    app.restart_at(rfc3339);
    let now = DateTime::parse_from_rfc3339(rfc3339).unwrap().timestamp();
    app.wait_until("the schedule", || sql(url, &format!("SELECT 'due' FROM servers WHERE due_at <= {now}")).is_empty());
    app.wait_until_all_is_sent();
}

/// The reserves in the Gargul string of a reply, as `ann 30627, bob 30627`.
#[track_caller]
pub fn reserves_in(text: &str) -> String {
    let string = gargul_string_in(text);
    let of = |reserver: &Value| {
        let name = reserver["name"].as_str().unwrap().to_lowercase();
        Vec::from_iter(reserver["items"].as_array().unwrap().iter().map(|item| format!("{name} {}", item["id"])))
    };
    let mut all = Vec::from_iter(string["softreserves"].as_array().unwrap().iter().flat_map(of));
    all.sort();
    all.join(", ")
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in:\n{text}");
}
