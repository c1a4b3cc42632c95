//! What work on an army list means for the rest of the event.

use chrono::{DateTime, Utc};

use super::{Change, Mail, News};
use crate::history::{Deed, EventDeed, ListDeed, PlayerDeed, Record, Subject, Value};
use crate::ids::{ArmyId, EntryId};
use crate::lists::{ApprovalError, Editor};
use crate::refusal::{Refusal, Result};
use crate::rulesets::Pack;
use crate::tournament::Tournament;
use crate::tournament::entry::{Army, Entry};
use crate::tournament::lists::Settings;

impl Tournament {
    /// Whether a player has one army, and may still bring a second for the other side.
    pub fn has_room_for_army(&self, player: &Entry, now: DateTime<Utc>) -> bool {
        let has_sides: bool = self.pack.sides().len() > 1 && self.has_opposite_sides();
        has_sides && player.plays() && player.armies().count() == 1 && self.check_takes_armies(now).is_ok()
    }

    fn check_takes_armies(&self, now: DateTime<Utc>) -> Result<()> {
        self.event.check_open()?;
        if self
            .event
            .settings
            .lists_due_at
            .is_some_and(|due| due.has_passed(self.event.settings.time_zone, now))
        {
            return Err(ApprovalError::Closed.into());
        }
        Ok(())
    }
}

impl Change<'_> {
    /// A player enters another army, on a side for which they have none.
    pub fn add_army(&mut self, id: EntryId, army: Army) -> Result<ArmyId> {
        let pack: &Pack = &self.before.pack;
        self.before.check_takes_armies(self.context.now)?;
        let before: &Entry = self.before.roster.find(id)?;
        let (mut player, added): (Entry, ArmyId) = (before.clone(), ArmyId(self.ids.take()));
        player.details.armies.push(Army { id: Some(added), ..army });
        player.details = player.details.checked(pack)?;
        player.details.check_visible(&before.details)?;
        let Some(side) = player.side_of(added, pack) else {
            return Err(Refusal::invalid(
                "A second army is for the other side. Say which side it fights on.",
            )
            .at("side"));
        };
        if player.other_army_on(&side, added, pack).is_some() {
            let name: &str = pack.side_name(&side);
            return Err(Refusal::conflict(format!(
                "You have an army for that side ({name}). Choose the other."
            ))
            .at("side"));
        }
        let mut record: Record = Record::new(Deed::Player { player: id, did: PlayerDeed::AddedArmy });
        let [from, to] = [before, &player].map(|player| Value::Text(player.details.army_names(pack)));
        record.note(Subject::field("armies"), Some(from), Some(to));
        self.after.roster.put(player);
        self.record = Some(record);
        Ok(added)
    }

    /// Records a step that has been taken on a list. A checker's comments stay behind the player's link.
    pub fn note_list(&mut self, army: ArmyId, did: ListDeed) -> Result<()> {
        self.before.event.check_open()?;
        let (player, entered) = self.before.army(army)?;
        match did {
            ListDeed::Approved(_) => self.mail(player.id, Mail::News(News::ListApproved)),
            ListDeed::SentBack(_) => self.mail(player.id, Mail::News(News::ListSentBack)),
            _ => {}
        }
        self.tell_only(&[player.id]);
        self.record =
            Some(Record::new(Deed::List { player: player.id, army: entered.name(&self.before.pack), did }));
        Ok(())
    }

    /// Records that several lists have been approved at once.
    pub fn note_clean_lists(&mut self, armies: &[ArmyId]) -> Result<()> {
        self.before.event.check_open()?;
        let mut players: Vec<EntryId> = Vec::new();
        for player in self
            .before
            .roster
            .all()
            .iter()
            .filter(|player| player.armies().any(|(army, _)| armies.contains(&army)))
        {
            self.mail(player.id, Mail::News(News::ListApproved));
            players.push(player.id);
        }
        if !players.is_empty() {
            let mut record: Record = Record::new(EventDeed::ApprovedCleanLists(armies.len()));
            record.note_players(Subject::field("players"), &players);
            self.record = Some(record);
        }
        Ok(())
    }

    /// For a submission that has been [noted](Self::note_list): gives the army the nation of its list, so that the
    /// draw knows its side.
    pub fn follow_list(&mut self, army: ArmyId, nation: &str, editor: Editor) -> Result<()> {
        let (pack, (before, entered)) = (&self.before.pack, self.before.army(army)?);
        if entered.nation.as_deref() == Some(nation) {
            return Ok(());
        }
        if editor == Editor::Player && entered.nation.is_some() && !self.before.published().is_empty() {
            return Err(Refusal::conflict(format!(
                "This army is entered as {}, and play has begun. Ask the organiser to change that.",
                entered.name(pack)
            )));
        }
        let mut player: Entry = before.clone();
        for own in player.details.armies.iter_mut().filter(|own| own.id == Some(army)) {
            own.nation = Some(nation.to_owned());
        }
        player.details = player.details.checked(pack)?;
        if let Some(side) = player.side_of(army, pack)
            && entered.side(pack).as_ref() != Some(&side)
            && let Some(other) = player.other_army_on(&side, army, pack)
        {
            return Err(Refusal::conflict(format!(
                "This list would put both armies on one side ({}), since the other army is {}. \
                 Choose a nation from the other side, or ask the organiser to change the armies.",
                pack.side_name(&side),
                other.name(pack)
            )));
        }
        if let Some(record) = &mut self.record {
            record.compare_details(&before.details, &player.details);
        }
        self.after.roster.put(player);
        Ok(())
    }

    /// Lists are often revealed once an event is over, so that much works in a closed one.
    pub fn change_list_settings(&mut self, before: &Settings, after: Settings) -> Result<()> {
        after.rules(self.before)?;
        if after == *before {
            return Ok(());
        }
        let only_reveals: bool = Settings { revealed: before.revealed, ..after.clone() } == *before;
        if self.before.event.closed && !only_reveals {
            return Err(Refusal::conflict(
                "The event is closed. Reopen it to change anything but who sees the lists.",
            ));
        }
        self.record = Some(match (only_reveals, after.revealed) {
            (true, true) => Record::new(EventDeed::RevealedLists),
            (true, false) => Record::new(EventDeed::HidLists),
            (false, _) => differences(before.clone(), after.clone()),
        });
        self.effects.list_settings = Some(after);
        Ok(())
    }
}

impl Entry {
    fn side_of(&self, army: ArmyId, pack: &Pack) -> Option<String> {
        self.armies().find(|(id, _)| *id == army)?.1.side(pack)
    }

    fn other_army_on(&self, side: &str, besides: ArmyId, pack: &Pack) -> Option<&Army> {
        let mut others = self.armies().filter(|(id, _)| *id != besides).map(|(_, army)| army);
        others.find(|army| army.side(pack).as_deref() == Some(side))
    }
}

fn differences(mut before: Settings, mut after: Settings) -> Record {
    let (old, new) =
        (std::mem::take(&mut before.overrides.prices), std::mem::take(&mut after.overrides.prices));
    let mut record: Record = Record::new(EventDeed::ChangedListSettings);
    record.compare(&before, &after);
    if old != new {
        record.note(
            Subject::field("prices"),
            Some(Value::Prices(old.len())),
            Some(Value::NewPrices(new.len())),
        );
    }
    record
}
