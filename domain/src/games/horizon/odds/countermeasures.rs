//! The extra defence dice of ECM and FFG.

use crate::lists::keyword::keywords;
use crate::odds::{Form, Question};

pub(super) const SYSTEM: Question = Question::choice::<System>("countermeasures", "Countermeasures");
pub(super) const POINTS: Question =
    Question::number("points", "Points left", 1, 18).hinted("Light 1, medium 2, heavy 3.");
pub(super) const PER_HIT: Question = Question::number("points_per_hit", "Most on one hit", 1, 6).usually(3);

keywords! {
    #[derive(Default)]
    enum System {
        #[default]
        None = "none", "None";
        Ecm = "ecm", "ECM";
        Ffg = "ffg", "FFG";
    }
}

keywords! {
    /// What countermeasures need to know of a weapon.
    #[derive(Default)]
    pub(super) enum Threat {
        #[default]
        Beam = "beam", "Beam";
        Gun = "gun", "Gun";
        Launcher = "launcher", "Launcher";
        SmallArms = "small-arms", "Small arms";
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pool {
    pub points: u32,
    pub per_hit: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Countermeasures {
    system: System,
    pub pool: Pool,
}

impl Countermeasures {
    pub(super) fn read(form: &mut Form<'_>) -> Self {
        let system: System = form.choice(SYSTEM);
        if system == System::None {
            return Self::default();
        }
        let points: u32 = form.number(POINTS);
        let per_hit: u32 = form.number(PER_HIT).min(points);
        Self { system, pool: Pool { points, per_hit } }
    }

    pub(super) fn are_in_use(self) -> bool {
        self.system != System::None
    }

    pub(super) fn name(self) -> &'static str {
        self.system.name()
    }

    pub(super) fn dice_per_point(self, threat: Threat) -> u32 {
        match (self.system, threat) {
            (System::None, _) | (_, Threat::SmallArms) => 0,
            (System::Ecm, Threat::Launcher) | (System::Ffg, Threat::Gun) => 3,
            _ => 1,
        }
    }
}
