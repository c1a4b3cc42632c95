//! The differences between two versions of a record, field by field.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value as Json;

use super::{Personal, Record, Subject, Value};
use crate::tournament::entry::Details;
use crate::tournament::event::Settings;
use crate::tournament::lineup::Lineup;

impl Record {
    /// Only for a record that holds nothing secret or personal.
    pub fn compare<T: Serialize>(&mut self, before: &T, after: &T) {
        let (mut was, mut is) = (fields(before), fields(after));
        let paths: BTreeSet<String> = was.keys().chain(is.keys()).cloned().collect();
        for path in paths {
            let (from, to) = (was.remove(&path), is.remove(&path));
            self.note(Subject::Field(path), from, to);
        }
    }

    pub fn compare_details(&mut self, before: &Details, after: &Details) {
        for ((field, from), (_, to)) in before.personal().into_iter().zip(after.personal()) {
            self.note(Subject::Personal(field), from.map(Value::text), to.map(Value::text));
        }
        for (field, has_changed) in [
            (Personal::Answers, before.answers != after.answers),
            (Personal::Note, before.note != after.note),
        ] {
            self.note(Subject::Personal(field), None, has_changed.then_some(Value::Changed));
        }
        self.compare(&before.impersonal(), &after.impersonal());
        self.sort_by_field();
    }

    pub fn compare_settings(&mut self, before: &Settings, after: &Settings) {
        let mut rest: Settings = after.clone();
        rest.pairing.seed = before.pairing.seed;
        rest.scoring.points = before.scoring.points.clone();
        rest.scoring.tiebreaks = before.scoring.tiebreaks.clone();
        rest.scoring.bonuses = before.scoring.bonuses.clone();
        rest.stages = before.stages.clone();
        if let Some(rules) = &mut rest.teams {
            rules.tiebreaks = before.teams.as_ref().map(|own| own.tiebreaks.clone()).unwrap_or_default();
            let [from, to] = [before, after]
                .map(|settings| Some(Value::Tiebreaks(settings.teams.as_ref()?.tiebreaks.clone())));
            self.note(Subject::field("teams.tiebreaks"), from, to);
        }
        self.compare(before, &rest);
        if !before.stages.is_empty() || !after.stages.is_empty() {
            let [from, to] = [before, after].map(|settings| Value::Stages(settings.formats().into_owned()));
            self.note(Subject::field("format"), Some(from), Some(to));
        }

        // Staff who also play read the history, and must not learn the seed from it.
        if after.pairing.seed != before.pairing.seed {
            self.note(Subject::field("pairing.seed"), None, Some(Value::Changed));
        }
        let (was, is) = (before.scoring.clone(), after.scoring.clone());
        let [from, to] = [&was, &is].map(|scoring| {
            let rules: Vec<String> = scoring.bonuses.iter().map(|bonus| bonus.describe(scoring)).collect();
            (!rules.is_empty()).then(|| Value::Text(rules.join(" ")))
        });
        self.note(Subject::field("scoring.bonuses"), from, to);
        let [from, to] = [was.points, is.points].map(Value::Scheme);
        self.note(Subject::field("scoring.points"), Some(from), Some(to));
        let [from, to] = [was.tiebreaks, is.tiebreaks].map(Value::Tiebreaks);
        self.note(Subject::field("scoring.tiebreaks"), Some(from), Some(to));
        self.sort_by_field();
    }

    /// Every seed or group that differs. A stage that is just drawn has no lineup before.
    pub fn compare_lineups(&mut self, before: Option<&Lineup>, after: &Lineup) {
        let (was, is) = (before.map(Lineup::groups).unwrap_or_default(), after.groups());
        for (index, players) in is.into_iter().enumerate() {
            let subject: Subject =
                if after.has_groups() { Subject::Group(index as u32 + 1) } else { Subject::Seeds };
            self.note(subject, was.get(index).cloned().map(Value::Seeds), Some(Value::Seeds(players)));
        }
    }

    fn sort_by_field(&mut self) {
        self.differences.sort_by_cached_key(|difference| match &difference.subject {
            Subject::Personal(personal) => personal.field().to_owned(),
            Subject::Field(path) => path.clone(),
            _ => String::new(),
        });
    }
}

impl Details {
    fn personal(&self) -> [(Personal, Option<&str>); 4] {
        [
            (Personal::Name, Some(&self.name)),
            (Personal::Club, self.club.as_deref()),
            (Personal::Email, self.email.as_deref()),
            (Personal::Contact, self.contact.as_deref()),
        ]
    }

    fn impersonal(&self) -> Self {
        let (name, club, email, contact, answers, note) = Default::default();
        Self { name, club, email, contact, answers, note, ..self.clone() }
    }
}

/// By their paths, such as `armies.1.nation`.
fn fields(record: &impl Serialize) -> BTreeMap<String, Value> {
    let mut fields: BTreeMap<String, Value> = BTreeMap::new();
    add_fields(&mut fields, &[], serde_json::to_value(record).unwrap_or_default());
    fields
}

fn add_fields(fields: &mut BTreeMap<String, Value>, path: &[String], json: Json) {
    let value: Value = match json {
        Json::Null => return,
        Json::Bool(is_on) => Value::Switch(is_on),
        Json::Number(number) => Value::text(number),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => {
            for (item, number) in items.into_iter().zip(1_u32..) {
                add_fields(fields, &[path, &[number.to_string()]].concat(), item);
            }
            return;
        }
        Json::Object(mut members) => {
            members.remove("id");
            for (name, member) in members {
                add_fields(fields, &[path, &[name]].concat(), member);
            }
            return;
        }
    };
    fields.insert(path.join("."), value);
}
