//! Some of the hall's tables, as people write them: "1-4, 9".

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};
use crate::tournament::table::MOST_TABLES;

const MOST_RANGES: usize = 200;
/// Of what is quoted back in a refusal.
const LONGEST_QUOTE: usize = 20;

/// The first and last table of each range, in order. No two ranges touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TableSet(Vec<(u32, u32)>);

impl TableSet {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, table: u32) -> bool {
        self.0.iter().any(|(first, last)| (*first..=*last).contains(&table))
    }

    /// "Table 9", "Tables 1–4, 9", or nothing.
    pub fn in_words(&self) -> String {
        match self.0[..] {
            [] => String::new(),
            [(first, last)] if first == last => format!("Table {first}"),
            _ => format!("Tables {}", self.to_string().replace('-', "–")),
        }
    }
}

impl FromStr for TableSet {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self> {
        let plain: String = typed.replace(['–', '—', '−'], "-").replace([',', ';'], " ");
        let closed_up: String = plain.split('-').map(str::trim).collect::<Vec<&str>>().join("-");
        let mut ranges: Vec<(u32, u32)> = closed_up.split_whitespace().map(range).collect::<Result<_>>()?;
        ranges.sort_unstable();
        let mut merged: Vec<(u32, u32)> = Vec::new();
        for (first, last) in ranges {
            match merged.last_mut() {
                Some((_, end)) if first <= *end + 1 => *end = last.max(*end),
                _ => merged.push((first, last)),
            }
        }
        if merged.len() > MOST_RANGES {
            return Err(refusal(format!("A layout can name {MOST_RANGES} tables or ranges. Name fewer.")));
        }
        Ok(Self(merged))
    }
}

fn range(typed: &str) -> Result<(u32, u32)> {
    let quote: String = typed.chars().take(LONGEST_QUOTE).collect();
    let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
    let (Ok(first), Ok(last)) = (first.parse::<u32>(), last.parse::<u32>()) else {
        return Err(refusal(format!(
            "“{quote}” is not a table or a range of tables. Type them like this: 1-4, 9."
        )));
    };
    if first > last {
        return Err(refusal(format!("The range “{quote}” runs backwards. Type {last}-{first}.")));
    }
    if first == 0 || last > MOST_TABLES {
        return Err(refusal(format!("Tables are numbered from 1 to {MOST_TABLES}. Correct “{quote}”.")));
    }
    Ok((first, last))
}

fn refusal(detail: String) -> Refusal {
    Refusal::invalid(detail).at("tables")
}

impl fmt::Display for TableSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranges: Vec<String> = Vec::new();
        for (first, last) in &self.0 {
            ranges.push(if first == last { first.to_string() } else { format!("{first}-{last}") });
        }
        f.write_str(&ranges.join(", "))
    }
}

impl TryFrom<String> for TableSet {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self> {
        typed.parse()
    }
}

impl From<TableSet> for String {
    fn from(tables: TableSet) -> Self {
        tables.to_string()
    }
}
