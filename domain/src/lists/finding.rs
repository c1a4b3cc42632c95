//! Broken rules, and things for the checker to look at.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::keyword::keywords;

keywords! {
    /// Which check made a finding.
    pub enum Code {
        OverBudget = "over-budget", "Over budget";
        MissingList = "missing-list", "Missing list";
        DuplicateList = "duplicate-list", "Duplicate list";
        StrayOption = "stray-option", "Option with no base list";
        OptionDivision = "option-division", "Option from another division";
        NoDivision = "no-division", "No division";
        UnknownUnit = "unknown-unit", "Unknown unit";
        DoubtfulPrice = "doubtful-price", "Doubtful price";
        BorrowedTable = "borrowed-table", "Borrowed price table";
        OtherNation = "other-nation", "Another nation's troops";
        HqOnly = "hq-only", "HQ vehicles";
        Tows = "tows", "Tows for off-table guns";
        WrongRole = "wrong-role", "Role of a formation";
        NoBrigadeHq = "no-brigade-hq", "No brigade HQ";
        MixedDivisions = "mixed-divisions", "Mixed divisions";
        UnderStrength = "under-strength", "Under-strength battalion";
        ThinBrigade = "thin-brigade", "Thin core brigade";
        ExtraBrigadeHq = "extra-brigade-hq", "Second brigade HQ";
        CorpsAssets = "corps-assets", "Corps and army assets";
        CorpsObserver = "corps-observer", "Corps observer";
        TooManyAircraft = "too-many-aircraft", "Too many aircraft";
        AirController = "air-controller", "Air controller";
        SupportMorale = "support-morale", "Morale of support troops";
        RandomMorale = "random-morale", "Random morale";
        FieldWorks = "field-works", "Field works";
        OffTable = "off-table", "Off table";
        BritishObservers = "british-observers", "British observers";
        ElectronicWarfare = "electronic-warfare", "Electronic warfare";
        BrigadeSize = "brigade-size", "Brigade size";
        BattalionSize = "battalion-size", "Battalion size";
        BaseSize = "base-size", "Base size";
        MixedBattalion = "mixed-battalion", "Mixed battalion";
        CommandRating = "command-rating", "Command rating";
        Countermeasures = "countermeasures", "Countermeasures";
        Mount = "mount", "Twin turrets";
        MissionSize = "mission-size", "Mission size and stores";
        Environment = "environment", "Environment";
        HandPriced = "hand-priced", "Priced by hand";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Blocks approval unless it is waived.
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// Unique within an army, and made of the check and the names of what it is about, such as
    /// `off-table/attack-list/panzers`. Figures, wording and edits elsewhere leave it alone.
    pub id: String,
    code: Code,
    pub level: Level,
    pub message: String,
    /// The list that it is about, counted from 0.
    pub list: Option<usize>,
    /// The formation within that list, counted from 0.
    pub formation: Option<usize>,
}

/// What a finding is about. The default is the whole army.
#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    list: Option<usize>,
    formation: Option<usize>,
    names: Vec<String>,
    /// Tells apart one check's findings at one place.
    topic: Option<String>,
}

impl Place {
    pub(super) fn list(index: usize, title: &str) -> Self {
        Self { list: Some(index), names: vec![title.to_owned()], ..Self::default() }
    }

    /// The list of a game whose armies have only one, which messages need not name.
    pub(super) fn only_list() -> Self {
        Self { list: Some(0), ..Self::default() }
    }

    pub(super) fn formation(&self, index: usize, title: &str) -> Self {
        let names = [self.names.as_slice(), &[title.to_owned()]].concat();
        Self { formation: Some(index), names, ..self.clone() }
    }

    pub(super) fn about(&self, topic: &str) -> Self {
        Self { topic: Some(topic.to_owned()), ..self.clone() }
    }
}

/// Collects an army's findings.
pub(super) struct Findings<'a> {
    found: Vec<Finding>,
    ids: HashSet<String>,
    skipped: &'a [Code],
    /// The section of the book that a check comes from.
    section: fn(Code) -> Option<&'static str>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(skipped: &'a [Code], section: fn(Code) -> Option<&'static str>) -> Self {
        Self { found: Vec::new(), ids: HashSet::new(), skipped, section }
    }

    pub(super) fn error(&mut self, code: Code, place: &Place, text: String) {
        self.add(Level::Error, code, place, text);
    }

    pub(super) fn warning(&mut self, code: Code, place: &Place, text: String) {
        self.add(Level::Warning, code, place, text);
    }

    /// `text` is one or more sentences.
    pub(super) fn add(&mut self, level: Level, code: Code, place: &Place, text: String) {
        if self.skipped.contains(&code) {
            return;
        }
        let path: String =
            place.names.iter().chain(&place.topic).map(|name| format!("/{}", slug(name))).collect();
        let mut id = format!("{}{path}", code.id());
        let mut repeat: usize = 1;
        while !self.ids.insert(id.clone()) {
            repeat += 1;
            id = format!("{}{path}~{repeat}", code.id());
        }
        let at = if place.names.is_empty() { String::new() } else { format!("{}: ", place.names.join(", ")) };
        let section = (self.section)(code).map(|section| format!(" (§{section})")).unwrap_or_default();
        let message = format!("{at}{text}{section}");
        self.found.push(Finding { id, code, level, message, list: place.list, formation: place.formation });
    }

    /// Errors first, and each level in the army's order.
    pub(super) fn sorted(mut self) -> Vec<Finding> {
        self.found.sort_by_key(|finding| (finding.level, finding.list, finding.formation));
        self.found
    }
}

fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}
