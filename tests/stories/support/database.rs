//! A fresh database of each kind that is at hand.

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection, sqlite::SqliteConnectOptions};
use std::{path::Path, time::Duration};
use tempfile::TempDir;

/// Names a PostgreSQL server on this machine, on which the tests may create databases.
const POSTGRES: &str = "RAIDBOOK_TEST_POSTGRES";

/// Runs a story on SQLite, and again on PostgreSQL if there is one. It is given the URL.
pub fn on_each_database(story: impl Fn(&str)) {
    let folder = TempDir::new().unwrap();
    println!("on SQLite");
    story(&format!("sqlite://{}", folder.path().join("guild's data #1/raidbook.db").display()));

    if let Some(server) = super::optional::variable(POSTGRES, "the store's stories on PostgreSQL") {
        let (name, url) = create(&server);
        println!("on PostgreSQL");
        story(&url);
        execute(&server, format!("DROP DATABASE {name} WITH (FORCE)"));
    }
}

/// A new database's name and URL.
fn create(server: &str) -> (String, String) {
    let name = format!("raidbook_test_{}", fastrand::u64(..));
    let mut url = reqwest::Url::parse(server).unwrap();
    url.set_path(&name);
    execute(server, format!("CREATE DATABASE {name}"));
    (name, url.into())
}

/// A database for a story that names none, if every story is to run on PostgreSQL. It is left behind.
pub(super) fn in_place_of_sqlite() -> Option<String> {
    std::env::var_os("RAIDBOOK_TEST_ALL_ON_POSTGRES")?;
    Some(create(&std::env::var(POSTGRES).expect(POSTGRES)).1)
}

pub(super) fn while_locked<T: Send>(file: &Path, story: impl FnOnce() -> T + Send) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut connection =
        runtime.block_on(SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(file))).unwrap();
    runtime.block_on(sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut connection)).unwrap();
    std::thread::scope(|scope| {
        let story = scope.spawn(story);
        std::thread::sleep(Duration::from_millis(3500));
        runtime.block_on(connection.close()).unwrap();
        story.join().unwrap()
    })
}

fn execute(server: &str, sql: String) {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let mut connection = PgConnection::connect(server).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
    });
}
