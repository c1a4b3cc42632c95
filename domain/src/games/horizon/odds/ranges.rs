//! How far a weapon reaches, and what it then hits on.

use super::assumptions;
use super::countermeasures::Threat;
use crate::games::horizon::Environment;
use crate::lists::keyword::keywords;
use crate::odds::{Distance, Notes};

keywords! {
    #[derive(Default)]
    pub(super) enum Calibre {
        SmallArms = "small-arms", "Small arms";
        InfantrySupport = "infantry-support", "Infantry support";
        Light = "light", "Light";
        #[default]
        Medium = "medium", "Medium";
        Heavy = "heavy", "Heavy";
        Super = "super", "Super";
        SurfaceMissile = "surface-missile", "Surface missile";
    }
}

keywords! {
    #[derive(Default)]
    pub(super) enum Design {
        #[default]
        Gun = "gun", "Gun";
        Beam = "beam", "Beam";
        Launcher = "launcher", "Launcher";
        AntiAerospace = "anti-aerospace", "Anti-aerospace";
    }
}

/// A weapon that fires directly.
#[derive(Clone, Copy)]
pub(super) struct Arm {
    pub calibre: Calibre,
    pub design: Design,
    pub dice: u32,
}

#[derive(Clone, Copy)]
pub(super) struct LineOfFire {
    pub range: Distance,
    pub environment: Environment,
    pub is_at_aircraft: bool,
}

impl Calibre {
    fn dice_per_barrel(self) -> u32 {
        match self {
            Self::SmallArms | Self::InfantrySupport | Self::Light => 1,
            Self::Medium | Self::SurfaceMissile => 2,
            Self::Heavy => 3,
            Self::Super => 4,
        }
    }

    fn terran_reach(self) -> u32 {
        match self {
            Self::SmallArms => 2,
            Self::Light => 3,
            Self::Medium => 4,
            Self::InfantrySupport | Self::Heavy => 6,
            Self::Super | Self::SurfaceMissile => 8,
        }
    }

    /// Whether it may be a gun, a beam or a launcher.
    pub(super) fn has_designs(self) -> bool {
        !matches!(self, Self::SmallArms | Self::SurfaceMissile)
    }
}

impl Arm {
    pub(super) fn plain(calibre: Calibre, barrels: u32) -> Self {
        Self { calibre, design: Design::Gun, dice: barrels * calibre.dice_per_barrel() }
    }

    pub(super) fn name(self) -> String {
        if self.calibre.has_designs() {
            return format!("{} {}", self.calibre.name(), self.design.id());
        }
        self.calibre.name().to_owned()
    }

    pub(super) fn threat(self) -> Threat {
        match (self.calibre, self.design) {
            (Calibre::SmallArms, _) => Threat::SmallArms,
            (Calibre::SurfaceMissile, _) | (_, Design::Launcher) => Threat::Launcher,
            (_, Design::Gun) => Threat::Gun,
            (_, Design::Beam | Design::AntiAerospace) => Threat::Beam,
        }
    }

    /// `None` if it cannot fire, which the notes then say.
    pub(super) fn hits_on(self, line: LineOfFire, notes: &mut Notes) -> Option<u32> {
        let Some(usual) = self.usual_reach(line.is_at_aircraft) else {
            notes.assume_if(!line.is_at_aircraft, assumptions::ONLY_AT_AIRCRAFT);
            notes.need(self.name(), "It cannot fire at this target.");
            return None;
        };
        let changed: Option<u32> = self.changed_reach(line.environment).filter(|_| !line.is_at_aircraft);
        let reach: u32 = changed.unwrap_or(usual);
        let is_unlisted: bool = changed.is_none() && line.environment != Environment::Terran;
        notes.assume_if(is_unlisted, assumptions::UNCHANGED_RANGE);
        if !line.range.is_within(reach) {
            notes.need(self.name(), format!("Out of range. It reaches {reach} BW."));
            return None;
        }
        let is_short: bool = line.range.is_within_half(reach);
        let rounding_matters: bool =
            line.range.is_within(reach / 2) != line.range.is_within(reach.div_ceil(2));
        notes.assume_if(rounding_matters, assumptions::HALVES);
        notes.assume_if(is_short != line.range.is_within_half(usual), assumptions::CHANGED_SHORT_RANGE);
        notes.assume_if(is_short && line.is_at_aircraft, assumptions::CLOSE_TO_AIRCRAFT);
        Some(if is_short { 5 } else { 6 })
    }

    fn usual_reach(self, is_at_aircraft: bool) -> Option<u32> {
        let is_dedicated: bool = self.design == Design::AntiAerospace;
        if !is_at_aircraft {
            return (!is_dedicated).then_some(self.calibre.terran_reach());
        }
        match self.calibre {
            Calibre::SmallArms => Some(4),
            Calibre::InfantrySupport | Calibre::Light => Some(6),
            Calibre::Medium if is_dedicated => Some(8),
            _ => None,
        }
    }

    /// From the table of environments, if it is there.
    fn changed_reach(self, environment: Environment) -> Option<u32> {
        let [light, medium, heavy]: [[u32; 3]; 3] = match environment {
            Environment::Terran => return None,
            Environment::HighGravityAir => [[1, 3, 1], [2, 4, 2], [3, 6, 3]],
            Environment::HighGravityAirless => [[2, 4, 2], [3, 5, 3], [5, 8, 5]],
            Environment::MidGravityAirless => [[4, 4, 3], [5, 5, 4], [8, 8, 6]],
            Environment::LowGravityAirless => [[6, 5, 4], [8, 6, 5], [12, 9, 8]],
        };
        let [gun, beam, launcher]: [u32; 3] = match self.calibre {
            Calibre::Light => light,
            Calibre::Medium => medium,
            Calibre::Heavy => heavy,
            _ => return None,
        };
        match self.design {
            Design::Gun => Some(gun),
            Design::Beam => Some(beam),
            Design::Launcher => Some(launcher),
            Design::AntiAerospace => None,
        }
    }
}
