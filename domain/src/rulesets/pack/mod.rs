//! A game's TOML file, read and checked.

mod check;
mod edit;
mod error;
mod shape;
mod syntax;

use std::sync::{Arc, LazyLock};

pub use edit::Factions;
pub use error::PackError;
use serde::Deserialize;
use toml::de::DeTable;

use super::card::PaperStep;
use super::diagram::Battlefield;
use super::generator::GeneratorSettings;
use super::period::Periods;
use super::scenario::OptionName;
use super::{Environment, Nation, Scenario, Section, Side, sheet};
use crate::formats::swiss::PairBy;
use crate::games::{Calculator, ListBuilder, registry};
use crate::scoring::{Preset, Scoring};

/// The newest pack format. Events store their pack's text, so every earlier one must still open.
const FORMAT: i64 = 2;
const USUAL_PRESET: &str = "usual";
const LARGEST_SOURCE: usize = 256 * 1024;

/// The source of a pack for an invented game, with comments, to start one's own from.
pub const EXAMPLE_PACK: &str = include_str!("../../../packs/examples/lantern-wars.toml");

/// The packs that come with the program.
pub fn built_in() -> &'static [Pack] {
    // A test holds that all of them parse.
    static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        registry::BUILT_IN_PACKS.into_iter().filter_map(|source| Pack::parse(source).ok()).collect()
    });
    &PACKS
}

/// Everything that Adjutant knows about one game. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Pack {
    source: Arc<str>,
    pub(super) data: Arc<Data>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    #[serde(rename = "format")]
    _format: i64,
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub credit: String,
    pub builder: Option<String>,
    pub odds: Option<String>,
    #[serde(default)]
    pub opposite_sides: bool,
    #[serde(default)]
    pub sides: Vec<Side>,
    #[serde(default)]
    pub nations: Vec<Nation>,
    pub faction_word: Option<String>,
    #[serde(default)]
    pub nations_note: String,
    pub period: Option<Periods>,
    pub scoring: Option<Scoring>,
    #[serde(default)]
    pub scoring_note: String,
    #[serde(default)]
    pub presets: Vec<Preset>,
    #[serde(default)]
    pub pair_by: PairBy,
    pub army_size: Option<u32>,
    pub lists_each: Option<u32>,
    pub minutes: Option<u32>,
    #[serde(default)]
    pub options: Vec<OptionName>,
    #[serde(default)]
    pub scenarios: Vec<Scenario>,
    #[serde(default)]
    pub sheet: sheet::SheetRules,
    #[serde(default)]
    pub steps: Vec<PaperStep>,
    pub table: Option<Battlefield>,
    #[serde(default)]
    pub environments: Vec<Environment>,
    #[serde(default)]
    pub reference: Vec<Section>,
    pub generator: Option<GeneratorSettings>,
}

impl Data {
    fn builder_key(&self) -> Option<&str> {
        let is_implied: bool = registry::PACKS_WITH_IMPLIED_BUILDER.contains(&self.id.as_str());
        self.builder.as_deref().or(is_implied.then_some(&self.id))
    }

    fn odds_key(&self) -> Option<&str> {
        let is_implied: bool = registry::PACKS_WITH_IMPLIED_ODDS.contains(&self.id.as_str());
        self.odds.as_deref().or(is_implied.then_some(&self.id))
    }
}

/// Read first, so that a newer pack is refused for its format and not for its new keys.
#[derive(Deserialize)]
struct Header {
    format: Option<i64>,
}

impl Pack {
    pub fn parse(source: &str) -> Result<Self, PackError> {
        if source.len() > LARGEST_SOURCE {
            let cause = format!("The pack is larger than {} KB. Shorten it.", LARGEST_SOURCE / 1024);
            return Err(PackError { line: 1, cause });
        }
        let text = source.trim_start_matches('\u{feff}');
        let root = DeTable::parse(text).map_err(|error| syntax::explain(text, &error))?;
        let misshapen = |error| shape::explain(text, root.get_ref(), &error);
        let header: Header = toml::from_str(text).map_err(misshapen)?;
        check::format(header.format).map_err(|fault| fault.locate(text))?;
        let data: Data = toml::from_str(text).map_err(misshapen)?;
        check::pack(&data).map_err(|fault| fault.locate(text))?;
        Ok(Self { source: source.into(), data: Arc::new(data) })
    }

    /// The TOML, exactly as it was given.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn id(&self) -> &str {
        &self.data.id
    }

    /// Whether it is the one for any game, whose name says nothing of what is played.
    pub fn is_generic(&self) -> bool {
        self.id() == "generic"
    }

    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Whose game it is. May be empty.
    pub fn credit(&self) -> &str {
        &self.data.credit
    }

    /// `None` if the game takes lists only as text and files.
    pub fn builder(&self) -> Option<&'static dyn ListBuilder> {
        registry::builder(self.data.builder_key()?)
    }

    /// `None` if the game has no odds and dice.
    pub fn calculator(&self) -> Option<&'static dyn Calculator> {
        registry::calculator(self.data.odds_key()?)
    }

    pub fn sides(&self) -> &[Side] {
        &self.data.sides
    }

    pub fn nations(&self) -> &[Nation] {
        &self.data.nations
    }

    /// The scoring that a new event starts with.
    pub fn scoring(&self) -> Scoring {
        self.data.scoring.clone().unwrap_or_default()
    }

    /// Whether the game has a rule for tournament points. If not, the organiser should be asked for one.
    pub fn has_own_scoring(&self) -> bool {
        self.data.scoring.is_some()
    }

    /// Where its scoring comes from, and which figures are only a starting point. May be empty.
    pub fn scoring_note(&self) -> &str {
        &self.data.scoring_note
    }

    /// The same for its list of nations.
    pub fn nations_note(&self) -> &str {
        &self.data.nations_note
    }

    /// Its own rule first, then its other ways to score, and then the common ones that differ from those.
    pub fn presets(&self) -> Vec<Preset> {
        let usual =
            self.data.scoring.as_ref().map(|scoring| Preset::of(USUAL_PRESET, "Usual for the game", scoring));
        let mut presets: Vec<Preset> = usual.into_iter().chain(self.data.presets.clone()).collect();
        for common in Preset::common() {
            let is_there =
                |own: &Preset| own.id == common.id || (own.points == common.points && own.bonuses.is_empty());
            if !presets.iter().any(is_there)
                && common.applied_to(&self.scoring()).validate(self.army_size()).is_ok()
            {
                presets.push(common.clone());
            }
        }
        presets
    }

    pub fn army_size(&self) -> Option<u32> {
        self.data.army_size
    }

    /// How many lists a player hands in, unless the event says otherwise.
    pub fn lists_each(&self) -> u32 {
        self.data.lists_each.unwrap_or(1)
    }

    /// How a new event's Swiss rounds are paired.
    pub fn pair_by(&self) -> PairBy {
        self.data.pair_by
    }

    /// Whether a new event pairs players of opposite sides.
    pub fn opposite_sides(&self) -> bool {
        self.data.opposite_sides
    }
}

impl PartialEq for Pack {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Pack {}
