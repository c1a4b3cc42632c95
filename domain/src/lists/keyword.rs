//! Enums whose values have an id to store, a name to show, and other spellings to accept.

use crate::typed::squashed;
use crate::words::{quoted, series};

/// One of a fixed set of values.
pub trait Keyword: Copy + PartialEq + 'static {
    const VALUES: &'static [Self];

    fn id(self) -> &'static str;

    fn name(self) -> &'static str;

    /// The id, then the name, then any synonyms.
    fn spellings(self) -> &'static [&'static str];

    fn with_id(id: &str) -> Option<Self> {
        Self::VALUES.iter().copied().find(|value| value.id() == id)
    }

    fn from_words(text: &str) -> Option<Self> {
        let wanted = squashed(text);
        let matches = |value: &Self| value.spellings().iter().any(|spelling| squashed(spelling) == wanted);
        Self::VALUES.iter().copied().find(matches)
    }

    /// As [`Keyword::from_words`], with the choices if it is none of them.
    fn read(text: &str) -> Result<Self, String> {
        Self::from_words(text).ok_or_else(|| {
            let ids = Self::VALUES.iter().map(|value| value.id());
            format!("{} is not known. Use {}.", quoted(text), series(ids, "or"))
        })
    }
}

/// A game's keyword, for a caller that does not know its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Named {
    pub id: &'static str,
    pub name: &'static str,
}

impl Named {
    pub(crate) fn of(keyword: impl Keyword) -> Self {
        Self { id: keyword.id(), name: keyword.name() }
    }
}

macro_rules! keywords {
    ($(#[$meta:meta])* $visibility:vis enum $type:ident {
        $($(#[$value_meta:meta])* $value:ident = $id:literal, $name:literal $(| $synonym:literal)*;)+
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
        $(#[$meta])*
        #[non_exhaustive]
        $visibility enum $type {
            $($(#[$value_meta])* #[serde(rename = $id)] $value,)+
        }

        impl $type {
            $visibility const ALL: &'static [Self] = &[$(Self::$value),+];

            /// As it is written in JSON.
            $visibility fn id(self) -> &'static str {
                match self { $(Self::$value => $id,)+ }
            }

            /// As it is shown to people.
            $visibility fn name(self) -> &'static str {
                match self { $(Self::$value => $name,)+ }
            }
        }

        impl $crate::lists::keyword::Keyword for $type {
            const VALUES: &'static [Self] = Self::ALL;

            fn id(self) -> &'static str {
                $type::id(self)
            }

            fn name(self) -> &'static str {
                $type::name(self)
            }

            fn spellings(self) -> &'static [&'static str] {
                match self { $(Self::$value => &[$id, $name $(, $synonym)*],)+ }
            }
        }
    };
}

pub(crate) use keywords;
