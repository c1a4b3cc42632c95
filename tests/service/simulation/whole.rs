//! A whole event as a list of its smallest parts, to see which of them a step has changed.

use std::collections::BTreeMap;

use crate::support::{Api, Value};

/// By paths such as `rounds/2/games/5/result/claim/outcome/winner`.
#[derive(Debug, PartialEq)]
pub struct Parts(BTreeMap<String, Value>);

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

impl Parts {
    /// From the event's archive, which has all of it.
    pub async fn of(event: &Api) -> Self {
        let mut parts = Self(BTreeMap::new());
        parts.add(String::new(), "", &event.get("/archive").await.ok());
        parts
    }

    fn add(&mut self, path: String, name: &str, value: &Value) {
        match value {
            _ if LEFT_OUT.contains(&name) => {}
            Value::Null => {}
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| self.add(format!("{path}{name}/"), name, field))
            }
            Value::Array(items) => {
                let key = KEYS.iter().find(|(list, _)| *list == name).map(|(_, key)| *key);
                for (index, item) in items.iter().enumerate() {
                    let step = key.map_or(index.to_string(), |key| item[key].to_string());
                    self.add(format!("{path}{step}/"), "", item);
                }
            }
            _ => drop(self.0.insert(path, value.clone())),
        }
    }

    /// The parts that differ in `after` and lie under none of `named`, in which `*` stands for any one step.
    pub fn changed_beyond(&self, after: &Self, named: &[String]) -> Vec<String> {
        let is_under = |path: &str, named: &String| {
            let mut steps = path.split('/');
            named.split('/').all(|wanted| steps.next().is_some_and(|step| wanted == "*" || wanted == step))
        };
        let mut changed = Vec::new();
        for path in self.0.keys().chain(after.0.keys().filter(|path| !self.0.contains_key(*path))) {
            let (was, is) = (self.0.get(path), after.0.get(path));
            if was != is && !named.iter().any(|named| is_under(path, named)) {
                changed.push(format!("{path}: {was:?} became {is:?}"));
            }
        }
        changed
    }
}
