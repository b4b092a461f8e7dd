//! Keeps every linked Google Sheet current.

use crate::{
    app::{App, sheet_sync::WriteWhen},
    base::error::Error,
    clients::spreadsheet::{Google, SpreadsheetError},
};
use std::{future::pending, sync::Arc, time::Duration};

const INTERVAL: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(60);

/// Writes each sheet as it falls due. It never ends, even if there is no Google key.
pub async fn run(app: Arc<App>) {
    let google = match Google::connection() {
        Ok(google) => google,
        Err(SpreadsheetError::NoKey) => return pending().await,
        Err(why) => {
            tracing::error!("no Google Sheet is kept current: {why}");
            return pending().await;
        }
    };
    loop {
        let round = async {
            for (server, team) in app.store.sheets_due(app.clock.now()).await? {
                app.update_sheet(google, server, team, WriteWhen::Changed).await?;
            }
            Ok::<_, Error>(())
        };
        let outcome = round.await.inspect_err(|error| tracing::error!("the Google Sheets were not updated: {error}"));
        tokio::time::sleep(if outcome.is_ok() { INTERVAL } else { PAUSE_AFTER_FAULT }).await;
    }
}
