//! The budgets, multipliers and limits that hold for one army at one event.

use super::{Army, Catalogue, Kind, Morale, Quality, System, allowances};
use crate::lists::{Level, Limits, ListError, Points, Rules};
use crate::rulesets::{Intensity, Period};
use crate::words::series;

const LAST_COLD_WAR_YEAR: i32 = 1991;

/// How many fixed-wing aircraft a force may have.
pub(super) enum AircraftLimit {
    AtMost(u32, Level),
    /// The book's table has a blank cell.
    Unlisted,
}

pub(super) struct Setting<'a> {
    pub rules: &'a Rules,
    pub army: &'a Army,
    pub system: System,
    pub period: &'a Period,
    /// The nation's id.
    pub nation: String,
    pub catalogue: Catalogue,
}

impl<'a> Setting<'a> {
    pub(super) fn new(rules: &'a Rules, army: &'a Army) -> Result<Self, ListError> {
        let system = System::of(rules)?;
        let period =
            rules.period.as_ref().ok_or(ListError::NoPeriod { game: rules.pack.name().to_owned() })?;
        let fault = match (system, army.quality) {
            (System::Modern, None) => {
                let qualities = series(Quality::ALL.iter().map(|quality| quality.id()), "or");
                Some(format!("A Modern Spearhead army is priced by its quality. Choose {qualities}."))
            }
            (System::Modern, _) if army.german_command => {
                Some("Modern Spearhead has no allies under German command. Leave that out.".to_owned())
            }
            (System::Spearhead, Some(_)) => {
                Some("A Spearhead army is priced by its nation. Leave the quality out.".to_owned())
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(ListError::Invalid(fault));
        }
        let nation = rules.pack.resolve_nation(&army.nation)?;
        Ok(Self { rules, army, system, period, nation, catalogue: Catalogue::new(rules, army)? })
    }

    pub(super) fn nation_name(&self) -> &str {
        self.rules.pack.nation_name(&self.nation)
    }

    pub(super) fn limits(&self) -> &Limits {
        &self.rules.overrides.limits
    }

    pub(super) fn is_modern(&self) -> bool {
        self.system == System::Modern
    }

    pub(super) fn is_british(&self) -> bool {
        matches!(self.nation.as_str(), "british" | "commonwealth")
    }

    pub(super) fn is_high_intensity_cold_war_europe(&self) -> bool {
        self.is_modern()
            && self.period.theatre == "europe"
            && self.period.year <= LAST_COLD_WAR_YEAR
            && self.period.intensity != Some(Intensity::Low)
    }

    /// §2.4.
    pub(super) fn budget(&self, kind: Kind) -> Points {
        let (defend, attack, option_a): (u32, u32, u32) = match (self.system, self.period.year) {
            (System::Spearhead, year) if year < 1942 || self.period.theatre == "far-east" => (300, 450, 40),
            (System::Spearhead, 1942) => (350, 500, 40),
            (System::Spearhead, _) | (System::Modern, ..1960) => (450, 650, 50),
            (System::Modern, 1960..1970) => (550, 750, 50),
            (System::Modern, 1970..1980) => (600, 800, 60),
            (System::Modern, _) => (650, 850, 60),
        };
        let set = &self.rules.overrides.budgets;
        let (set, book) = match kind {
            Kind::Defend => (set.get(allowances::DEFEND), defend),
            Kind::Attack => (set.get(allowances::ATTACK), attack),
            Kind::Encounter => (set.get(allowances::ENCOUNTER).or(set.get(allowances::ATTACK)), attack),
            Kind::OptionA => (set.get(allowances::OPTION_A), option_a),
            Kind::OptionB => (set.get(allowances::OPTION_B), 2 * option_a),
        };
        set.unwrap_or(book.into())
    }

    pub(super) fn multiplier(&self, morale: Morale, discounted: bool) -> Points {
        let regular = self.regular_hundredths();
        let hundredths = match morale {
            Morale::Veteran => regular + 20,
            Morale::Regular => regular,
            Morale::Green => regular - 20,
            Morale::Random => 80,
        };
        Points::hundredths(if discounted { hundredths - 20 } else { hundredths })
    }

    pub(super) fn has_random_morale(&self) -> bool {
        !self.is_modern() && self.regular_hundredths() == 90
    }

    fn regular_hundredths(&self) -> u32 {
        match self.army.quality {
            Some(Quality::Nato1) => 110,
            Some(Quality::Nato2) => 100,
            Some(Quality::Warpac1) => 90,
            Some(Quality::Warpac2) => 80,
            Some(Quality::ThirdWorld) => 70,
            None => match self.nation.as_str() {
                "german" => 120,
                "japanese" => 110,
                "british" | "commonwealth" | "finnish" | "american" | "free-french" => 100,
                "french" if self.period.year >= 1943 => 100,
                _ if self.army.german_command => 100,
                _ => 90,
            },
        }
    }

    /// §8.2.9 and §9.2.2.
    pub(super) fn aircraft_limit(&self) -> AircraftLimit {
        if let Some(limit) = self.limits().get(allowances::AIRCRAFT) {
            return AircraftLimit::AtMost(limit, Level::Error);
        }
        if self.is_modern() {
            let limit = if self.period.intensity == Some(Intensity::Low) { 2 } else { 4 };
            return AircraftLimit::AtMost(limit, Level::Error);
        }
        self.aircraft_limit_by_year()
    }

    /// The table of §8.2.9.
    fn aircraft_limit_by_year(&self) -> AircraftLimit {
        let year = self.period.year;
        let nation = match self.nation.as_str() {
            "french" | "free-french" if year > 1943 => "american",
            "commonwealth" | "free-french" => "british",
            nation => nation,
        };
        // Before 1939, then each year to 1945. A blank cell is 0.
        let (row, inferred): ([u32; 8], bool) = match (nation, self.period.theatre.as_str()) {
            ("british" | "american", "far-east") => ([0, 0, 0, 1, 1, 2, 2, 3], true),
            ("german", "mediterranean") => ([0, 0, 0, 3, 2, 2, 1, 1], true),
            ("german", "western-europe" | "eastern-europe") => ([0, 3, 3, 3, 2, 2, 1, 1], true),
            ("british", "mediterranean") => ([0, 1, 1, 2, 2, 3, 3, 3], true),
            ("british", _) => ([0, 1, 1, 0, 2, 3, 3, 3], true),
            ("american", "mediterranean") => ([0, 0, 0, 0, 2, 2, 2, 3], true),
            ("american", _) => ([0, 0, 0, 0, 2, 3, 3, 3], true),
            ("italian", _) => ([1, 1, 1, 2, 2, 1, 1, 1], true),
            ("french" | "vichy-french", _) => ([0, 1, 1, 1, 1, 0, 0, 0], true),
            ("polish" | "belgian", _) => ([0, 1, 1, 0, 0, 0, 0, 0], true),
            ("soviet", _) => ([1, 1, 1, 1, 2, 2, 3, 3], true),
            ("japanese", _) => ([2, 2, 2, 2, 2, 1, 1, 1], false),
            _ => ([1; 8], false),
        };
        let column: usize = (year.clamp(1938, 1945) - 1938) as usize;
        match row[column] {
            0 => AircraftLimit::Unlisted,
            limit if inferred && year < 1942 => AircraftLimit::AtMost(limit, Level::Warning),
            limit => AircraftLimit::AtMost(limit, Level::Error),
        }
    }
}
