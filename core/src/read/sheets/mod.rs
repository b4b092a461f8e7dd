//! Reserve sheets from softres.it, raidres and LootReserve.

pub(super) mod sheet;
pub(super) mod sheet_csv;
pub(super) mod sheet_string;
