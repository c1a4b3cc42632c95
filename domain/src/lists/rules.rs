//! The list rules of one event.

use super::{
    Content, Finding, Imported, Level, ListError, Overrides, PricedArmy, Prices, RowsError, changes,
};
use crate::games::ListBuilder;
use crate::games::registry::BUILDERS;
use crate::rulesets::{Pack, Period};

#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) pack: Pack,
    pub(crate) period: Option<Period>,
    pub(crate) overrides: Overrides,
    /// The ids of those that the event's rounds will use.
    pub(crate) environments: Vec<String>,
    pub(crate) army_size: Option<u32>,
    pub(crate) lists_each: u32,
    /// What the army is entered as.
    pub(crate) nation: Option<String>,
}

impl Rules {
    /// Fails if the period or the overrides do not suit the pack, so call it before storing either.
    pub fn new(pack: &Pack, period: Option<&Period>, overrides: &Overrides) -> Result<Self, ListError> {
        if let Some(period) = period {
            pack.check_period(period)?;
        }
        let overrides: Overrides = overrides.resolved(pack)?;
        // Any game's limits can be stored, so all are checked.
        for builder in BUILDERS {
            builder.check_limits(&overrides.limits)?;
        }
        Ok(Self {
            pack: pack.clone(),
            period: period.cloned(),
            overrides,
            environments: Vec::new(),
            army_size: None,
            lists_each: 1,
            nation: None,
        })
    }

    /// For the lists of one army.
    #[must_use]
    pub fn for_nation(&self, nation: Option<&str>) -> Self {
        Self { nation: nation.map(str::to_owned), ..self.clone() }
    }

    pub fn lists_each(&self) -> u32 {
        self.lists_each
    }

    pub fn army_size(&self) -> Option<u32> {
        self.army_size
    }

    /// Sets the environments that the event's rounds will use. One that is not the pack's own must be
    /// known to the games that have rules for environments.
    pub fn with_environments(mut self, ids: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, ListError> {
        self.environments.clear();
        for id in ids {
            let id: &str = id.as_ref();
            if !self.pack.environments().iter().any(|environment| environment.id == id) {
                for builder in BUILDERS {
                    builder.check_environment(id)?;
                }
            }
            self.environments.push(id.to_owned());
        }
        Ok(self)
    }

    /// `None` if the game takes only text and files, which every game takes.
    pub fn builder(&self) -> Option<&'static dyn ListBuilder> {
        self.pack.builder()
    }

    /// Prices and checks a built list. Text and files give `None`.
    pub fn check(&self, content: &Content) -> Result<Option<PricedArmy>, ListError> {
        self.admit(content)?;
        match content.built() {
            Some(list) => Ok(Some(list.price(self)?)),
            None => Ok(None),
        }
    }

    /// What blocks the approval of a list of any kind.
    pub fn errors(&self, content: &Content) -> Result<Vec<Finding>, ListError> {
        let mut findings: Vec<Finding> = match self.check(content)? {
            Some(priced) => priced.findings,
            None => self.handed_in(content).map(|lists| lists.findings).unwrap_or_default(),
        };
        findings.retain(|finding| finding.level == Level::Error);
        Ok(findings)
    }

    /// Whether the checks found nothing. In a game with a builder, only a list that was built in it has had them all.
    /// Any other list needs an army size to be held against.
    pub fn is_clean(&self, content: &Content) -> Result<bool, ListError> {
        Ok(match self.check(content)? {
            Some(priced) => priced.is_clean(),
            None => {
                self.builder().is_none()
                    && self.army_size.is_some()
                    && self.handed_in(content).is_some_and(|lists| lists.is_clean())
            }
        })
    }

    /// What changed from one version to another, in sentences. Empty only if nothing did.
    pub fn changes(&self, old: &Content, new: &Content) -> Result<Vec<String>, ListError> {
        changes::describe(self, old, new)
    }

    /// Reads a spreadsheet as a built list. What the rows leave unsaid about the army is taken from
    /// `current`, if that is a built list of this game. Otherwise the army is of `nation`.
    pub fn read_list(
        &self,
        rows: &[Vec<String>],
        current: Option<&Content>,
        nation: &str,
    ) -> Result<Imported<Content>, RowsError> {
        let builder: &dyn ListBuilder = self.builder().ok_or_else(|| self.wrong_game())?;
        match current.and_then(Content::built) {
            Some(list) if list.suits(builder) => list.read_rows(rows),
            _ => builder.read_rows(rows, nation),
        }
    }

    /// Reads an organiser's spreadsheet of prices, for [`Overrides::prices`].
    pub fn read_prices(&self, rows: &[Vec<String>]) -> Result<Imported<Prices>, RowsError> {
        match self.builder() {
            Some(builder) => builder.read_prices(self, rows),
            None => Err(self.wrong_game().into()),
        }
    }

    /// Whether the content is of this game and within the size limits.
    pub(super) fn admit(&self, content: &Content) -> Result<(), ListError> {
        if let Some(list) = content.built()
            && !self.builder().is_some_and(|builder| list.suits(builder))
        {
            return Err(self.wrong_game());
        }
        content.validate()
    }

    pub(crate) fn wrong_game(&self) -> ListError {
        ListError::WrongGame { game: self.pack.name().to_owned() }
    }
}
