//! Changing the factions and sides of an event's own copy of its pack.

use super::Change;
use super::event::STALE;
use crate::history::{EventDeed, Record, Subject, Value};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::rulesets::{Factions, Pack};
use crate::text;
use crate::tournament::entry::{Army, Entry};

impl Change<'_> {
    /// An army whose faction is removed keeps its name as typed, and one that was typed takes a faction that now fits.
    pub fn change_factions(&mut self, factions: Factions, seen: Option<i64>) -> Result<()> {
        let before: &Pack = &self.before.pack;
        self.before.event.check_open()?;
        check_fresh(seen, self.before.event.version, STALE)?;
        let pack: Pack = before.with_factions(factions)?;
        if pack.factions() == before.factions() {
            return Ok(());
        }
        let mut record: Record = Record::new(EventDeed::ChangedFactions);
        note_differences(&mut record, before, &pack);
        let mut moved: Vec<&str> = Vec::new();
        for player in self.before.roster.players() {
            let after: Entry = carried_over(player, before, &pack)?;
            let [from, to] =
                [(player, before), (&after, &pack)].map(|(player, pack)| player.details.army_names(pack));
            if after != *player && from != to {
                let subject: Subject = Subject::FieldOf { player: player.id, field: "armies".to_owned() };
                record.note(subject, Some(Value::Text(from)), Some(Value::Text(to)));
                moved.push(player.name());
            }
            self.after.roster.put(after);
        }
        self.note_removed_factions(&pack);
        if !moved.is_empty() {
            self.tell(format!("The armies of {} now follow the list.", text::list(moved)));
        }
        self.after.pack = pack;
        self.move_up(&mut record);
        self.record = Some(record);
        Ok(())
    }

    fn note_removed_factions(&mut self, pack: &Pack) {
        let removed = self
            .before
            .pack
            .nations()
            .iter()
            .filter(|old| pack.resolve_nation(&old.name).is_err() && pack.nation(&old.id).is_none());
        for nation in removed {
            let fields_it = |player: &&Entry| {
                player.details.armies.iter().any(|army| army.nation.as_ref() == Some(&nation.id))
            };
            let names: Vec<&str> =
                self.before.roster.all().iter().filter(fields_it).map(Entry::name).collect();
            if !names.is_empty() {
                self.effects.losses.push(format!(
                    "“{}” is the army of {}. It will stay as if typed, and lose its usual side and its group.",
                    nation.name,
                    text::list(names)
                ));
            }
        }
    }
}

fn carried_over(player: &Entry, before: &Pack, pack: &Pack) -> Result<Entry> {
    let mut after: Entry = player.clone();
    for Army { nation, side, .. } in &mut after.details.armies {
        if let Some(nation) =
            nation.as_mut().filter(|nation| before.nation(nation).is_some() && pack.nation(nation).is_none())
        {
            *nation = before.nation_name(nation).to_owned();
        }
        if let Some(side) = side.as_mut().filter(|side| pack.sides().iter().all(|own| own.id != **side)) {
            *side = before.side_name(side).to_owned();
            if pack.resolve_side(side).is_err() {
                return Err(Refusal::conflict(format!(
                    "The army of {} is on the side “{side}”. Keep that side in the list, or change the army first.",
                    player.name()
                )));
            }
        }
    }
    after.details = after.details.checked(pack)?;
    Ok(after)
}

fn note_differences(record: &mut Record, before: &Pack, after: &Pack) {
    let [from, to] = [before, after].map(|pack| Value::text(pack.faction_word()));
    record.note(Subject::field("word"), Some(from), Some(to));
    let [was, is] = [before, after].map(Pack::describe_factions);
    for new in &is {
        let earlier: Option<Value> =
            was.iter().find(|old| old.key == new.key).map(|old| Value::text(&old.words));
        record.note(Subject::field(&new.kind), earlier, Some(Value::text(&new.words)));
    }
    for old in was.iter().filter(|old| is.iter().all(|new| new.key != old.key)) {
        record.note(Subject::field(&old.kind), Some(Value::text(&old.words)), None);
    }
}
