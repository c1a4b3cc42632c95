//! The checks of every game, as findings and an event's settings name them.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::handed_in::Check;
use super::keyword::Keyword;
use crate::games::registry::BUILDERS;
use crate::words::each_once;

static ALL: LazyLock<Vec<Code>> = LazyLock::new(|| {
    let mut all: Vec<Code> = each_once(BUILDERS.iter().flat_map(|builder| builder.checks()));
    all.extend(Check::VALUES.iter().copied().map(Code::of));
    all
});

static IDS: LazyLock<Vec<&str>> = LazyLock::new(|| ALL.iter().map(|code| code.id).collect());

/// One check. Games that give a check the same id share it.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Code {
    id: &'static str,
    name: &'static str,
}

impl Code {
    pub(crate) fn of(check: impl Keyword) -> Self {
        Self { id: check.id(), name: check.name() }
    }

    pub(super) fn all() -> &'static [Self] {
        &ALL
    }

    /// As it is written in JSON.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// As it is shown to people.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id: String = String::deserialize(deserializer)?;
        match ALL.iter().find(|code| code.id == id) {
            Some(code) => Ok(*code),
            None => Err(de::Error::unknown_variant(&id, &IDS)),
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Code {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Code".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"description": "Which check made a finding.", "type": "string", "enum": *IDS})
    }
}
