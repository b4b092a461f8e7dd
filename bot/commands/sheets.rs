//! Soft-reserve sheets.

use super::prelude::*;
use raidbook_core::{Change, LootAddon, Query};

/// An addon's word in the terminal.
pub fn addon_word(addon: LootAddon) -> &'static str {
    match addon {
        LootAddon::Gargul => "gargul",
        LootAddon::LootReserve => "lootreserve",
        LootAddon::RollFor => "rollfor",
        LootAddon::RollForVanilla => "rollfor-1.12",
    }
}

pub(super) fn addon() -> Opt<LootAddon> {
    let addons = LootAddon::ALL.map(|addon| (addon.label(), addon_word(addon), addon));
    choice("addon", "The looter's addon; by default Gargul", addons)
}

pub fn commands() -> Vec<Command> {
    let current = || sheet().help("The sheet's id; by default the current one").optional_positional();
    let revoke = flag("revoke", "Take the permission back").terminal_name("no");
    let hide = flag("hide", "Hide them until their raid is closed").terminal_name("no");
    let nights = date().help("The night, or several separated by commas").value_name("DATES");
    let ours = yes_or_no("ours", "Whether it is your team's", "It is somebody else's");
    let is_new = yes_or_no("new", "Whether it starts a new phase", "Stay in the current phase");
    vec![
        command("sheet check", Officer, "Look for repeats, locked slots, missing reserves and unknown names")
            .builds(current(), |sheet| Query::SheetCheck { sheet })
            .with_team(),
        command("sheet allow", Officer, "Let a player reserve an item that the check would flag")
            .builds((player(), item(), revoke), |(player, item, revoke)| Change::AllowRepeat {
                player,
                item,
                allowed: !revoke,
            })
            .with_team(),
        command("sheet string", Officer, "A sheet with its bonuses, to paste into Gargul, LootReserve or RollFor")
            .builds((current(), addon().optional()), |(sheet, addon)| Query::SheetString {
                sheet,
                addon: addon.unwrap_or_default(),
            })
            .with_team(),
        command("sheet show", Officer, "Show raiders the reserves of a CSV sheet and of the next ones, or hide them")
            .builds((current(), hide), |(sheet, hide)| Change::ShowSheet { sheet, shown: !hide })
            .with_team(),
        command("sheet night", Officer, "Say which night a sheet is for")
            .builds((sheet(), nights), |(sheet, night)| Change::DateSheet { sheet, night }),
        command("sheet trust", Officer, "Say whether a sheet is your team's")
            .builds((sheet(), ours), |(sheet, ours)| Change::Trust { sheet, ours })
            .with_team(),
        command("sheet phase", Officer, "Say whether a sheet of a higher tier starts a new phase")
            .builds((sheet(), is_new), |(sheet, allowed)| Change::Turnover { sheet, allowed }),
    ]
}
