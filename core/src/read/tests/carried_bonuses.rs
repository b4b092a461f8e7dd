//! The bonuses that sites and other addons keep on a sheet.

use super::*;

fn bonuses(loot_file: &LootFile) -> Vec<Option<u32>> {
    let reservers = &loot_file.sheet.as_ref().unwrap().reservers;
    reservers.iter().flat_map(|reserver| &reserver.reserves).map(|reserve| reserve.sr_plus).collect()
}

#[test]
fn a_players_bonus_on_softres_goes_to_each_of_their_reserves() {
    let read = loot_file(
        r#"{"softreserves":[{"name":"Ann","rollBonus":20,"items":[{"id":1},{"id":2}]},
        {"name":"Bob","rollBonus":0,"items":[{"id":1}]},{"name":"Cat","items":[{"id":1,"sr_plus":"lots"}]}],
        "bonusrolls":[{"name":"BOB","bonus":"30"},{"name":"Dan","bonus":10},{"name":"Eve","bonus":0},{"who":"Ann"}]}"#,
    );
    assert_eq!(bonuses(&read), [Some(20), Some(20), Some(30), None]);
    let left_out = [
        "A bonus of Cat's was left out: it is not a whole number of points.",
        "Dan's bonus roll of 10 was left out: they have no reserve.",
        "A bonus roll was left out: it has no name or no bonus.",
    ];
    assert_eq!(read.skipped_rows, left_out);
}

#[test]
fn an_export_with_an_sr_plus_column_stays_a_sheet() {
    for header in ["ID,Attendee,SR Plus,Boss", "ItemId,Name,SR+,From", "Item,Player,RollBonus,Count"] {
        let read = loot_file(format!("{header}\n30627,Ann,+30,1\n30627,Bob,-5,1\n30627,Cat,,1\n"));
        assert_eq!(bonuses(&read), [Some(30), None, None], "{header}");
        assert_eq!(read.skipped_rows, ["The SR+ value on line 3 was left out: “-5” is not a whole number of points."]);
    }
}
