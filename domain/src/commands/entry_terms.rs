//! The fee and the questions: changing them, and answering.

use super::Change;
use crate::history::{Deed, PlayerDeed, Record};
use crate::ids::EntryId;
use crate::refusal::{Result, check_fresh};
use crate::text;
use crate::tournament::entry::Entry;
use crate::tournament::event::Settings;
use crate::tournament::fees::{Accounts, Charge};
use crate::tournament::questions::{self, Answers, Question};

impl Change<'_> {
    /// A player's own answers, in place of all that they had. `seen` is the version of their entry.
    pub fn answer(&mut self, id: EntryId, answers: &Answers, seen: Option<i64>) -> Result<()> {
        self.before.event.check_open()?;
        let mut player: Entry = self.before.roster.player(id)?.clone();
        let answers: Answers =
            questions::complete(answers, &player.details.answers, &self.before.event.settings.questions)?;
        if answers == player.details.answers {
            return Ok(());
        }
        check_fresh(seen, player.version, "Your entry has changed since you loaded it.")?;
        player.details.answers = answers;
        self.after.roster.put(player);
        self.tell_only(&[id]);
        self.record = Some(Record::new(Deed::Player { player: id, did: PlayerDeed::Answered }));
        Ok(())
    }

    /// Answers go with a question that is removed, or that becomes another kind. New words may make it another
    /// question, so the organiser is asked about those too.
    pub(super) fn follow_questions(&mut self, settings: &Settings) {
        for old in &self.before.event.settings.questions {
            let answered =
                self.after.roster.players().filter(|player| player.details.answers.contains_key(&old.id));
            let players: Vec<Entry> = answered.cloned().collect();
            let kept: Option<&Question> =
                settings.questions.iter().find(|new| (&new.id, new.kind) == (&old.id, old.kind));
            if players.is_empty() || kept.is_some_and(|new| new.label == old.label) {
                continue;
            }
            let (count, label): (String, &str) = (text::count(players.len(), "answer"), &old.label);
            if let Some(new) = kept {
                self.effects.losses.push(format!(
                    "This puts {count} to “{label}” under “{}”. If that asks something else, add it as a new question.",
                    new.label
                ));
                continue;
            }
            self.effects.losses.push(format!("This removes {count} to “{label}”."));
            for mut player in players {
                player.details.answers.remove(&old.id);
                self.after.roster.put(player);
            }
        }
    }

    /// Those who have paid keep the fee that they paid, so that the totals stay true after an early price ends.
    pub(super) fn follow_fee(&mut self, settings: &Settings) {
        let (Some(old), Some(new)) = (&self.before.event.settings.fee, &settings.fee) else { return };
        if old.amount == new.amount || old.per_team != new.per_team {
            return;
        }
        let Accounts { paid, paid_without_place, .. } = self.before.accounts();
        let mut kept: Vec<&str> = Vec::new();
        for Charge { payer, amount } in paid.into_iter().chain(paid_without_place) {
            let Some(mut entry) = self.after.roster.get(payer.id).cloned() else { continue };
            kept.extend(entry.details.fee.is_none().then_some(payer.name()));
            entry.details.fee = Some(amount).filter(|amount| *amount != new.amount);
            self.after.roster.put(entry);
        }
        if !kept.is_empty() {
            let amount: String = old.show(old.amount);
            self.tell(format!("The fee stays at {amount} for those who have paid: {}.", text::list(kept)));
        }
    }
}
