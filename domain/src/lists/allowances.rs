//! The budgets and limits that an organiser sets. Each game declares its own, and they are stored side by side.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Points;
use crate::games::registry::BUILDERS;

pub type Budgets = Allowances<Points>;
pub type Limits = Allowances<u32>;

/// One budget or limit of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// As it is written in JSON.
    pub key: &'static str,
    /// The name of its field on the settings page.
    pub field: &'static str,
    pub label: &'static str,
    /// For the API's reference. May be empty.
    pub description: &'static str,
}

impl Allowance {
    pub(crate) const fn new(key: &'static str, field: &'static str, label: &'static str) -> Self {
        Self { key, field, label, description: "" }
    }

    pub(crate) const fn described(self, description: &'static str) -> Self {
        Self { description, ..self }
    }
}

/// What an allowance holds: points in a budget, and a count in a limit.
pub trait Amount: Copy + Serialize + DeserializeOwned {
    /// What a set of such allowances is called.
    const SET: &str;

    /// Those of every game.
    fn declared() -> &'static Declared;
}

impl Amount for Points {
    const SET: &str = "Budgets";

    fn declared() -> &'static Declared {
        static BUDGETS: LazyLock<Declared> =
            LazyLock::new(|| Declared::new(BUILDERS.iter().flat_map(|builder| builder.budgets())));
        &BUDGETS
    }
}

impl Amount for u32 {
    const SET: &str = "Limits";

    fn declared() -> &'static Declared {
        static LIMITS: LazyLock<Declared> =
            LazyLock::new(|| Declared::new(BUILDERS.iter().flat_map(|builder| builder.limits())));
        &LIMITS
    }
}

/// Allowances with each key once, in the order of the games.
#[derive(Debug, Default)]
pub struct Declared {
    keys: Vec<&'static str>,
    descriptions: Vec<&'static str>,
}

impl Declared {
    fn new(rows: impl Iterator<Item = &'static &'static [Allowance]>) -> Self {
        let mut declared = Self::default();
        for allowance in rows.copied().flatten() {
            if !declared.keys.contains(&allowance.key) {
                declared.keys.push(allowance.key);
                declared.descriptions.push(allowance.description);
            }
        }
        declared
    }
}

/// Holds every declared key, set or not, so that two which set the same allowances are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allowances<T>(BTreeMap<&'static str, Option<T>>);

impl<T: Amount> Allowances<T> {
    /// `None` where the book's value holds.
    pub fn get(&self, allowance: Allowance) -> Option<T> {
        self.at(allowance.key)
    }

    pub fn get_mut(&mut self, allowance: Allowance) -> &mut Option<T> {
        self.0.entry(allowance.key).or_default()
    }

    fn at(&self, key: &str) -> Option<T> {
        *self.0.get(key)?
    }
}

impl<T: Amount> Default for Allowances<T> {
    fn default() -> Self {
        Self(T::declared().keys.iter().map(|key| (*key, None)).collect())
    }
}

impl<T: Amount> Serialize for Allowances<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for key in &T::declared().keys {
            if let Some(amount) = self.at(key) {
                object.serialize_entry(key, &amount)?;
            }
        }
        object.end()
    }
}

impl<'de, T: Amount> Deserialize<'de> for Allowances<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reader(Self::default()))
    }
}

/// Fills in allowances from a JSON object.
struct Reader<T>(Allowances<T>);

impl<'de, T: Amount> Visitor<'de> for Reader<T> {
    type Value = Allowances<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "struct {}", T::SET)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Allowances<T>, A::Error> {
        let Self(mut allowances) = self;
        let mut seen: Vec<&str> = Vec::new();
        while let Some(key) = object.next_key_seed(OneOf(&T::declared().keys))? {
            if seen.contains(&key) {
                return Err(de::Error::duplicate_field(key));
            }
            seen.push(key);
            allowances.0.insert(key, object.next_value()?);
        }
        Ok(allowances)
    }
}

/// Refuses an unknown key while it is being read, so that the error's path ends at that key.
struct OneOf(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for OneOf {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        let given: String = String::deserialize(deserializer)?;
        match self.0.iter().find(|key| **key == given) {
            Some(key) => Ok(key),
            None => Err(de::Error::unknown_field(&given, self.0)),
        }
    }
}

#[cfg(feature = "schema")]
impl<T: Amount + schemars::JsonSchema> schemars::JsonSchema for Allowances<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::SET.into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let declared: &Declared = T::declared();
        let mut properties: BTreeMap<&str, schemars::Schema> = BTreeMap::new();
        for (key, description) in declared.keys.iter().zip(&declared.descriptions) {
            let mut property: schemars::Schema = generator.subschema_for::<Option<T>>();
            if !description.is_empty() {
                property.insert("description".to_owned(), (*description).into());
            }
            properties.insert(key, property);
        }
        schemars::json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
    }
}
