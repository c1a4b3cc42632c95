//! The list rules of one event.

use super::horizon::{self, Environment};
use super::keyword::Keyword;
use super::spearhead::{self, Catalogue, Price, System};
use super::{Content, Imported, ListError, Overrides, PricedArmy, RowsError, changes};
use crate::rulesets::{Pack, Period};

/// Which kind of built list a game takes. Every game also takes text and files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Builder {
    Spearhead,
    ModernSpearhead,
    CommandHorizon,
}

impl Builder {
    pub fn of(pack: &Pack) -> Option<Self> {
        match pack.id() {
            "spearhead" => Some(Self::Spearhead),
            "modern-spearhead" => Some(Self::ModernSpearhead),
            "command-horizon" => Some(Self::CommandHorizon),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) pack: Pack,
    pub(super) period: Option<Period>,
    pub(super) overrides: Overrides,
    pub(super) environments: Vec<Environment>,
}

impl Rules {
    /// Fails if the period or the overrides do not suit the pack, so call it before storing either.
    pub fn new(pack: &Pack, period: Option<&Period>, overrides: &Overrides) -> Result<Self, ListError> {
        period.map(|period| pack.check_period(period)).transpose()?;
        let overrides = overrides.resolved(pack)?;
        horizon::check_limits(&overrides.limits)?;
        Ok(Self { pack: pack.clone(), period: period.cloned(), overrides, environments: Vec::new() })
    }

    /// Sets the Command Horizon environments that the event's rounds will use.
    pub fn with_environments(mut self, ids: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, ListError> {
        let read = |id: &str| {
            Environment::read(id).map_err(|why| ListError::Invalid(format!("The environment {why}")))
        };
        let used: Vec<Environment> = ids.into_iter().map(|id| read(id.as_ref())).collect::<Result<_, _>>()?;
        self.environments = Environment::ALL.iter().copied().filter(|one| used.contains(one)).collect();
        Ok(self)
    }

    pub fn builder(&self) -> Option<Builder> {
        Builder::of(&self.pack)
    }

    /// Prices and checks a built list. Text and files, which only a person can check, give `None`.
    pub fn check(&self, content: &Content) -> Result<Option<PricedArmy>, ListError> {
        self.admit(content)?;
        match content {
            Content::Spearhead(army) => spearhead::check(self, army).map(Some),
            Content::CommandHorizon(force) => horizon::check(self, force).map(Some),
            Content::Text(_) | Content::File(_) => Ok(None),
        }
    }

    /// What changed from one version to another, in sentences. Empty only if nothing did.
    pub fn changes(&self, old: &Content, new: &Content) -> Result<Vec<String>, ListError> {
        changes::describe(self, old, new)
    }

    /// Everything that a Spearhead army can buy by name, at this event's prices.
    pub fn catalogue(&self, army: &spearhead::Army) -> Result<Catalogue, ListError> {
        Catalogue::new(self, army)
    }

    /// Reads an organiser's sheet of Spearhead prices, for [`Overrides::prices`].
    pub fn read_prices(&self, rows: &[Vec<String>]) -> Result<Imported<Vec<Price>>, RowsError> {
        spearhead::read_prices(self, rows)
    }

    /// Whether the content is of this game and within the size limits.
    pub(super) fn admit(&self, content: &Content) -> Result<(), ListError> {
        match content {
            Content::Spearhead(_) => self.system().map(drop)?,
            Content::CommandHorizon(_) if self.builder() != Some(Builder::CommandHorizon) => {
                return Err(self.wrong_game());
            }
            _ => {}
        }
        content.validate()
    }

    pub(super) fn system(&self) -> Result<System, ListError> {
        match self.builder() {
            Some(Builder::Spearhead) => Ok(System::Spearhead),
            Some(Builder::ModernSpearhead) => Ok(System::Modern),
            _ => Err(self.wrong_game()),
        }
    }

    fn wrong_game(&self) -> ListError {
        ListError::WrongGame { game: self.pack.name().to_owned() }
    }
}
