//! Checks requests against Google's own description of the Sheets API.
//!
//! Set `GOOGLE_SHEETS_DISCOVERY` to `sheets.v4.json`, as Google's Python client ships it, to turn
//! this on. The description has names, types and enumerations, and next to no limits.

use crate::support::optional;
use serde_json::Value;
use std::sync::LazyLock;

fn path() -> Option<String> {
    optional::variable("GOOGLE_SHEETS_DISCOVERY", "the check of requests against Google's discovery document")
}

static SCHEMAS: LazyLock<Option<Value>> = LazyLock::new(|| {
    let path = path()?;
    let bytes = std::fs::read(path).expect("GOOGLE_SHEETS_DISCOVERY should name a readable file");
    let mut file: Value = serde_json::from_slice(&bytes).expect("GOOGLE_SHEETS_DISCOVERY should be JSON");
    Some(file["schemas"].take())
});

/// Reads the description now, so that a wrong path fails the story and not a request.
pub fn is_on() -> bool {
    path().is_some() && SCHEMAS.is_some()
}

pub fn check_batch(body: &Value) -> Result<(), String> {
    SCHEMAS.as_ref().map_or(Ok(()), |all| check(all, &all["BatchUpdateSpreadsheetRequest"], body))
}

/// The `fields` of a read.
pub fn check_read(mask: &str) -> Result<(), String> {
    SCHEMAS.as_ref().map_or(Ok(()), |all| check_mask(all, &all["Spreadsheet"], mask))
}

fn resolved<'a>(all: &'a Value, schema: &'a Value) -> &'a Value {
    schema["$ref"].as_str().map_or(schema, |name| &all[name])
}

fn check(all: &Value, schema: &Value, value: &Value) -> Result<(), String> {
    let schema = resolved(all, schema);
    let fits = match (schema["type"].as_str().unwrap_or_default(), value) {
        ("object", Value::Object(fields)) => {
            for (name, field) in fields {
                let property = schema["properties"].get(name).ok_or(format!("{} has no {name}", schema["id"]))?;
                check(all, property, field).map_err(|why| format!("{name}: {why}"))?;
            }
            if let Some(mask) = value["fields"].as_str() {
                let root = if schema["id"] == "UpdateCellsRequest" {
                    &all["CellData"]
                } else {
                    &schema["properties"]["properties"]
                };
                check_mask(all, root, mask)?;
            }
            true
        }
        ("array", Value::Array(items)) => return items.iter().try_for_each(|item| check(all, &schema["items"], item)),
        ("string", Value::String(_)) => schema["enum"].as_array().is_none_or(|choices| choices.contains(value)),
        ("integer", _) => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
        ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => true,
        _ => false,
    };
    if fits { Ok(()) } else { Err(format!("{value} is not the {} that is wanted", schema["type"])) }
}

/// Such as `title,gridProperties(rowCount,columnCount)`.
fn check_mask(all: &Value, root: &Value, mask: &str) -> Result<(), String> {
    let mut within = vec![resolved(all, root)];
    for piece in mask.split_inclusive([',', '(', ')']) {
        let name = piece.trim_end_matches([',', '(', ')']);
        let field = &within.last().ok_or("a mask closes too often")?["properties"][name];
        if field.is_null() && !name.is_empty() {
            return Err(format!("the mask {mask} has an unknown {name}"));
        } else if piece.ends_with('(') {
            within.push(resolved(all, field.get("items").unwrap_or(field)));
        } else if piece.ends_with(')') {
            within.pop();
        }
    }
    Ok(())
}

#[test]
fn the_description_catches_a_wrong_name_type_choice_or_mask() {
    use serde_json::json;
    if !is_on() {
        return;
    }
    for request in [
        json!({ "addSheet": { "properties": { "titel": "PB" } } }),
        json!({ "deleteSheet": { "sheetId": 3_000_000_000_u32 } }),
        json!({ "setDataValidation": { "rule": { "condition": { "type": "ONE_OF" } } } }),
        json!({ "updateSheetProperties": { "fields": "title,gridProperties(rows)" } }),
    ] {
        assert!(check_batch(&json!({ "requests": [request] })).is_err(), "{request}");
    }
}
