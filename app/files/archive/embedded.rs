//! One of the domain's records, with its fields among those of the archive's own.

use std::fmt;
use std::marker::PhantomData;

use adjutant_domain::refusal::Refusal;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// For a field that is flattened. serde would lose the place of a fault in one, so the fault is kept here.
pub struct Embedded<T>(pub Result<T, Refusal>);

impl<T> From<T> for Embedded<T> {
    fn from(record: T) -> Self {
        Self(Ok(record))
    }
}

impl<T: Serialize> Serialize for Embedded<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Embedded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(PhantomData))
    }
}

struct Fields<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
    type Value = Embedded<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Embedded<T>, A::Error> {
        let read = serde_path_to_error::deserialize(MapAccessDeserializer::new(fields));
        Ok(Embedded(read.map_err(|error| {
            let refusal: Refusal = Refusal::invalid(format!("It does not fit: {}.", error.inner()));
            match error.path().to_string().as_str() {
                "." => refusal,
                path => refusal.at(path),
            }
        })))
    }
}
