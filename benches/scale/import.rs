//! A whole `raidbook import`, against `lua5.1` merely loading the same file, and one of ten times the size.

use crate::{
    Figures, folder, milliseconds, percentile,
    saves::{Guild, morning_after},
};
use std::process::{Command, Stdio};

const AWARDS: usize = 3300;
const RUNS: usize = 21;
const LARGE_EVERY: usize = 3;
const RAIDBOOK: &str = env!("CARGO_BIN_EXE_raidbook");

fn time(command: &mut Command) -> f64 {
    milliseconds(|| assert!(command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()), "{command:?}"))
}

pub fn run(figures: &mut Figures) {
    let (folder, guild) = (folder(), Guild::new(45));
    let path = |name: &str| folder.path().join(name).display().to_string();
    let database = |name: &str| format!("--database=sqlite://{}", path(name));
    // The larger save spans seven years, and awards that lie ahead of their upload would not count.
    let now = format!("--now={}", morning_after(guild.last_night(10 * AWARDS)));
    let [small, large] = [("small.lua", AWARDS), ("large.lua", 10 * AWARDS)].map(|(name, awards)| {
        let lua = guild.save(awards);
        figures.note(&format!("{awards} awards, MB"), lua.len() as f64 / 1e6);
        std::fs::write(path(name), lua).unwrap();
        path(name)
    });

    // Turn about, so that a busy moment slows them all. Each import starts with no database.
    let (mut loads, mut smalls, mut larges) = (Vec::new(), Vec::new(), Vec::new());
    for run in 0..RUNS {
        loads.push(time(Command::new("lua5.1").arg(&small)));
        smalls.push(time(Command::new(RAIDBOOK).args([&database(&format!("{run}.db")), &now, "import", &small])));
        if run % LARGE_EVERY == 0 {
            larges.push(time(Command::new(RAIDBOOK).args([
                &database(&format!("large{run}.db")),
                &now,
                "import",
                &large,
            ])));
        }
    }
    for (name, awards) in [("0.db", AWARDS), ("large0.db", 10 * AWARDS)] {
        let stored = Command::new(RAIDBOOK).args([&database(name), "loot", "--json"]).output().unwrap().stdout;
        assert_eq!(serde_json::from_slice::<Vec<serde_json::Value>>(&stored).unwrap().len(), awards);
    }
    time(Command::new("time").args([
        "-f",
        "%M",
        "-o",
        &path("peak"),
        RAIDBOOK,
        &database("peak.db"),
        &now,
        "import",
        &large,
    ]));
    let peak: f64 = std::fs::read_to_string(path("peak")).unwrap().trim().parse().unwrap();

    let [load, small, large] = [loads, smalls, larges].map(|times| percentile(&times, 50));
    figures.note("lua5.1 loading the smaller, ms", load);
    figures.note("importing it, ms", small);
    figures.within("import / load", small / load, 4.0);
    figures.note("importing the larger, ms", large);
    figures.within("larger / smaller", large / small, 12.0);
    figures.within("peak memory of the larger, MB", peak * 1.024 / 1000.0, 250.0);
}
