//! Values as few bytes: short numbers, times as steps from the one before, and each text once.
//!
//! serde's binary formats do not serve. They cannot read the journal's types, which leave fields
//! out, and would give each of a name's thousand mentions its own allocation.

mod basics;

use std::{
    collections::HashMap,
    mem::take,
    ops::Deref,
    sync::{Arc, OnceLock},
};

pub(crate) trait Pack: Sized {
    fn pack(&self, to: &mut Packer);
    fn unpack(from: &mut Unpacker) -> Option<Self>;
}

/// Implements [`Pack`] from a list of fields or variants. One that is missing does not compile.
macro_rules! packable {
    ($(struct $name:ident { $($field:tt),* $(,)? })+) => {$(
        impl $crate::game::pack::Pack for $name {
            fn pack(&self, to: &mut $crate::game::pack::Packer) {
                $($crate::game::pack::Pack::pack(&self.$field, to);)*
            }

            #[inline]
            #[allow(clippy::init_numbered_fields)]
            fn unpack(from: &mut $crate::game::pack::Unpacker) -> Option<Self> {
                Some(Self { $($field: $crate::game::pack::Pack::unpack(from)?),* })
            }
        }
    )+};
    (enum $name:ident { $($variant:ident $(($inner:ident))? $({ $($field:ident),* })?),* $(,)? }) => {
        const _: () = {
            use $crate::game::pack::{Pack, Packer, Unpacker};

            enum Tag { $($variant),* }

            impl Pack for $name {
                fn pack(&self, to: &mut Packer) {
                    match self {$(
                        Self::$variant $(($inner))? $({ $($field),* })? => {
                            (Tag::$variant as u8).pack(to);
                            $($inner.pack(to);)?
                            $($($field.pack(to);)*)?
                        }
                    )*}
                }

                #[inline]
                fn unpack(from: &mut Unpacker) -> Option<Self> {
                    let tag = u8::unpack(from)?;
                    $(if tag == Tag::$variant as u8 {
                        $(let $inner = Pack::unpack(from)?;)?
                        return Some(Self::$variant $(($inner))? $({ $($field: Pack::unpack(from)?),* })?);
                    })*
                    None
                }
            }
        };
    };
}
pub(crate) use packable;

/// Its shared texts, and then the value.
pub(crate) fn pack_all(value: &impl Pack) -> Vec<u8> {
    let (mut packer, mut head) = (Packer::default(), Packer::default());
    value.pack(&mut packer);
    let mut texts: Vec<_> = packer.texts.iter().collect();
    texts.sort_unstable_by_key(|(_, place)| **place);
    texts.len().pack(&mut head);
    texts.iter().for_each(|(text, _)| head.text(text));
    [head.bytes, packer.bytes].concat()
}

pub(crate) fn unpack_all<T: Pack>(bytes: &[u8]) -> Option<T> {
    let nothing = Arc::default();
    let mut head = Unpacker { bytes, source: &nothing, last: Last::default() };
    let texts = (0..usize::unpack(&mut head)?).map(|_| head.text().map(Arc::from)).collect::<Option<_>>()?;
    T::unpack(&mut Unpacker::at(&Arc::new(Source { bytes: head.bytes.to_vec(), texts }), 0))
}

#[derive(Default)]
pub(crate) struct Packer {
    bytes: Vec<u8>,
    texts: HashMap<Arc<str>, usize>,
    last: Last,
}

#[derive(Default)]
struct Source {
    bytes: Vec<u8>,
    texts: Vec<Arc<str>>,
}

pub(crate) struct Unpacker<'a> {
    /// What is left of the source.
    bytes: &'a [u8],
    source: &'a Arc<Source>,
    last: Last,
}

/// What the next step starts from.
#[derive(Default)]
struct Last {
    moment: i64,
    day: i64,
}

/// A value that is unpacked only if it is looked at. An answer needs one night's rolls, not a year's.
#[derive(Clone)]
pub(crate) struct Deferred<T> {
    value: OnceLock<T>,
    place: Option<(Arc<Source>, usize)>,
}

impl<T> From<T> for Deferred<T> {
    fn from(value: T) -> Self {
        Self { value: value.into(), place: None }
    }
}

impl<T: Pack> Deref for Deferred<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(|| {
            let unpacked = self.place.as_ref().and_then(|(source, at)| T::unpack(&mut Unpacker::at(source, *at)));
            unpacked.expect("this code packed these bytes, and their checksum was right")
        })
    }
}

/// Its length goes first, so that it can be passed over.
impl<T: Pack> Pack for Deferred<T> {
    fn pack(&self, to: &mut Packer) {
        let (start, last) = (to.bytes.len(), take(&mut to.last));
        T::pack(self, to);
        let length = to.bytes.len() - start;
        length.pack(to);
        let packed = &mut to.bytes[start..];
        packed.rotate_left(length);
        to.last = last;
    }

    #[inline]
    fn unpack(from: &mut Unpacker) -> Option<Self> {
        let length = usize::unpack(from)?;
        let at = from.source.bytes.len() - from.bytes.len();
        from.bytes.split_off(..length)?;
        Some(Self { value: OnceLock::new(), place: Some((from.source.clone(), at)) })
    }
}

impl Packer {
    /// Seven bits a byte, the lowest first.
    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    /// The sign goes last, so that a small step back is short too.
    fn step(&mut self, from: i64, to: i64) {
        let step = to.wrapping_sub(from);
        self.number((step << 1 ^ step >> 63).cast_unsigned());
    }

    fn text(&mut self, text: &str) {
        text.len().pack(self);
        self.bytes.extend(text.as_bytes());
    }

    fn each<'a, T: Pack + 'a>(&mut self, values: impl ExactSizeIterator<Item = &'a T>) {
        values.len().pack(self);
        values.for_each(|value| value.pack(self));
    }

    fn pairs<'a, K: Pack + 'a, V: Pack + 'a>(&mut self, pairs: impl ExactSizeIterator<Item = (&'a K, &'a V)>) {
        pairs.len().pack(self);
        for (key, value) in pairs {
            key.pack(self);
            value.pack(self);
        }
    }
}

impl<'a> Unpacker<'a> {
    fn at(source: &'a Arc<Source>, place: usize) -> Self {
        Self { bytes: &source.bytes[place..], source, last: Last::default() }
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = *self.bytes.split_off_first()?;
            number |= u64::from(byte & 0x7f).checked_shl(shift)?;
            if byte < 0x80 {
                return Some(number);
            }
            shift += 7;
        }
    }

    #[inline]
    fn step(&mut self, from: i64) -> Option<i64> {
        let number = self.number()?;
        Some(from.wrapping_add((number >> 1).cast_signed() ^ -(number & 1).cast_signed()))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = usize::unpack(self)?;
        str::from_utf8(self.bytes.split_off(..length)?).ok()
    }
}
