//! A limit on the parts of a ledger that multiply, since a few lines of a file could otherwise ask for gigabytes.

/// What a server's ledgers may count together. Ten years of raids come to under 100,000.
pub(crate) const MOST_ENTRIES: usize = 2_000_000;

/// Counts entries: each reserve for each close of its night, each award for each sheet of its night, each bonus
/// for each clear that reaches it, and each step for absence or the bench.
pub(crate) struct Allowance {
    pub used: usize,
    pub most: usize,
}

pub(crate) struct LedgerFull;

impl Allowance {
    pub fn unlimited() -> Self {
        Self { used: 0, most: usize::MAX }
    }

    pub(super) fn left(&self) -> usize {
        self.most.saturating_sub(self.used)
    }

    pub(super) fn take(&mut self, entries: usize) -> Result<(), LedgerFull> {
        self.used = self.used.saturating_add(entries);
        if self.used > self.most { Err(LedgerFull) } else { Ok(()) }
    }
}
