//! The parts of a roster that are read. Rules and profiles have no place here.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

/// The roster, a force or a selection.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Entry {
    #[serde(deserialize_with = "as_text")]
    pub name: String,
    /// "unit", "model" or "upgrade".
    #[serde(rename = "type", deserialize_with = "as_text")]
    pub kind: String,
    #[serde(deserialize_with = "as_text")]
    pub number: String,
    #[serde(deserialize_with = "as_text")]
    pub catalogue_name: String,
    #[serde(deserialize_with = "as_text")]
    pub catalogue_revision: String,
    pub costs: Vec<Price>,
    pub categories: Vec<Category>,
    pub selections: Vec<Entry>,
    pub forces: Vec<Entry>,
}

/// A cost of any kind. Its value stays text, as only points need to be good numbers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Price {
    #[serde(deserialize_with = "as_text")]
    pub name: String,
    #[serde(deserialize_with = "as_text")]
    pub type_id: String,
    #[serde(deserialize_with = "as_text")]
    pub value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Category {
    #[serde(deserialize_with = "as_text")]
    pub name: String,
    #[serde(deserialize_with = "as_text")]
    pub primary: String,
}

impl Entry {
    pub(super) fn children(&self) -> impl Iterator<Item = &Entry> {
        self.selections.iter().chain(&self.forces)
    }

    /// This entry and all that it holds, parents first.
    pub(super) fn family(&self) -> Vec<&Entry> {
        let mut family: Vec<&Entry> = Vec::new();
        let mut waiting: Vec<&Entry> = vec![self];
        while let Some(entry) = waiting.pop() {
            family.push(entry);
            waiting.extend(entry.forces.iter().rev());
            waiting.extend(entry.selections.iter().rev());
        }
        family
    }

    pub(super) fn primary_category(&self) -> Option<&str> {
        let primary: &Category = self.categories.iter().find(|category| category.primary == "true")?;
        Some(&primary.name)
    }
}

impl Price {
    /// What all costs of one kind share.
    pub(super) fn kind(&self) -> &str {
        if self.type_id.is_empty() { self.name.trim() } else { &self.type_id }
    }
}

/// JSON has a number or a boolean wherever the XML attribute looks like one, even for a name.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    deserializer.deserialize_any(TextVisitor)
}

struct TextVisitor;

impl de::Visitor<'_> for TextVisitor {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("text or a number")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    // `Debug` keeps the exponent, where `Display` would write 1e300 in 301 digits.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<String, E> {
        Ok(format!("{value:?}").trim_end_matches(".0").to_owned())
    }

    fn visit_unit<E: de::Error>(self) -> Result<String, E> {
        Ok(String::new())
    }
}
