//! The maps of the hall's tables, and rolling new ones within the terrain that the organiser owns.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::{Tournament, table};
use crate::games::TerrainRules;
use crate::refusal::{Refusal, Result, Within, check_count};
use crate::terrain::{Density, Edit, Ground, Order, Piece, Shortage, Stock, TableMap};
use crate::text;

/// They are all loaded with the tournament.
pub const MOST_MAPS: u32 = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HallMap {
    pub map: Arc<TableMap>,
    /// Whether it stays when the whole hall is rolled again.
    pub kept: bool,
    /// What it was before its last change by hand, until that is undone.
    pub earlier: Option<Arc<TableMap>>,
    /// The revision that last changed it.
    pub version: i64,
}

impl HallMap {
    pub fn new(map: Arc<TableMap>, kept: bool) -> Self {
        Self { map, kept, earlier: None, version: 0 }
    }

    /// The map that an edit is made to, and that undoing it gives back. Several moves of one piece count as one, so
    /// that its roads do not stray further each time.
    pub(crate) fn start_for(&self, edit: &Edit, rules: &dyn TerrainRules) -> &Arc<TableMap> {
        let (Edit::Move { piece, .. }, Some(earlier)) = (edit, &self.earlier) else { return &self.map };
        let Some(to) = self.map.piece(*piece).map(Piece::centre) else { return &self.map };
        let moved: Result<TableMap> = earlier.edited(&Edit::Move { piece: *piece, to }, rules, 0);
        if moved.is_ok_and(|moved| moved == *self.map) { earlier } else { &self.map }
    }
}

/// By table number.
pub type Maps = BTreeMap<u32, HallMap>;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "MapStyle"))]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// Without it, that of the table’s present map, or else of the hall.
    pub ground: Option<Ground>,
    /// The same holds for this.
    pub density: Option<Density>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The open tables that the event needs, or so many, of which those come first. Every map that is not kept goes.
    Hall(Option<u32>),
    Table(u32),
}

/// New maps, which take too long to make while the event is locked.
pub struct Rolled {
    pub(crate) scope: Scope,
    pub(crate) made: BTreeMap<u32, TableMap>,
    /// What they were made to go with.
    pub(crate) beside: (Maps, Stock),
}

impl Tournament {
    /// Refuses a game that has none.
    pub fn terrain_rules(&self) -> Result<Box<dyn TerrainRules>> {
        self.pack.mapped_terrain(self.event.settings.period.as_ref())
    }

    /// Whether its game has maps, and any of its games has a table.
    pub fn can_have_maps(&self) -> bool {
        self.pack.has_generator() && self.event.settings.formats().iter().any(|format| !format.is_league())
    }

    pub fn hall_map(&self, table: u32) -> Result<&HallMap> {
        self.maps
            .get(&table)
            .ok_or_else(|| Refusal::not_found(format!("Table {table} has no map. Roll one for it first.")))
    }

    /// `None` is the table of a league's game.
    pub fn map_at(&self, table: Option<u32>) -> Option<&Arc<TableMap>> {
        Some(&self.maps.get(&table?)?.map)
    }

    /// Those that have to be laid out, which a closed table's does not.
    pub fn maps_in_use(&self) -> impl Iterator<Item = (u32, &TableMap)> {
        let open = self.maps.iter().filter(|(number, _)| !self.table(**number).closed);
        open.map(|(number, laid)| (*number, &*laid.map))
    }

    pub fn terrain_shortages(&self) -> Vec<Shortage> {
        let maps: Vec<&TableMap> = self.maps_in_use().map(|(_, map)| map).collect();
        self.event.settings.terrain_owned.shortages(&maps)
    }

    /// That of its maps, or else of the first round that has any.
    pub fn usual_ground(&self) -> Ground {
        let mut planned = self.plans.values().filter_map(|plan| Some(plan.scenario.terrain?.ground));
        self.usual_map().map(|map| map.ground).or_else(|| planned.next()).unwrap_or_default()
    }

    pub fn usual_density(&self) -> Density {
        self.usual_map().map(|map| map.density).unwrap_or_default()
    }

    /// A kept map may be older than the organiser's latest choices.
    pub(super) fn usual_map(&self) -> Option<&Arc<TableMap>> {
        self.maps.values().min_by_key(|laid| laid.kept).map(|laid| &laid.map)
    }

    pub fn roll_maps(&self, scope: Scope, style: Style, seed: u64) -> Result<Rolled> {
        self.event.check_open()?;
        let rules: Box<dyn TerrainRules> = self.terrain_rules()?;
        let tables: BTreeSet<u32> = self.tables_to_roll(scope)?;
        let stays = |number: &u32| match scope {
            Scope::Hall(_) => self.maps[number].kept,
            Scope::Table(table) => *number != table,
        };
        if tables.len() + self.maps.keys().filter(|number| stays(number)).count() > MOST_MAPS as usize {
            return Err(Refusal::invalid(format!(
                "An event can have maps for {MOST_MAPS} tables at most. Ask for fewer."
            ))
            .at("tables"));
        }
        let mut stock: Stock = self.event.settings.terrain_owned.clone();
        for (_, map) in self.maps_in_use().filter(|(number, _)| stays(number)) {
            stock.spend(map);
        }
        let present: Option<&Arc<TableMap>> = match scope {
            Scope::Table(table) => self.map_at(Some(table)),
            Scope::Hall(_) => None,
        };
        let ground: Ground = style.ground.or(present.map(|map| map.ground)).unwrap_or(self.usual_ground());
        let density: Density =
            style.density.or(present.map(|map| map.density)).unwrap_or(self.usual_density());
        let mut made: BTreeMap<u32, TableMap> = BTreeMap::new();
        for &table in &tables {
            let map: TableMap = rules.generate(&Order {
                density,
                stock: stock.clone(),
                shared_by: (tables.len() - made.len()) as u32,
                ..Order::new(seed.wrapping_add(table.into()), ground)
            })?;
            stock.spend(&map);
            made.insert(table, map);
        }
        Ok(Rolled { scope, made, beside: (self.maps.clone(), self.event.settings.terrain_owned.clone()) })
    }

    fn tables_to_roll(&self, scope: Scope) -> Result<BTreeSet<u32>> {
        let mut tables: BTreeSet<u32> = match scope {
            Scope::Table(number) => {
                table::check_number(number)?;
                return Ok([number].into());
            }
            Scope::Hall(None) => self.tables_in_use(),
            Scope::Hall(Some(count)) => {
                text::check_range("tables", count, 1..=MOST_MAPS)?;
                let needed: BTreeSet<u32> = self.tables_in_use();
                let spare = (1..=table::MOST_TABLES)
                    .filter(|number| !needed.contains(number) && !self.table(*number).closed);
                needed.iter().copied().chain(spare).take(count as usize).collect()
            }
        };
        tables.retain(|number| self.maps.get(number).is_none_or(|laid| !laid.kept));
        Ok(tables)
    }

    /// For maps that come from outside.
    pub(super) fn check_maps(&self) -> Result<()> {
        check_count("maps", self.maps.len(), MOST_MAPS as usize)?;
        for (index, (number, laid)) in self.maps.iter().enumerate() {
            table::check_number(*number).within(format_args!("maps[{index}]"))?;
            self.terrain_rules()
                .and_then(|rules| rules.admit(&laid.map))
                .within(format_args!("maps[{index}].map"))?;
        }
        Ok(())
    }
}
