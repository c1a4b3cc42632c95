//! The games that need code as well as a pack, each in a folder of its own.
//!
//! Everything else reaches them through traits. A pack names a [`ListBuilder`], which
//! [`Pack::builder`](crate::rulesets::Pack::builder) gives. A list that was made in one is a
//! [`BuiltList`], which [`Content::built`] gives. A pack may also name a `Generator`, which makes its
//! scenarios with dice, and a [`Calculator`], which gives the odds at the table. `registry.rs` lists the games.

pub mod horizon;
mod quick_play;
pub(crate) mod registry;
pub mod spearhead;

use crate::lists::{
    Allowance, Code, Content, Focus, Imported, Limits, ListError, ListOption, Named, Pick, PricedArmy,
    Prices, RowsError, Rules, Step,
};
use crate::odds::Calculation;
use crate::refusal;
use crate::rulesets::setup::{Procedure, State};
use crate::rulesets::{Pack, Period, Scenario, Terrain};
use crate::terrain::{Finding, Ground, Kind, Order, Piece, TableMap};

/// How one game's lists are begun, and what an event may set for them.
pub trait ListBuilder: Sync {
    /// What a pack gives as its `builder`.
    fn key(&self) -> &'static str;

    /// A list to start from. `class` is the id of one of [`Self::classes`].
    fn blank(&self, nation: &str, class: Option<&str>) -> Result<Content, ListError>;

    /// Reads a spreadsheet for an army that has no built list yet.
    fn read_rows(&self, rows: &[Vec<String>], nation: &str) -> Result<Imported<Content>, RowsError>;

    /// The headings that a player is told to put in a spreadsheet.
    fn main_headings(&self) -> &'static [&'static str];

    /// Those that an event may do without.
    fn checks(&self) -> Vec<Code>;

    /// In rows, as the settings page shows them.
    fn budgets(&self) -> &'static [&'static [Allowance]];

    /// In rows, as the settings page shows them.
    fn limits(&self) -> &'static [&'static [Allowance]];

    /// A finished list from the game's book.
    fn example(&self) -> Option<Content> {
        None
    }

    /// Empty unless an army must be of a class.
    fn classes(&self) -> Vec<Named> {
        Vec::new()
    }

    /// Whether the pack's option with this id is one that a player takes from [`BuiltList::options`].
    fn supplies_option(&self, _id: &str) -> bool {
        false
    }

    /// Whether lists are priced by year and theatre.
    fn needs_period(&self) -> bool {
        false
    }

    /// Whether it has a catalogue, whose prices an event may correct.
    fn has_prices(&self) -> bool {
        false
    }

    /// Reads an organiser's spreadsheet of prices.
    fn read_prices(&self, rules: &Rules, _rows: &[Vec<String>]) -> Result<Imported<Prices>, RowsError> {
        Err(rules.wrong_game().into())
    }

    /// Refuses limits that no list could meet.
    fn check_limits(&self, _limits: &Limits) -> Result<(), ListError> {
        Ok(())
    }

    /// Refuses an environment that the game has no rules for.
    fn check_environment(&self, _id: &str) -> Result<(), ListError> {
        Ok(())
    }
}

/// A list that was made in a builder.
pub trait BuiltList {
    fn nation(&self) -> &str;

    fn set_nation(&mut self, nation: String);

    /// Whether this builder makes such lists.
    fn suits(&self, builder: &dyn ListBuilder) -> bool;

    /// Whether it is within the size limits. It may still be unfinished, or break the game's rules.
    fn check_size(&self) -> Result<(), ListError>;

    /// Call it through [`Rules::check`], which first refuses a list that is too large or of another game.
    fn price(&self, rules: &Rules) -> Result<PricedArmy, ListError>;

    /// As a spreadsheet, which imports again unchanged.
    fn rows(&self) -> Vec<Vec<String>>;

    /// Reads a spreadsheet to take its place, keeping what the rows leave unsaid about the army.
    fn read_rows(&self, rows: &[Vec<String>]) -> Result<Imported<Content>, RowsError>;

    /// Whether it is still as [`ListBuilder::blank`] made it.
    fn is_blank(&self) -> bool;

    /// Whether the formation at `focus` has any units or, if none is open, whether its list has.
    fn has_units(&self, focus: Focus) -> bool;

    /// Returns what is open afterwards. `count` is how many to add, for a step that adds units.
    fn take_step(&mut self, rules: &Rules, step: &Step, focus: Focus, count: u32)
    -> Result<Focus, ListError>;

    /// What can be added at `focus`, best first. With no words, everything.
    fn search(&self, rules: &Rules, focus: Focus, words: &str) -> Result<Vec<Pick>, ListError>;

    /// The kinds of list that can be added. Empty in a game whose armies have one list.
    fn kinds_to_add(&self) -> Vec<Named> {
        Vec::new()
    }

    /// The id of its class, on which a scenario may depend.
    fn class(&self) -> Option<&'static str> {
        None
    }

    /// What an opponent learns before the game, beside the nation. `None` if they learn nothing at all.
    fn outline(&self) -> Option<Vec<&str>> {
        None
    }

    /// The reinforcements that go with the list of the kind `base`. `None` if the game has none.
    fn options(&self, _base: &str) -> Option<Vec<ListOption>> {
        None
    }
}

/// What makes a table legal in one game, and how to make one.
pub trait TerrainRules: Send + Sync {
    /// A table with no findings.
    fn generate(&self, order: &Order) -> refusal::Result<TableMap>;

    /// Refuses a map from outside that is not of this game's table, or cannot be drawn. The other methods rely on it.
    fn admit(&self, map: &TableMap) -> refusal::Result<()>;

    /// Errors first.
    fn findings(&self, map: &TableMap) -> Vec<Finding>;

    /// The rules that only a person can decide, in sentences.
    fn to_judge(&self, map: &TableMap) -> Vec<&'static str>;

    /// What a game on this table is set up and scored with, even if the map breaks a rule.
    fn terrain(&self, map: &TableMap) -> Terrain;

    /// The kinds of piece that such a table may have.
    fn kinds(&self, ground: Ground) -> Vec<Kind>;

    /// A piece of a usual size, to be added to a zone of the map.
    fn new_piece(&self, map: &TableMap, kind: Kind, zone: u32, seed: u64) -> Piece;

    /// The same table with new roads and bridges.
    fn lay_roads(&self, map: &TableMap, seed: u64) -> refusal::Result<TableMap>;
}

/// What one game's players roll for at the table.
pub trait Calculator: Sync {
    /// What a pack gives as its `odds`.
    fn key(&self) -> &'static str;

    /// A page starts with the first.
    fn calculations(&self) -> &'static [Calculation];

    /// The id of the calculation that JSON means if it names none.
    fn implied(&self) -> Option<&'static str> {
        None
    }
}

/// How one game makes its scenarios with dice.
pub(crate) trait Generator: Sync {
    /// Says why a pack with these scenarios and numbers of objectives cannot use it.
    fn check_pack(&self, scenarios: &[Scenario], objectives: &[u32]) -> Result<(), String>;

    /// Why an organiser may not lay the tables so, if they may not.
    fn objection_to(&self, terrain: Terrain) -> Option<String>;

    /// Where the game's book lists what each army adds to its die.
    fn modifiers_section(&self) -> &'static str;

    /// The ids of the steps whose dice come before the players' first choice, in order.
    fn opening_dice(&self) -> Vec<&'static str>;

    /// Takes charge of a set-up in which nothing is answered yet.
    fn procedure<'a>(&self, state: State<'a>) -> Box<dyn Procedure<'a> + 'a>;

    fn terrain_rules(&self, pack: &Pack, period: Option<&Period>) -> Box<dyn TerrainRules>;
}
