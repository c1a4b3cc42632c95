//! Laying, changing and removing the maps of the hall's tables.

use std::sync::Arc;

use super::Change;
use super::scenarios::has_begun;
use crate::games::TerrainRules;
use crate::history::{EventDeed, Record};
use crate::refusal::{Kind, Refusal, Result, check_fresh};
use crate::rulesets::Assignment;
use crate::terrain::{Edit, TableMap};
use crate::tournament::game::Game;
use crate::tournament::maps::{HallMap, Rolled, Scope};
use crate::tournament::scenario::{Background, GameSetUp};
use crate::tournament::table;

impl<'a> Change<'a> {
    /// `seen` is the version of the map, if one table was rolled.
    pub fn lay_maps(&mut self, rolled: Rolled, seen: Option<i64>, background: &Background) -> Result<()> {
        self.before.event.check_open()?;
        let Rolled { scope, made, beside: (maps, owned) } = rolled;
        if (&maps, &owned) != (&self.before.maps, &self.before.event.settings.terrain_owned) {
            return Err(Refusal::new(
                Kind::Stale,
                "The terrain changed while the maps were being rolled. Nothing was saved. Try again.",
            ));
        }
        let deed: EventDeed = match scope {
            Scope::Hall(_) if made.is_empty() => {
                return Err(Refusal::conflict(
                    "All of those tables are kept. Let some go, or ask for more tables.",
                ));
            }
            Scope::Hall(_) => {
                self.after.maps.retain(|_, laid| laid.kept);
                EventDeed::RolledMaps(made.len())
            }
            Scope::Table(table) => {
                self.give_up_map(table, seen)?;
                EventDeed::RolledMap(table)
            }
        };
        for (table, map) in made {
            self.put_map(table, HallMap::new(Arc::new(map), false));
        }
        self.note_replaced_in_play(background)?;
        self.record = Some(Record::new(deed));
        Ok(())
    }

    /// A map that is changed by hand is kept from then on.
    pub fn edit_map(
        &mut self,
        table: u32,
        edit: &Edit,
        seen: Option<i64>,
        seed: u64,
        background: &Background,
    ) -> Result<()> {
        let before: &HallMap = self.map_as_seen(table, seen)?;
        let rules: Box<dyn TerrainRules> = self.before.terrain_rules()?;
        let start: &Arc<TableMap> = before.start_for(edit, &*rules);
        let map: TableMap = start.edited(edit, &*rules, seed)?;
        if map == *before.map {
            return Ok(());
        }
        let earlier: Option<Arc<TableMap>> = (map != **start).then(|| start.clone());
        self.put_edited_map(table, HallMap { earlier, ..HallMap::new(Arc::new(map), true) }, background)
    }

    pub fn undo_map_edit(&mut self, table: u32, seen: Option<i64>, background: &Background) -> Result<()> {
        let Some(earlier) = self.map_as_seen(table, seen)?.earlier.clone() else {
            return Err(Refusal::conflict(
                "There is nothing to undo. Only the last change to a map can be undone.",
            ));
        };
        self.put_edited_map(table, HallMap::new(earlier, true), background)
    }

    fn put_edited_map(&mut self, table: u32, laid: HallMap, background: &Background) -> Result<()> {
        self.put_map(table, laid);
        if !self.pass_maps_to_games(background)?.is_empty() {
            self.tell(format!(
                "The game at table {table} has this map too. If its card is printed, print it again."
            ));
        }
        self.record = Some(Record::new(EventDeed::EditedMap(table)));
        Ok(())
    }

    pub fn keep_map(&mut self, table: u32, kept: bool, seen: Option<i64>) -> Result<()> {
        let before: &HallMap = self.map_as_seen(table, seen)?;
        if before.kept != kept {
            self.put_map(table, HallMap { kept, ..before.clone() });
            self.tell_only(&[]);
            self.record =
                Some(Record::new(if kept { EventDeed::KeptMap(table) } else { EventDeed::FreedMap(table) }));
        }
        Ok(())
    }

    pub fn remove_map(&mut self, table: u32, seen: Option<i64>, background: &Background) -> Result<()> {
        self.map_as_seen(table, seen)?;
        self.give_up_map(table, seen)?;
        self.note_replaced_in_play(background)?;
        self.record = Some(Record::new(EventDeed::RemovedMap(table)));
        Ok(())
    }

    pub fn remove_all_maps(&mut self, background: &Background) -> Result<()> {
        self.before.event.check_open()?;
        if self.before.maps.is_empty() {
            return Ok(());
        }
        self.effects.losses.push(format!(
            "The maps of {} will be lost.",
            tables_in_words(self.before.maps.keys().copied().collect())
        ));
        self.after.maps.clear();
        self.note_replaced_in_play(background)?;
        self.record = Some(Record::new(EventDeed::RemovedMaps));
        Ok(())
    }

    fn put_map(&mut self, table: u32, laid: HallMap) {
        self.after.maps.insert(table, HallMap { version: self.after.event.revision, ..laid });
    }

    fn give_up_map(&mut self, table: u32, seen: Option<i64>) -> Result<()> {
        if self.before.maps.contains_key(&table) && self.map_as_seen(table, seen)?.kept {
            self.effects
                .losses
                .push(format!("You have kept or changed the map of table {table}. It will be lost."));
        }
        self.after.maps.remove(&table);
        Ok(())
    }

    /// Players with only a card leave no sign of having begun, so the organiser is asked first.
    fn note_replaced_in_play(&mut self, background: &Background) -> Result<()> {
        let tables: Vec<u32> = self.pass_maps_to_games(background)?;
        if !tables.is_empty() {
            self.effects.losses.push(format!(
                "A published round has games at {}. Their terrain will change, and any cards that are printed will be out of date.",
                tables_in_words(tables)
            ));
        }
        Ok(())
    }

    /// Gives each published game that is yet to begin the new map of its table, and returns those tables.
    fn pass_maps_to_games(&mut self, background: &Background) -> Result<Vec<u32>> {
        let (mut changed, mut under_way): (Vec<u32>, Vec<u32>) = Default::default();
        for round in self.before.published() {
            let mut games: Vec<&Game> = round.games().filter(|game| !game.has_reports()).collect();
            games.retain(|game| self.before.map_at(game.at_table()) != self.after.map_at(game.at_table()));
            under_way.extend(
                games.extract_if(.., |game| has_begun(game, &background.set_ups)).map(|game| game.table),
            );
            let assignments: Vec<Assignment> = self.after.assign(round.number, &games, background)?;
            for (game, assignment) in games.into_iter().zip(assignments) {
                let Some(mut set_up) = background.set_ups.get(&game.id).cloned() else { continue };
                if set_up.steps.assignment().map() == assignment.map() {
                    continue;
                }
                // Assigned afresh, its roles might not be those on its card.
                if set_up.steps.assignment().is_same_game(&assignment) {
                    set_up.steps.take_map(&assignment);
                } else {
                    set_up = GameSetUp::new(assignment);
                }
                self.effects.set_ups.insert(game.id, set_up);
                changed.push(game.table);
            }
        }
        if !under_way.is_empty() {
            self.tell(format!(
                "Setting up has begun at {}, so the terrain there changes only for later games.",
                tables_in_words(under_way)
            ));
        }
        Ok(changed)
    }

    fn map_as_seen(&self, table: u32, seen: Option<i64>) -> Result<&'a HallMap> {
        self.before.event.check_open()?;
        let laid: &HallMap = self.before.hall_map(table)?;
        check_fresh(
            seen,
            laid.version,
            format_args!("The map of table {table} has changed since you loaded it."),
        )?;
        Ok(laid)
    }
}

fn tables_in_words(mut tables: Vec<u32>) -> String {
    tables.sort_unstable();
    tables.dedup();
    format!("{} {}", if tables.len() == 1 { "table" } else { "tables" }, table::ranges(&tables))
}
