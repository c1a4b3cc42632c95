//! A mission's pictures, and publishing it ahead of its round. Its title and text are part of the round's plan.

use super::Change;
use crate::history::{Deed, Record, RoundDeed};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::text;
use crate::tournament::mission::{Label, MOST_PICTURES_EACH, MOST_PICTURES_IN_ALL, Picture, no_such_picture};
use crate::tournament::scenario::Plan;

impl Change<'_> {
    /// `seen` is the version of the plan, so that nobody publishes what they have not read.
    pub fn publish_mission(&mut self, round: u32, seen: Option<i64>) -> Result<()> {
        let plan: Plan = self.open_plan(round)?;
        if self.before.is_mission_public(round) {
            return Ok(());
        }
        let word: String = self.before.mission_word().to_lowercase();
        check_fresh(seen, plan.version, format_args!("The {word} has changed since you loaded it."))?;
        if plan.is_blank() {
            return Err(Refusal::conflict(format!(
                "Round {round} has no {word} yet. Write it and save it first."
            )));
        }
        self.put_plan(round, Plan { published_ahead: true, ..plan }, RoundDeed::PublishedMission);
        Ok(())
    }

    pub fn withdraw_mission(&mut self, round: u32) -> Result<()> {
        let plan: Plan = self.open_plan(round)?;
        if self.before.visible_round(round, false).is_ok() {
            let word: String = self.before.mission_word().to_lowercase();
            return Err(Refusal::conflict(format!(
                "Round {round} is published, so its {word} is public. Unpublish the round first."
            )));
        }
        if plan.published_ahead {
            self.put_plan(round, Plan { published_ahead: false, ..plan }, RoundDeed::WithdrewMission);
        }
        Ok(())
    }

    /// The same picture with the same label is added once.
    pub fn add_picture(&mut self, round: u32, picture: Picture) -> Result<()> {
        let (mut plan, picture) = (self.open_plan(round)?, picture.checked()?);
        if plan.pictures.contains(&picture) {
            return Ok(());
        }
        let refuse = |why: String| Err(Refusal::conflict(why).at("picture"));
        if plan.picture(&picture.sha256).is_ok() {
            return refuse(format!(
                "Round {round} already has that picture. Change its caption or tables instead."
            ));
        }
        if plan.pictures.len() >= MOST_PICTURES_EACH {
            return refuse(format!("A round can have {MOST_PICTURES_EACH} pictures. Remove one first."));
        }
        let files = self.before.picture_files();
        if files.len() >= MOST_PICTURES_IN_ALL && !files.contains(picture.sha256.as_str()) {
            return refuse(format!(
                "An event can have {MOST_PICTURES_IN_ALL} different pictures. Remove one first."
            ));
        }
        plan.pictures.push(picture.clone());
        self.put_plan(round, plan, RoundDeed::AddedPicture).compare(&None, &Some(picture.label));
        Ok(())
    }

    pub fn label_picture(&mut self, round: u32, sha256: &str, label: Label, seen: Option<i64>) -> Result<()> {
        let (mut plan, label) = (self.open_plan(round)?, label.checked()?);
        let own = plan.pictures.iter_mut().find(|picture| picture.sha256 == sha256);
        let before: Label = std::mem::replace(&mut own.ok_or_else(no_such_picture)?.label, label.clone());
        if before == label {
            return Ok(());
        }
        check_fresh(seen, plan.version, format_args!("Round {round} has changed since you loaded it."))?;
        self.put_plan(round, plan, RoundDeed::LabelledPicture).compare(&before, &label);
        Ok(())
    }

    /// One that has gone already is no fault.
    pub fn remove_picture(&mut self, round: u32, sha256: &str) -> Result<()> {
        let mut plan: Plan = self.open_plan(round)?;
        if let Some(index) = plan.pictures.iter().position(|picture| picture.sha256 == sha256) {
            let removed: Picture = plan.pictures.remove(index);
            self.put_plan(round, plan, RoundDeed::RemovedPicture).compare(&Some(removed.label), &None);
        }
        Ok(())
    }

    fn open_plan(&self, round: u32) -> Result<Plan> {
        self.before.event.check_open()?;
        text::check_range("round", round, 1..=self.before.planned_rounds())?;
        Ok(self.before.plan(round))
    }

    fn put_plan(&mut self, number: u32, plan: Plan, did: RoundDeed) -> &mut Record {
        self.after.plans.insert(number, plan);
        self.record.insert(Record::new(Deed::Round { number, did }))
    }
}
