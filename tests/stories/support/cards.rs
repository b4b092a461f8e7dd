//! Announced raids: their cards, and a member's way through their menus.

use super::{App, Message};
use serde_json::Value;

pub const BOSSES: &str = "Reserve: pick a boss";
pub const ITEMS: &str = "Pick an item";

impl App {
    /// Runs `/raid create` with these options, and returns the new card in #loot.
    #[track_caller]
    pub fn announce(&self, options: &str) -> Message {
        let before = self.channel("loot").messages().len();
        self.officer().run(&format!("/raid create {options}")).assert_has("Announced");
        self.channel("loot").wait_for(before + 1)
    }

    /// Waits until a card has been edited to show `words`.
    #[track_caller]
    pub fn edited(&self, card: &Message, words: &str) -> Message {
        self.wait_until(&format!("{words:?} on the card"), || card.latest().plain().contains(words));
        card.latest()
    }

    /// Puts players on the roster, so that members who have their names need not say who they are.
    pub fn with_roster(self, players: &[&str]) -> Self {
        for player in players {
            self.officer().run(&format!("/roster add player:{player}")).assert_lacks("Nothing was changed");
        }
        self
    }

    /// A raid's sign-ups, each like `Ann coming 30627 30106`.
    #[track_caller]
    pub fn sign_ups(&self, card: &Message) -> Vec<String> {
        let line = |row: &Value| {
            let items = row["item_ids"].as_array().unwrap().iter().map(|item| format!(" {item}"));
            format!(
                "{} {}{}",
                row["player"].as_str().unwrap(),
                row["answer"].as_str().unwrap(),
                String::from_iter(items)
            )
        };
        self.cli().json(&["raid", "show", "--raid", &card.raid_id()]).iter().map(line).collect()
    }
}

impl Message {
    /// The id of the raid that the first button is about.
    #[track_caller]
    pub fn raid_id(&self) -> String {
        self.button_ids()[0].1.split(':').nth(1).unwrap().to_owned()
    }

    /// Reserves from a raider's panel, by its menus.
    #[track_caller]
    pub fn pick(&self, boss: &str, item: &str) -> Message {
        self.choose(BOSSES, &[boss]).choose(ITEMS, &[item])
    }

    #[track_caller]
    pub fn assert_refused(&self, why: &str) -> &Self {
        self.assert_private().assert_has(why).assert_has("Nothing was changed")
    }
}
