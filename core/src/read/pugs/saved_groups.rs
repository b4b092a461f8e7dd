//! An addon's saved group, which is a list of conditions, as the filter that one would type.

use super::fields::{Fields, label};
use crate::{
    read::{node::Node, skipped_rows::SkippedRows},
    records::filter::{Filter, quoted},
};

pub(super) fn read(name: &str, entry: &impl Node, skipped: &mut SkippedRows) -> Option<(String, String)> {
    let name = label(name).filter(|_| !entry.is("debug"))?;
    let joint = if entry.text("match").is_some_and(|mode| mode == "any") { " OR " } else { " AND " };
    let filter = entry.list("conditions", condition).join(joint);
    if Filter::parse(&filter).is_err() {
        skipped.add(format!("The group {name}"), "one of its conditions makes no sense");
        return None;
    }
    Some((name, filter))
}

fn condition(entry: &impl Node) -> Option<String> {
    let field = entry.label("field")?;
    let written = entry.label("op").unwrap_or_default();
    let operator = match written.as_str() {
        "lacks" | "is not" => "!=",
        "is" => "=",
        _ if field == "tag" => "=",
        other => other,
    };
    let value = match field.as_str() {
        "ilvl" | "rio" | "runs" | "daysSince" => entry.number("value").unwrap_or(0.0).to_string(),
        "role" | "tier" => quoted(&entry.label("value").unwrap_or_default().to_lowercase()),
        _ => quoted(&entry.label("value").unwrap_or_default()),
    };
    Some(format!("{} {operator} {value}", field.replace("daysSince", "days")))
}
