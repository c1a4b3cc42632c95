//! The system's own time-zone rules, which may be newer than those built in.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use adjutant_domain::time::Zone;

pub fn use_system_rules() {
    Zone::prefer_rules(jiff::tz::db().clone(), system_version().as_deref());
}

/// Such as "2026c".
fn system_version() -> Option<String> {
    let folder: PathBuf =
        std::env::var_os("TZDIR").map_or_else(|| "/usr/share/zoneinfo".into(), PathBuf::from);
    let file: File = ["tzdata.zi", "+VERSION"].iter().find_map(|name| File::open(folder.join(name)).ok())?;
    let first_line: String = BufReader::new(file).lines().next()?.ok()?;
    first_line.split_whitespace().last().map(str::to_owned)
}
