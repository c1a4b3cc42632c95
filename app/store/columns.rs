//! Values on their way into and out of columns.

use std::fmt::Debug;
use std::io::Write;

use diesel::deserialize::{self, FromSql, FromSqlRow};
use diesel::expression::AsExpression;
use diesel::pg::{Pg, PgValue};
use diesel::serialize::{self, IsNull, Output, ToSql};
use diesel::sql_types::{Jsonb, Text};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The byte that starts `jsonb` on the wire.
const JSONB_VERSION: u8 = 1;

/// A value kept as `jsonb`.
#[derive(Debug, PartialEq, Serialize, AsExpression, FromSqlRow)]
#[diesel(sql_type = Jsonb)]
pub(super) struct Json<T>(pub T);

impl<T: DeserializeOwned> FromSql<Jsonb, Pg> for Json<T> {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        let text = value.as_bytes().strip_prefix(&[JSONB_VERSION]).ok_or("unknown jsonb version")?;
        Ok(Self(serde_json::from_slice(text)?))
    }
}

impl<T: Serialize + Debug> ToSql<Jsonb, Pg> for Json<T> {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        out.write_all(&[JSONB_VERSION])?;
        serde_json::to_writer(out, &self.0)?;
        Ok(IsNull::No)
    }
}

/// A plain enum kept as `text`, under its JSON name.
#[derive(Debug, PartialEq, Serialize, AsExpression, FromSqlRow)]
#[diesel(sql_type = Text)]
pub(super) struct Word<T>(pub T);

impl<T: DeserializeOwned> FromSql<Text, Pg> for Word<T> {
    fn from_sql(value: PgValue<'_>) -> deserialize::Result<Self> {
        Ok(Self(serde_json::from_value(Value::from(std::str::from_utf8(value.as_bytes())?))?))
    }
}

impl<T: Serialize + Debug> ToSql<Text, Pg> for Word<T> {
    fn to_sql<'b>(&'b self, out: &mut Output<'b, '_, Pg>) -> serialize::Result {
        out.write_all(serde_json::to_value(&self.0)?.as_str().ok_or("not a plain enum")?.as_bytes())?;
        Ok(IsNull::No)
    }
}
