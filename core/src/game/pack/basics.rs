//! How numbers, times, texts and collections are packed.

use super::{Pack, Packer, Unpacker};
use crate::game::{moment::Moment, zone::Zone};
use chrono::{Datelike, NaiveDate, NaiveTime, Timelike, Weekday};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::Hash,
    ops::Range,
    sync::Arc,
};

/// Packs a type as another that stands for it.
macro_rules! packed_as {
    ($($name:ty as $other:ty: $there:expr, $back:expr;)+) => {$(
        impl Pack for $name {
            fn pack(&self, to: &mut Packer) {
                let there: fn(&Self) -> $other = $there;
                there(self).pack(to);
            }

            #[inline]
            fn unpack(from: &mut Unpacker) -> Option<Self> {
                let back: fn($other) -> Option<Self> = $back;
                back(Pack::unpack(from)?)
            }
        }
    )+};
}

packed_as! {
    u8 as u64: |number| (*number).into(), |number| number.try_into().ok();
    u32 as u64: |number| (*number).into(), |number| number.try_into().ok();
    usize as u64: |number| *number as u64, |number| number.try_into().ok();
    u128 as (u64, u64):
        |number| ((number >> 64) as u64, *number as u64),
        |(high, low)| Some(u128::from(high) << 64 | u128::from(low));
    bool as u64: |is_set| (*is_set).into(), |number| Some(number > 0);
    Range<usize> as (usize, usize): |range| (range.start, range.end), |(start, end)| Some(start..end);
    Weekday as u8: |day| day.num_days_from_monday() as u8, |day| day.try_into().ok();
    NaiveTime as (u32, u32):
        |time| (time.num_seconds_from_midnight(), time.nanosecond()),
        |(seconds, nanoseconds)| Self::from_num_seconds_from_midnight_opt(seconds, nanoseconds);
    Zone as String: Zone::to_string, |name| Zone::named(&name);
}

impl Pack for u64 {
    fn pack(&self, to: &mut Packer) {
        to.number(*self);
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.number()
    }
}

impl Pack for Moment {
    fn pack(&self, to: &mut Packer) {
        to.step(to.last.moment, self.0);
        to.last.moment = self.0;
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.last.moment = from.step(from.last.moment)?;
        Some(Self(from.last.moment))
    }
}

impl Pack for NaiveDate {
    fn pack(&self, to: &mut Packer) {
        let day = i64::from(self.year()) << 9 | i64::from(self.ordinal());
        to.step(to.last.day, day);
        to.last.day = day;
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.last.day = from.step(from.last.day)?;
        Self::from_yo_opt((from.last.day >> 9) as i32, (from.last.day & 0x1ff) as u32)
    }
}

impl Pack for String {
    fn pack(&self, to: &mut Packer) {
        to.text(self);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.text().map(str::to_owned)
    }
}

/// Its place among the shared texts.
impl Pack for Arc<str> {
    fn pack(&self, to: &mut Packer) {
        let next = to.texts.len();
        let place = *to.texts.entry(self.clone()).or_insert(next);
        place.pack(to);
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        from.source.texts.get(usize::unpack(from)?).cloned()
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, to: &mut Packer) {
        to.each(self.iter());
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        if bool::unpack(from)? { T::unpack(from).map(Some) } else { Some(None) }
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, to: &mut Packer) {
        self.0.pack(to);
        self.1.pack(to);
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Some((A::unpack(from)?, B::unpack(from)?))
    }
}

impl<T: Pack> Pack for Arc<T> {
    fn pack(&self, to: &mut Packer) {
        T::pack(self, to);
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        T::unpack(from).map(Self::new)
    }
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, to: &mut Packer) {
        to.each(self.iter());
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        let length = usize::unpack(from).filter(|length| *length <= from.bytes.len())?;
        let mut values = Self::with_capacity(length);
        for _ in 0..length {
            values.push(T::unpack(from)?);
        }
        Some(values)
    }
}

impl<T: Pack> Pack for Arc<[T]> {
    fn pack(&self, to: &mut Packer) {
        to.each(self.iter());
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Vec::unpack(from).map(Self::from)
    }
}

impl<T: Pack + Ord> Pack for BTreeSet<T> {
    fn pack(&self, to: &mut Packer) {
        to.each(self.iter());
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Vec::unpack(from).map(Self::from_iter)
    }
}

impl<K: Pack + Ord, V: Pack> Pack for BTreeMap<K, V> {
    fn pack(&self, to: &mut Packer) {
        to.pairs(self.iter());
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Vec::<(K, V)>::unpack(from).map(Self::from_iter)
    }
}

impl<K: Pack + Eq + Hash, V: Pack> Pack for HashMap<K, V> {
    fn pack(&self, to: &mut Packer) {
        to.pairs(self.iter());
    }

    fn unpack(from: &mut Unpacker) -> Option<Self> {
        Vec::<(K, V)>::unpack(from).map(Self::from_iter)
    }
}
