//! An upload may hold loot, which is the guild's and for officers to send, and keys and lockouts,
//! which are any member's own.

use super::{Caller, Rank, pug_asker};
use crate::{app::App, base::error::Error, store::ServerSettings};
use raidbook_core::{
    Asker, Refusal, Upload,
    report::{Privacy, Report, Section},
    say,
};

impl App {
    pub(super) async fn upload(
        &self,
        caller: &Caller,
        settings: &ServerSettings,
        asker: Asker,
        mut upload: Upload,
    ) -> Result<Report, Error> {
        let pug_files: Vec<_> = upload.files.iter_mut().flat_map(|(_, file)| std::mem::take(&mut file.pugs)).collect();
        let (loot, others): (Vec<_>, Vec<_>) =
            upload.files.into_iter().partition(|(_, file)| !file.loot_files.is_empty());
        let mut skipped: Vec<String> = others.into_iter().flat_map(|(_, file)| file.skipped).collect();
        let of_pool = pug_asker(caller, settings, &asker);
        let loot = match self.require_rank(caller, Rank::Officer).await {
            _ if loot.is_empty() && upload.night.is_some() => return Err(Refusal::NightWithoutSheet.into()),
            _ if loot.is_empty() && !pug_files.is_empty() => None,
            Ok(_) => {
                let upload = Upload { files: loot, ..upload };
                Some(self.change(caller, settings, &asker, None, move |book, asker| book.upload(upload, asker)).await?)
            }
            Err(Error::Refused(_)) if !pug_files.is_empty() => {
                skipped.push("Its loot and reserve sheets are for an officer to send.".to_owned());
                None
            }
            Err(error) => return Err(error),
        };
        let has_pugs = !pug_files.is_empty();
        let upload_pugs = || self.change_pool(caller, of_pool, None, move |pool, asker| pool.upload(pug_files, asker));
        let mut report = match loot {
            Some(loot) if !has_pugs => loot,
            // The loot is stored by now, so a refusal of the keys and lockouts must not say that nothing changed.
            Some(loot) => both(loot, upload_pugs().await.unwrap_or_else(|error| error.report())),
            None => upload_pugs().await?,
        };
        report.section("Not used", skipped.into_iter().map(|why| say![why]));
        Ok(report)
    }
}

fn both(mut loot: Report, pugs: Report) -> Report {
    let heading = "Keys and lockouts".to_owned();
    loot.sections.push(Section { heading, lines: pugs.summary, offers: pugs.offers, ..Section::default() });
    loot.sections.extend(pugs.sections);
    Report { privacy: Privacy::Personal, ..loot }
}
