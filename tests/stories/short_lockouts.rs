//! "Once a lockout" in raids that reset more often than weekly.

use crate::support::Cli;

#[test]
fn two_zulaman_lockouts_in_one_week_both_earn() {
    let cli = Cli::new().now("2026-11-12T12:00:00Z");
    cli.run(&["setup", "--timezone", "America/New_York"]).ok();
    let rule = cli.run(&["--yes", "rules", "lockout", "Tuesday", "--from", "2026-10-20"]).ok();
    assert!(rule.stdout.contains("every 3 or 5 days"), "{}", rule.stdout);
    for (file, night) in [("first.lua", "2026-11-03"), ("second.lua", "2026-11-08")] {
        cli.run(&["import", &format!("{}/tests/cases/three-day-lockout/{file}", env!("CARGO_MANIFEST_DIR"))]).ok();
        cli.run(&["--yes", "close", night]).ok();
    }

    let bonuses = cli.json(&["pb"]);
    let orrins = bonuses.iter().find(|row| row["player"] == "Orrin" && row["item_id"] == 33214).unwrap();
    assert_eq!(orrins["bonus"], 20);
}
