//! Reads a baseline out of the snapshot of a format 4 database, the last to store none.
//!
//! This file is frozen. It describes that release's bytes, and must not follow the ledger's types as they change.

use super::baseline::{Baseline, TeamBaseline};
use Field::{Bytes, Day, Group, List, Number, Variant};
use chrono::NaiveDate;
use std::collections::BTreeMap;

enum Field {
    /// A number, which also encodes an instant, a flag, a plain enum, or the index of a shared text.
    Number,
    /// A date is a step from the one before it, so even those that are skipped must be added up.
    Day,
    /// A length, and so many bytes.
    Bytes,
    Group(&'static [Field]),
    /// A count, and so many times these fields. A map is a list, and so is an optional value.
    List(&'static [Field]),
    /// A tag, and that variant's fields.
    Variant(&'static [&'static [Field]]),
}

const NUMBERS: Field = List(&[Number]);
const DAYS: Field = List(&[Day]);
const TEXTS: Field = List(&[Bytes]);
const PAIRS: Field = List(&[Number, Number]);

/// What stands between a ledger's team and its nights.
const BEFORE_NIGHTS: &[Field] = &[
    // The team's name, zone and digest time.
    Bytes,
    TEXTS,
    PAIRS,
    // The names that are known, linked and unsure.
    List(&[Bytes, Bytes, List(&[Bytes, Bytes, DAYS]), DAYS]),
    List(&[Bytes, TEXTS, Bytes, TEXTS, Number]),
    List(&[Number, NUMBERS, Number]),
    // The rules, standings and players.
    List(&[Number, Variant(&[&[Number], &[NUMBERS], &[NUMBERS], &[Number], &[Number], &[Number]])]),
    List(&[Number, PAIRS]),
    NUMBERS,
    // The sheets and the loot.
    List(&[Number, NUMBERS, Group(SHEET_VERSION), List(SHEET_VERSION), DAYS, DAYS, Number, NUMBERS, Bytes]),
    List(&[Bytes, Bytes, Number, Day, Number, NUMBERS, Number, Number, Number]),
];
const SHEET_VERSION: &[Field] = &[Bytes, Number, Number, Number, Number];
const BEFORE_CLOSES: &[Field] = &[Number, Number, NUMBERS, NUMBERS, NUMBERS, Number, NUMBERS];
const CLOSE: &[Field] = &[Number, Number, Number, NUMBERS, NUMBERS, TEXTS, NUMBERS];
const STAGES: Field = List(&[PAIRS, List(&[Day, Number]), DAYS, NUMBERS, List(&[Number, Number, Number, Day, Number])]);
const CAUSE: Field =
    Variant(&[&[], &[Number, Number], &[Number, Bytes], &[Day], &[], &[], &[], &[], &[], &[Day], &[], &[]]);
/// The tally's two indexes, and the repeats that officers allowed.
const AFTER_STEPS: &[Field] =
    &[List(&[Number, List(&[Number, NUMBERS])]), List(&[Day, NUMBERS]), List(&[Number, Number, Number])];
const AFTER_LEDGERS: &[Field] = &[List(&[Number, Bytes]), NUMBERS, List(&[Number, Bytes]), Number];

/// Reads the baseline. `None` unless the checksum holds and the layout accounts for every byte.
pub(super) fn read(body: &[u8]) -> Option<Baseline> {
    let (body, _) = body.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
    // The build id comes first. It differs between builds of one release, so it is passed over.
    let mut cursor = Cursor { rest: body.splitn(2, |byte| *byte == 0).nth(1)?, day: 0 };
    let texts: Vec<&str> =
        (0..cursor.number()?).map(|_| str::from_utf8(cursor.bytes()?).ok()).collect::<Option<_>>()?;
    let teams = (0..cursor.number()?).map(|_| cursor.ledger(&texts)).collect::<Option<_>>()?;
    cursor.skip(AFTER_LEDGERS)?;
    cursor.rest.is_empty().then(|| Baseline::new(teams))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

struct Cursor<'a> {
    rest: &'a [u8],
    /// The last date, as its year times 512 plus its day of the year.
    day: i64,
}

impl<'a> Cursor<'a> {
    fn ledger(&mut self, texts: &[&str]) -> Option<(u32, TeamBaseline)> {
        let (team, mut baseline) = (self.number_as()?, TeamBaseline::default());
        self.skip(BEFORE_NIGHTS)?;
        for _ in 0..self.number()? {
            let night = self.day()?;
            self.skip(BEFORE_CLOSES)?;
            for _ in 0..self.number()? {
                self.skip(CLOSE)?;
                baseline.closed.insert(night);
            }
            self.skip(&[NUMBERS])?;
        }
        self.skip(&[STAGES])?;

        // A bonus is what its last step left.
        let mut bonuses: BTreeMap<(usize, u32), u32> = BTreeMap::new();
        for _ in 0..self.number()? {
            self.skip(&[Number, Day])?;
            let account = (self.number_as()?, self.number_as()?);
            self.skip(&[CAUSE, Number])?;
            bonuses.insert(account, self.number_as()?);
        }
        for ((player, item), points) in bonuses.into_iter().filter(|(_, points)| *points > 0) {
            baseline.bonuses.entry((*texts.get(player)?).to_owned()).or_default().insert(item, points);
        }
        self.skip(AFTER_STEPS)?;
        Some((team, baseline))
    }

    /// Every field takes at least a byte, so a false count soon runs out of them.
    fn skip(&mut self, fields: &[Field]) -> Option<()> {
        fields.iter().try_for_each(|field| match field {
            Number => self.number().map(drop),
            Day => self.day().map(drop),
            Bytes => self.bytes().map(drop),
            Group(fields) => self.skip(fields),
            List(fields) => (0..self.number()?).try_for_each(|_| self.skip(fields)),
            Variant(variants) => self.number_as().and_then(|tag: usize| self.skip(variants.get(tag)?)),
        })
    }

    /// Reads a number that is stored seven bits to a byte, the lowest first.
    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.rest.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn number_as<T: TryFrom<u64>>(&mut self) -> Option<T> {
        self.number()?.try_into().ok()
    }

    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length: usize = self.number_as()?;
        self.rest.split_off(..length)
    }

    /// A step's lowest bit is its sign.
    fn day(&mut self) -> Option<NaiveDate> {
        let step = self.number()?;
        self.day = self.day.checked_add((step >> 1).cast_signed() ^ -(step & 1).cast_signed())?;
        NaiveDate::from_yo_opt((self.day >> 9).try_into().ok()?, (self.day & 0x1ff) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::TeamId;

    /// A format 4 snapshot of two teams, with a decision of every kind.
    const BODY: &[u8] = include_bytes!("format-4.bin");

    fn with_checksum(bytes: &[u8]) -> Vec<u8> {
        [bytes, &checksum(bytes)].concat()
    }

    #[test]
    fn it_reads_the_bonuses_and_closed_nights_that_the_release_gave() {
        let baseline = read(BODY).unwrap();
        let gist = |team| {
            let TeamBaseline { bonuses, closed } = baseline.of_team(TeamId(team)).unwrap();
            let points: Vec<u32> = bonuses.values().flat_map(BTreeMap::values).copied().collect();
            format!("{} bonuses of {} points, {closed:?}", points.len(), points.iter().sum::<u32>())
        };
        assert_eq!(gist(1), "73 bonuses of 842 points, {2026-08-27, 2026-08-31, 2026-09-07}");
        assert_eq!(gist(25), "1 bonuses of 10 points, {2026-09-08}");
        assert_eq!(baseline.of_team(TeamId(1)).unwrap().bonuses["Ødrun"][&29991], 10);
    }

    #[test]
    fn another_build_of_the_release_is_read_alike() {
        let rebuilt = [b"other ", &BODY[..BODY.len() - 4]].concat();
        assert_eq!(read(&with_checksum(&rebuilt)).unwrap(), read(BODY).unwrap());
    }

    #[test]
    fn damaged_bytes_are_not_read_and_never_panic() {
        let sound = &BODY[..BODY.len() - 4];
        for place in (0..sound.len()).step_by(23) {
            assert!(read(&with_checksum(&sound[..place])).is_none(), "{place}");
            for damage in [&[!BODY[place]][..], &[0xff; 9]] {
                let damaged = [&sound[..place], damage, &sound[place + 1..]].concat();
                assert!(read(&[&damaged, &BODY[sound.len()..]].concat()).is_none(), "{place}");
                read(&with_checksum(&damaged));
            }
        }
    }
}
