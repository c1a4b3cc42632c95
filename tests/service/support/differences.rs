//! Where two JSON values differ, in few enough lines to read.

use serde_json::Value;

/// A line for each place at which `now` lacks or changes something of `before`. Fields that only `now` has
/// are passed over.
pub fn lost_or_changed(path: &str, before: &Value, now: &Value) -> Vec<String> {
    match (before, now) {
        (Value::Object(before), Value::Object(now)) => before
            .iter()
            .flat_map(|(name, field)| match now.get(name) {
                Some(other) => lost_or_changed(&format!("{path}/{name}"), field, other),
                None => vec![format!("{path}/{name}: {} is gone", brief(field))],
            })
            .collect(),
        (Value::Array(before), Value::Array(now)) if before.len() == now.len() => {
            let pairs = before.iter().zip(now).enumerate();
            pairs
                .flat_map(|(index, (one, other))| lost_or_changed(&format!("{path}/{index}"), one, other))
                .collect()
        }
        (Value::Array(before), Value::Array(now)) => {
            let at =
                before.iter().zip(now).take_while(|(one, other)| lost_or_changed("", one, other).is_empty());
            let at = at.count();
            let [was, is] = [before, now].map(|all| all.get(at).map_or("nothing".to_owned(), brief));
            vec![format!(
                "{path}: {} items became {}, and at {at}, {was} became {is}",
                before.len(),
                now.len()
            )]
        }
        // 7 and 7.0 are one number to any reader of JSON.
        (Value::Number(one), Value::Number(other))
            if (one.is_f64() || other.is_f64()) && one.as_f64() == other.as_f64() =>
        {
            Vec::new()
        }
        _ if before == now => Vec::new(),
        _ => vec![format!("{path}: {} became {}", brief(before), brief(now))],
    }
}

/// A line for each field that only `now` has.
pub fn added(path: &str, before: &Value, now: &Value) -> Vec<String> {
    match (before, now) {
        (Value::Object(before), Value::Object(now)) => now
            .iter()
            .flat_map(|(name, field)| match before.get(name) {
                Some(other) => added(&format!("{path}/{name}"), other, field),
                None => vec![format!("{path}/{name}: {} is new", brief(field))],
            })
            .collect(),
        (Value::Array(before), Value::Array(now)) if before.len() == now.len() => {
            let pairs = before.iter().zip(now).enumerate();
            pairs.flat_map(|(index, (one, other))| added(&format!("{path}/{index}"), one, other)).collect()
        }
        _ => Vec::new(),
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(160).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

#[track_caller]
pub fn assert_no_differences(lines: &[String], advice: &str) {
    let first = lines[..lines.len().min(30)].join("\n");
    assert!(lines.is_empty(), "differences: {}\n{first}\n{advice}", lines.len());
}

#[test]
fn every_kind_of_difference_is_told() {
    let before = serde_json::json!({"a": [{"b": 1}], "c": [1, 2], "d": null, "e": 7});
    let now = serde_json::json!({"a": [{"b": 2, "f": true}], "c": [1], "e": 7.0});
    assert_eq!(
        lost_or_changed("", &before, &now),
        ["/a/0/b: 1 became 2", "/c: 2 items became 1, and at 1, 2 became nothing", "/d: null is gone"]
    );
    assert_eq!(added("", &before, &now), ["/a/0/f: true is new"]);
}
