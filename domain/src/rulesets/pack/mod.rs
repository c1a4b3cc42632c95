//! A game's TOML file, read and checked.

mod check;
mod error;
mod shape;
mod syntax;

use std::sync::{Arc, LazyLock};

pub use error::PackError;
use serde::Deserialize;
use toml::de::DeTable;

use super::card::PaperStep;
use super::diagram::Battlefield;
use super::modifier::GeneratorSettings;
use super::period::Periods;
use super::scenario::OptionName;
use super::{Environment, Nation, Scenario, Section, Side, sheet};
use crate::games::{ListBuilder, registry};
use crate::scoring::Scoring;

/// The newest pack format. Events store their pack's text, so every earlier one must still open.
const FORMAT: i64 = 1;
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
    #[serde(default)]
    pub opposite_sides: bool,
    #[serde(default)]
    pub sides: Vec<Side>,
    #[serde(default)]
    pub nations: Vec<Nation>,
    pub period: Option<Periods>,
    pub scoring: Option<Scoring>,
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

    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Whose game it is. May be empty.
    pub fn credit(&self) -> &str {
        &self.data.credit
    }

    /// `None` if the game takes lists only as text and files.
    pub fn builder(&self) -> Option<&'static dyn ListBuilder> {
        match &self.data.builder {
            Some(key) => registry::builder(key),
            None if registry::PACKS_WITH_IMPLIED_BUILDER.contains(&self.id()) => registry::builder(self.id()),
            None => None,
        }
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
