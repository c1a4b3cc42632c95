//! Which of the smallest parts of a whole event a step has changed.
//!
//! A part is known by a path such as `rounds/2/games/5/result/claim/outcome/winner`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

/// The lists whose items are known by a field of their own, and not by their position.
const KEYS: [(&str, &str); 6] = [
    ("players", "entry"),
    ("rounds", "number"),
    ("games", "table"),
    ("bench", "player"),
    ("tables", "number"),
    ("plans", "round"),
];
/// Every step adds to the history, and a copy of an event has an address and links of its own.
const LEFT_OUT: [&str; 3] = ["history", "slug", "link_hashes"];

/// The parts that differ and lie under none of `named`, in which `*` stands for any one step.
pub fn changed_beyond(before: &Value, after: &Value, named: &[String]) -> Vec<String> {
    let mut changed = Vec::new();
    compare("", "", [before, after], named, &mut changed);
    changed
}

fn compare(path: &str, name: &str, [was, is]: [&Value; 2], named: &[String], changed: &mut Vec<String>) {
    if was == is || LEFT_OUT.contains(&name) || named.iter().any(|named| is_under(path, named)) {
        return;
    }
    let is_smallest = |value: &Value| !(value.is_null() || value.is_object() || value.is_array());
    if is_smallest(was) || is_smallest(is) {
        changed.push(format!("{path}: {was} became {is}"));
        return;
    }
    let both = [was, is].map(|value| parts_of(name, value));
    for step in both.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let values = both.each_ref().map(|parts| parts.get(step).copied().unwrap_or(&Value::Null));
        compare(&format!("{path}{step}/"), step, values, named, changed);
    }
}

fn parts_of<'a>(name: &str, value: &'a Value) -> BTreeMap<String, &'a Value> {
    let key = KEYS.iter().find(|(list, _)| *list == name).map(|(_, key)| *key);
    let step = |index: usize, item: &Value| key.map_or(index.to_string(), |key| item[key].to_string());
    match value {
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (step(index, item), item)).collect()
        }
        _ => BTreeMap::new(),
    }
}

fn is_under(path: &str, named: &str) -> bool {
    let mut steps = path.split_terminator('/');
    named.split('/').all(|wanted| steps.next().is_some_and(|step| wanted == "*" || wanted == step))
}
