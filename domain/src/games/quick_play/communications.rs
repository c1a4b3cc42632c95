//! Asking for a fire mission or for air support.

use crate::lists::keyword::keywords;
use crate::odds::{AnyDie, Calculation, Form, Group, Need, Notes, Outcome, Question, Trial};
use crate::refusal::Result;

pub(super) const FOR_FIRE_MISSION: Need = Need::new(6, 10);
pub(super) const FOR_AIR_SUPPORT: Need = Need::new(8, 10);

const SUPPORT: Question = Question::choice::<Support>("support", "Ask for").required();
const CALLERS: Question =
    Question::number("callers", "Callers", 1, 20).hinted("Each observer or air controller rolls once.");

pub(super) const COMMUNICATIONS: Calculation = Calculation {
    id: "communications",
    name: "Communications",
    groups: &[Group { title: "Request", questions: &[SUPPORT, CALLERS] }],
    work,
};

keywords! {
    #[derive(Default)]
    enum Support {
        #[default]
        FireMission = "fire-mission", "A fire mission";
        AirSupport = "air-support", "Air support";
    }
}

fn work(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let need: Need = match form.choice(SUPPORT) {
        Support::FireMission => FOR_FIRE_MISSION,
        Support::AirSupport => FOR_AIR_SUPPORT,
    };
    let count: u32 = form.number(CALLERS);
    notes.need("To be granted", format!("{need}."));
    Ok(Box::new(AnyDie {
        purpose: "The request",
        count,
        need,
        success: Outcome::new("granted", if count == 1 { "Granted" } else { "At least one is granted" }),
        failure: Outcome::new("refused", if count == 1 { "Refused" } else { "All are refused" }),
    }))
}
