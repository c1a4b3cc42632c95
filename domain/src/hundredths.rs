//! Exact numbers with two decimal places, for money and weights.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LARGEST_WHOLE_DIGITS: usize = 9;

/// Never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "String")]
pub struct Hundredths(u64);

/// A JSON number is read by the shortest digits that give it, so 0.1 is exactly a tenth.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number such as \"12.50\"")]
enum Written {
    Text(String),
    Number(serde_json::Number),
}

impl Hundredths {
    pub const ZERO: Self = Self(0);

    pub const fn whole(number: u64) -> Self {
        Self(number * 100)
    }

    pub fn count(self) -> u64 {
        self.0
    }

    /// With no trailing zeros: "1.5".
    pub fn short(self) -> String {
        String::from(self).trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}

/// Takes a decimal point or comma. "1,000" could be meant in two ways, and is refused for its three decimals.
impl FromStr for Hundredths {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (whole, decimals) = typed.trim().split_once(['.', ',']).unwrap_or((typed.trim(), ""));
        let digits: String = format!("{whole}{decimals:0<2}");
        let fits: bool = (1..=LARGEST_WHOLE_DIGITS).contains(&whole.len())
            && decimals.len() <= 2
            && digits.bytes().all(|digit| digit.is_ascii_digit());
        let number: Option<u64> = digits.parse().ok().filter(|_| fits);
        number.map(Self).ok_or_else(|| format!("“{typed}” is not a number such as 2 or 12.50, with no sign"))
    }
}

impl TryFrom<Written> for Hundredths {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Text(text) => text.parse(),
            Written::Number(number) => number.to_string().parse(),
        }
    }
}

impl From<Hundredths> for String {
    fn from(Hundredths(count): Hundredths) -> Self {
        format!("{}.{:02}", count / 100, count % 100)
    }
}

/// "15" or "12.50".
impl fmt::Display for Hundredths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(String::from(*self).trim_end_matches(".00"))
    }
}

impl std::iter::Sum for Hundredths {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(Self::count).sum())
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Hundredths {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Decimal".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "string", "description": "With up to two decimal places, such as `12.50`."})
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_typed_is_read_exactly_or_refused() {
        for (typed, count, shown, short) in [
            ("15", 1500, "15", "15"),
            (" 12,5 ", 1250, "12.50", "12.5"),
            ("0.07", 7, "0.07", "0.07"),
            ("100.00", 10_000, "100", "100"),
            ("0", 0, "0", "0"),
        ] {
            let read: Hundredths = typed.parse().unwrap();
            assert_eq!(
                (read.count(), read.to_string().as_str(), read.short().as_str()),
                (count, shown, short)
            );
        }
        for bad in ["", "-1", "+1", "1,000", "1.2.3", "£5", "1e3", ".5", "1234567890", "1.-5"] {
            assert!(bad.parse::<Hundredths>().is_err(), "{bad}");
        }
        let tenths: Vec<Hundredths> = serde_json::from_str(r#"[0.1, "0.2", 3]"#).unwrap();
        assert_eq!(String::from(tenths.into_iter().sum::<Hundredths>()), "3.30");
    }
}
