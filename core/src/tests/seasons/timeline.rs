//! Everything that people do in a season. It is written in any order, then acted out in time order to make the files.

use super::{
    chores::Chore,
    gargul::{Form, Gargul, LAPTOP, LOOTERS, PC_NAMES},
    world::{Player, RAIDERS, World},
};
use crate::game::Moment;
use serde_json::Value;

pub fn character_on(pc: usize) -> Player {
    RAIDERS[if pc == LAPTOP { LOOTERS } else { pc }].name
}

/// Something that a person does. A `group` field lists the other computers that hear of it.
pub enum Act {
    LogIn {
        pc: usize,
    },
    Import {
        pc: usize,
        sheet: usize,
    },
    /// An award, which is a stranger's if it has no computer.
    Award {
        pc: Option<usize>,
        row: Value,
        group: Vec<usize>,
    },
    Edit {
        pc: usize,
        checksum: String,
        winner: Option<Player>,
        group: Vec<usize>,
    },
    Unaward {
        pcs: Vec<usize>,
        checksum: String,
    },
    /// Writes a file now, to be uploaded at `sent`. An export holds only that raid.
    Write {
        pc: usize,
        form: Form,
        raid: usize,
        sent: Moment,
        clock_ahead: i64,
    },
    Paste {
        sheet: usize,
        as_csv: bool,
    },
    CloseByHand {
        raid: usize,
    },
    Tell(Chore),
}

pub struct File {
    pub name: String,
    pub text: String,
    /// The version of a sheet that the file holds.
    pub sheet: Option<usize>,
    pub has_loot: bool,
}

impl File {
    pub fn of_sheet(world: &World, index: usize, as_csv: bool) -> Self {
        let sheet = &world.sheets[index];
        let (form, text) = if as_csv { ("CSV", sheet.csv()) } else { ("string", sheet.string()) };
        Self { name: format!("the {form} of sheet #{index}"), text, sheet: Some(index), has_loot: false }
    }

    pub fn of_save(world: &World, pcs: &[Gargul], pc: usize, clock_ahead: i64) -> Self {
        let sheet = pcs[pc].sheet.map(|(sheet, _)| sheet);
        let holding = sheet.map_or("no sheet".to_owned(), |sheet| format!("sheet #{sheet}"));
        let clock = if clock_ahead == 0 { "" } else { ", its clock wrong" };
        let name = format!("Gargul.lua of {} ({holding}{clock})", PC_NAMES[pc]);
        Self { name, text: pcs[pc].save(&world.sheets, clock_ahead), sheet, has_loot: true }
    }
}

/// What reaches the bot.
pub enum Step {
    Upload { file: File, written: Moment },
    CloseByHand { raid: usize },
    Tell(Chore),
}

/// The steps in time order, and the computers as the season leaves them.
pub fn act_out(world: &World, mut acts: Vec<(Moment, Act)>) -> (Vec<(Moment, Step)>, [Gargul; 4]) {
    acts.sort_by_key(|(at, _)| *at);
    let mut pcs: [Gargul; 4] = Default::default();
    let mut steps = Vec::new();
    for (now, act) in acts {
        match act {
            Act::LogIn { pc } => pcs[pc].log_in(now),
            Act::Import { pc, sheet } => pcs[pc].sheet = Some((sheet, now)),
            Act::Award { pc, row, group } => {
                group.into_iter().for_each(|other| pcs[other].receive(row.clone()));
                if let Some(pc) = pc {
                    pcs[pc].award(row);
                }
            }
            Act::Edit { pc, checksum, winner, group } => {
                let row = pcs[pc].edit(&checksum, winner, character_on(pc));
                group.into_iter().for_each(|other| pcs[other].receive_edit(row.clone()));
            }
            Act::Unaward { pcs: hearing, checksum } => hearing.into_iter().for_each(|pc| pcs[pc].unaward(&checksum)),
            Act::Write { pc, form, raid, sent, clock_ahead } => {
                let is_selected = |checksum: &str| world.records[checksum].raid == raid;
                let export = |text| {
                    let name = format!("the {form:?} export of raid {raid} from {}", PC_NAMES[pc]);
                    File { name, text, sheet: None, has_loot: true }
                };
                let file = match form {
                    Form::Save => File::of_save(world, &pcs, pc, clock_ahead),
                    Form::Json => export(pcs[pc].json(is_selected)),
                    Form::ThatsMyBis => export(pcs[pc].thats_my_bis(world.zone.1, is_selected)),
                };
                steps.push((sent, Step::Upload { file, written: now }));
            }
            Act::Paste { sheet, as_csv } => {
                steps.push((now, Step::Upload { file: File::of_sheet(world, sheet, as_csv), written: now }));
            }
            Act::CloseByHand { raid } => steps.push((now, Step::CloseByHand { raid })),
            Act::Tell(chore) => steps.push((now, Step::Tell(chore))),
        }
    }
    steps.sort_by_key(|(at, _)| *at);
    (steps, pcs)
}
