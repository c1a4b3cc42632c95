//! Every rule of §3 that can be decided from a map. A rule that rests wholly on an inference only warns.

mod cover;
mod desert;
mod key_terrain;
mod roads;
mod survey;
mod water;

use survey::{Sited, Survey};

use super::Battlefields;
use crate::lists::Level;
use crate::terrain::{Finding, Ground, TableMap};
use crate::words::series;

/// The code of the finding that a table has too many objectives, or too few.
pub(super) const NUMBER_OF_OBJECTIVES: &str = "objectives";

pub(super) fn findings(rules: Battlefields, map: &TableMap) -> Vec<Finding> {
    let survey: Survey<'_> = Survey::new(rules, map);
    let mut found: Findings = Findings::default();
    key_terrain::check(&survey, &mut found);
    cover::check(&survey, &mut found);
    water::check(&survey, &mut found);
    if map.ground == Ground::Desert {
        desert::check(&survey, &mut found);
    } else {
        roads::check(&survey, &mut found);
    }
    found.0.sort_by_key(|finding| !finding.is_error());
    found.0
}

/// A finding's code, and the section of the book that has the rule.
#[derive(Clone, Copy)]
struct Rule(&'static str, &'static str);

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn error(&mut self, rule: Rule, pieces: &[&Sited<'_>], message: String) {
        self.add(Level::Error, rule, pieces, message);
    }

    fn warning(&mut self, rule: Rule, pieces: &[&Sited<'_>], message: String) {
        self.add(Level::Warning, rule, pieces, message);
    }

    fn add(&mut self, level: Level, Rule(code, section): Rule, pieces: &[&Sited<'_>], message: String) {
        let pieces: Vec<u32> = pieces.iter().map(|piece| piece.number).collect();
        self.0.push(Finding { code, level, section, pieces, message });
    }
}

/// "Village 4 and Village 9".
fn names(pieces: &[&Sited<'_>]) -> String {
    series(pieces, "and")
}
