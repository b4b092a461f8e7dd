//! Changes to who owns which character.

use super::Caller;
use crate::{app::App, base::error::Error};
use raidbook_core::{Asker, ClaimChange, ClaimPlan, claim_notice, pugs::Withdrawal, report::Report};
use std::collections::BTreeSet;
use tokio::task::spawn_blocking;

impl App {
    pub(super) async fn change_claims(
        &self,
        caller: &Caller,
        mut asker: Asker,
        change: ClaimChange,
    ) -> Result<Report, Error> {
        // The claims are read again under the lock, so that two members cannot both be first.
        let mut edit = self.edit(caller.server).await?;
        let (book, before, now) = (edit.book.clone(), edit.write.read().claims().await?, asker.now);
        asker.claims.clone_from(&before);
        let ClaimPlan { report, claims } = spawn_blocking(move || book.plan_claims(&change, &asker)).await??;
        edit.write.set_claims(&before, &claims).await?;

        let remaining: BTreeSet<_> = claims.iter().map(|claim| (claim.member, &claim.character)).collect();
        for lost in before.iter().filter(|old| !remaining.contains(&(old.member, &old.character))) {
            edit.write.record_withdrawal(Withdrawal::Claim(lost.member, &lost.character)).await?;
        }
        if BTreeSet::from_iter(&claims).difference(&BTreeSet::from_iter(&before)).any(|claim| claim.is_waiting) {
            edit.write.tell_officers("claims", &claim_notice(), now).await?;
        }
        edit.commit(now).await?;
        Ok(report)
    }
}
