//! Spotting.

use super::{IN_COVER, RANGE, assumptions};
use crate::lists::keyword::keywords;
use crate::odds::{AnyDie, Calculation, Distance, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;

const COLUMNS: [u32; 6] = [5, 10, 20, 30, 40, 60];
const LAST: usize = COLUMNS.len() - 1;

const SIZE: Question = Question::choice::<Size>("size", "Kind").required();
const ACTIVE: Question = Question::tick("moves_or_fires", "It moves or fires");
const IN_SMOKE: Question = Question::tick("in_smoke", "It is in smoke");
const HELICOPTER: Question = Question::tick("from_helicopter", "It is a helicopter");
const NIGHT: Question = Question::tick("night", "It is night");
const AIDS: Question = Question::choice::<Aids>("aids", "It has");

pub(super) const SPOT: Calculation = Calculation {
    id: "spot",
    name: "Spot",
    groups: &[
        Group { title: "Target", questions: &[SIZE, RANGE, ACTIVE, IN_COVER, IN_SMOKE] },
        Group { title: "Spotter", questions: &[HELICOPTER, NIGHT, AIDS] },
    ],
    work,
};

keywords! {
    #[derive(Default)]
    enum Size {
        Small = "small", "Infantry, or a very small vehicle";
        MissileTeam = "missile-team", "Guided missile team";
        #[default]
        Vehicle = "vehicle", "Vehicle";
        Airborne = "airborne", "Helicopter, plane, or missile in flight";
    }
}

keywords! {
    #[derive(Default)]
    enum Aids {
        #[default]
        None = "none", "No aids";
        LowLight = "low-light", "Low-light aids";
        Thermal = "thermal", "Thermal sights";
    }
}

struct Sighting {
    size: Size,
    range: Distance,
    is_active: bool,
    is_in_cover: bool,
    is_in_smoke: bool,
    is_from_helicopter: bool,
    is_night: bool,
    aids: Aids,
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let need: Option<Need> = Sighting::read(form).need(notes);
    Ok(Box::new(AnyDie {
        purpose: "To spot",
        count: u32::from(need.is_some()),
        need: need.unwrap_or(Need::new(10, 10)),
        success: Outcome::new("spotted", "Spotted"),
        failure: Outcome::new("unseen", "Not spotted"),
    }))
}

impl Size {
    /// `None` where there is no chance.
    fn figure(self, column: usize) -> Option<u32> {
        let row: &[u32] = match self {
            Self::Small | Self::MissileTeam => &[4, 6, 8, 9, 10],
            Self::Vehicle => &[2, 3, 5, 6, 7, 8],
            Self::Airborne => &[6; 6],
        };
        row.get(column).copied()
    }
}

impl Sighting {
    fn read(form: &mut Form<'_>) -> Self {
        let (is_night, is_in_smoke): (bool, bool) = (form.tick(NIGHT), form.tick(IN_SMOKE));
        Self {
            size: form.choice(SIZE),
            range: form.distance(RANGE),
            is_active: form.tick(ACTIVE),
            is_in_cover: form.tick(IN_COVER),
            is_in_smoke,
            is_from_helicopter: form.tick(HELICOPTER),
            is_night,
            aids: if is_night || is_in_smoke { form.choice(AIDS) } else { Aids::None },
        }
    }

    fn columns_left(&self) -> usize {
        usize::from(self.is_active || self.is_from_helicopter)
    }

    fn columns_right(&self) -> usize {
        let for_night: usize = match self.aids {
            Aids::None if self.is_night => 2,
            Aids::LowLight if self.is_night => 1,
            _ => 0,
        };
        usize::from(self.is_in_cover) + for_night
    }

    fn need(&self, notes: &mut Notes) -> Option<Need> {
        if self.is_in_smoke && self.aids != Aids::Thermal {
            notes.need("To spot", "No chance. Only thermal sights see into smoke.");
            return None;
        }
        let Some(start) = COLUMNS.iter().position(|limit| self.range.is_within(*limit)) else {
            notes.assume_if(self.columns_left() > self.columns_right(), assumptions::NOTHING_BEYOND_60);
            notes.need("To spot", "No chance beyond 60 inches.");
            return None;
        };
        let column: usize = self.shifted(start, notes);
        notes.assume_if(self.size == Size::MissileTeam, assumptions::MISSILE_TEAM);
        let (Some(figure), Some(heading)) = (self.size.figure(column), COLUMNS.get(column)) else {
            notes.need("To spot", "No chance at this range, in these conditions.");
            return None;
        };
        let off_die: u32 =
            u32::from(self.is_night && self.aids == Aids::Thermal) + u32::from(self.is_in_smoke);
        let need: Need = Need::new(figure + off_die, 10);
        let penalty: String =
            if off_die > 0 { format!(", with {off_die} off the die") } else { String::new() };
        notes.need("To spot", format!("{need}. The column for {heading} gives {figure}{penalty}."));
        notes.assume_if(off_die == 2, assumptions::NIGHT_AND_SMOKE);
        notes.assume_if(!need.is_possible(), assumptions::NOTHING_AUTOMATIC);
        Some(need)
    }

    /// The column to use, which may be past the last.
    fn shifted(&self, start: usize, notes: &mut Notes) -> usize {
        let (left, right): (usize, usize) = (self.columns_left(), self.columns_right());
        let column: usize = (start + right).saturating_sub(left);
        let differs = |other: usize| self.size.figure(other) != self.size.figure(column);
        let has_two_reasons: bool = self.is_active && self.is_from_helicopter;
        notes.assume_if(has_two_reasons && differs(column.saturating_sub(1)), assumptions::ONE_COLUMN_LEFT);
        // The order of the moves matters only where one of them would leave the table.
        let left_first: usize = start.saturating_sub(left) + right;
        let right_first: usize = if start + right > LAST { start + right } else { column };
        notes.assume_if(differs(left_first) || differs(right_first), assumptions::SHIFTS_ADD_UP);
        notes.assume_if(start + right < left, assumptions::FIRST_COLUMN);
        notes.assume_if(column > LAST && differs(LAST), assumptions::LAST_COLUMN);
        column
    }
}
