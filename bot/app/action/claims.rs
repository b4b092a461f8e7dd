//! Changes to who owns which character.

use crate::{app::Edit, base::error::Error};
use raidbook_core::{Asker, Claim, ClaimChange, ClaimPlan, claim_notice, pugs::Withdrawal, report::Report};
use std::{collections::BTreeSet, sync::Arc};

impl Edit<'_> {
    pub(super) async fn change_claims(mut self, mut asker: Asker, change: ClaimChange) -> Result<Report, Error> {
        // The claims are read again inside the edit, so that two members cannot both be first.
        let (before, now) = (self.app.store.read(self.server).claims().await?, asker.now);
        asker.claims.clone_from(&before);
        let ClaimPlan { report, claims } = self.compute(move |book| book.plan_claims(&change, &asker)).await??;
        let remaining: BTreeSet<_> = claims.iter().map(|claim| (claim.member, &claim.character)).collect();
        let lost =
            Vec::from_iter(before.iter().filter(|old| !remaining.contains(&(old.member, &old.character))).cloned());
        self.withdraw(lost, withdrawal).await?;
        self.write(move |write| {
            Box::pin(async move {
                write.set_claims(&before, &claims).await?;
                if BTreeSet::from_iter(&claims).difference(&BTreeSet::from_iter(&before)).any(|claim| claim.is_waiting)
                {
                    write.tell_officers("claims", &claim_notice(), now).await?;
                }
                Ok::<_, Error>(())
            })
        });
        self.commit(now).await?;
        Ok(report)
    }

    /// Records what members have taken back, so that no older backup or export brings it in again.
    pub(super) async fn withdraw<T: Send + Sync + 'static>(
        &mut self,
        lost: Vec<T>,
        withdrawal: fn(&T) -> Withdrawal,
    ) -> Result<(), Error> {
        if lost.is_empty() {
            return Ok(());
        }
        // A withdrawal outdates the cached pool, which would take far longer to open again than to bring up to date.
        let cached = self.app.pools.get(self.server, self.app.store.read(self.server).pug_revision().await?);
        self.pool = cached.map(|pool| Arc::new(pool.noting(lost.iter().map(withdrawal))));
        self.write(move |write| {
            Box::pin(async move {
                for one in &lost {
                    write.record_withdrawal(withdrawal(one)).await?;
                }
                Ok::<_, Error>(())
            })
        });
        Ok(())
    }
}

fn withdrawal(claim: &Claim) -> Withdrawal<'_> {
    Withdrawal::Claim(claim.member, &claim.character)
}
