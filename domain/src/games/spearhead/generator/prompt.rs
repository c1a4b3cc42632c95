//! Asking for each step.

use super::laying::LAYOUTS;
use super::scenarios::{ADVANCE, DELIBERATE, ENCOUNTER, HASTY, SPOILING, desert_objectives};
use super::{Battle, Step};
use crate::rulesets::setup::SharedStep;
use crate::rulesets::{Ask, Intensity};
use crate::scoring::Seat;
use crate::terrain::Ground;
use crate::words::{counted, series, signed};

pub(super) const TOP_EDGE: &str = "zones-1-3";

fn dice<const N: usize>(labels: [&str; N]) -> Ask {
    Ask::Dice { labels: labels.map(str::to_owned).to_vec() }
}

impl Battle<'_> {
    pub(super) fn ask(&self, step: Step) -> Ask {
        let (attacker, defender) = (self.state.leader(), self.state.leader().other());
        let edges = [(TOP_EDGE, "The edge by zones 1 to 3"), ("zones-4-6", "The edge by zones 4 to 6")];
        match step {
            Step::Ground => Ask::choice(None, Ground::ALL.map(|ground| (ground.id(), ground.title()))),
            Step::Laying => Ask::choice(None, LAYOUTS.map(|(_, id, label)| (id, label))),
            Step::Zone(turn) => dice([self.state.name(self.laying.filler(turn))]),
            Step::LastZones => Ask::choice(None, [("done", "All six zones are filled")]),
            Step::Moves => Ask::choice(None, [("done", "We have finished moving")]),
            Step::Roads => Ask::choice(None, [("done", "The roads are laid")]),
            Step::Naming => Ask::choice(None, [("done", "The objectives are named")]),
            Step::Candidates => Ask::choice(
                None,
                (2..=6).map(|count| (count, format!("{count}, so we name {}", desert_objectives(count)))),
            ),
            Step::Modifier(seat) => Ask::choice(Some(seat), (0..=2).map(|value| (value, signed(value)))),
            Step::Roles => self.state.ask(SharedStep::Roles),
            Step::Attack => {
                Ask::choice(Some(attacker), [(HASTY, "Hasty Attack"), (DELIBERATE, "Deliberate Attack")])
            }
            Step::Spoil => {
                Ask::choice(Some(defender), [(DELIBERATE, "Defend"), (SPOILING, "Make a Spoiling Attack")])
            }
            Step::NameEdge => Ask::choice(Some(defender), edges),
            Step::PickEdge => Ask::choice(self.edge_picker, edges),
            Step::LowScorerHq => Ask::choice(Some(defender), [("done", "The HQ is placed")]),
            Step::Minefields => Ask::choice(Some(defender), [("done", "They are placed")]),
            Step::Reconnaissance => Ask::choice(
                Some(attacker),
                self.zones_to_reconnoitre().map(|id| (id, format!("Zones {}", zone_pair(id)))),
            ),
            Step::Orders => Ask::choice(None, [("done", "Our orders are written")]),
            Step::Night => Ask::choice(Some(attacker), (0..=5).map(|turns| (turns, night_in_words(turns)))),
            Step::FirstTerrain | Step::Shift | Step::FirstObjective | Step::Situation | Step::EdgeRollOff => {
                dice(self.state.names)
            }
            Step::EdgeDie => dice([self.state.name(defender)]),
            Step::Lists => dice([self.state.name(self.lists_roller())]),
            Step::Season | Step::BadWeather => dice(["Die"]),
            Step::Weather => dice(["First die", "Second die"]),
            Step::Reinforcements => self.state.ask(SharedStep::Reinforcements),
        }
    }

    pub(super) fn instruction(&self, step: Step) -> String {
        let (attacker, defender) = self.attacker_and_defender();
        match step {
            Step::Ground => "What kind of ground are you fighting over (§3)?".into(),
            Step::Laying => {
                "Is the terrain on the table already? If not, lay it by the book (§3), or take a map to copy."
                    .into()
            }
            Step::Zone(turn) => self.how_to_fill(turn),
            Step::LastZones => self.how_to_fill_the_last(),
            Step::Moves => self.how_to_move(),
            Step::Roads => self.how_to_lay_roads(),
            Step::Naming => self.how_to_name(),
            Step::FirstTerrain => "Each roll a D6. The higher places terrain first (§3).".into(),
            Step::Candidates => "How many candidate objectives are on the table (§3.3)?".into(),
            Step::Shift => "Each roll a D6 for turns at shifting terrain (§3.2.2).".into(),
            Step::FirstObjective => "Each roll a D6. The higher names an objective first (§3).".into(),
            Step::Modifier(seat) => format!(
                "What does {}’s nation add to the situation roll? Look it up in §4.1.",
                self.state.name(seat)
            ),
            Step::Situation => {
                let adds = Seat::BOTH.map(|seat| {
                    format!("{} adds {}", self.state.name(seat), self.state.modifier(seat).unwrap_or(0))
                });
                format!(
                    "Each roll a D6: {}. The gap between the totals sets the scenario (§4.1).",
                    series(adds, "and")
                )
            }
            Step::Roles => self.state.instruction(SharedStep::Roles),
            Step::Season => "One of you rolls a D6 for the state of the fields (§4.2.2).".into(),
            Step::Attack => format!(
                "{attacker} chooses how to attack. A Deliberate Attack has more support, but lets {defender} \
                 use minefields or strike first (§5.1)."
            ),
            Step::Spoil => {
                format!("{defender} may defend, or swap roles and attack with the Defend list (§5.1).")
            }
            Step::NameEdge => {
                format!("{defender} names a long edge to defend, and then rolls for it (§5.1).")
            }
            Step::EdgeDie => {
                format!("{defender} rolls a D6: 1 to 4 gets the edge named, 5 or 6 the other (§5.1).")
            }
            Step::EdgeRollOff => "Each roll a D6. The higher picks a long edge (§5.2).".into(),
            Step::PickEdge => {
                format!("{} picks a long edge (§5.2).", self.state.name(self.lists_roller().other()))
            }
            Step::Lists => format!(
                "{} rolls a D6{}: up to 4, both use Encounter lists; 5 or more, Defend lists (§5.2).",
                self.state.name(self.lists_roller()),
                if self.is_high_intensity() { " and adds 1 for high intensity" } else { "" },
            ),
            Step::Reinforcements => self.state.sealing_instruction(Some("§5.1.4")),
            Step::LowScorerHq => format!(
                "Before anyone chooses a reinforcement, {defender} places the HQ of the one battalion that starts \
                 on the table, within 600 mm of its own edge (§5.2.3)."
            ),
            Step::Minefields => format!(
                "{defender} places the battalion HQs, and then any minefields, in two areas at most (§5.1.4)."
            ),
            Step::Reconnaissance => format!(
                "{attacker} names two zones to reconnoitre. One is on the attacker’s edge. The other is on that \
                 edge too, or straight behind the first (§5.1.4)."
            ),
            Step::Orders if self.state.is(ENCOUNTER) || self.state.is(ADVANCE) => {
                "Both write your orders (§5.2).".into()
            }
            Step::Orders => format!(
                "{} Once {attacker}’s plan is made, {defender} may shift each HQ by 150 mm (§5.1.4).",
                match self.state.is(HASTY) {
                    true => format!("{defender} places the battalion HQs, and then both write orders."),
                    false => "Both write your orders.".to_owned(),
                },
            ),
            Step::Night => {
                format!("{attacker} may attack at night. One turn of dawn follows the night turns (§4.2.4).")
            }
            Step::Weather => format!(
                "Last of all, roll two D6{}. A total of 11 or more is bad weather (§4.2.3).",
                if self.ploughed { " and add 1 for the season" } else { "" },
            ),
            Step::BadWeather => "Roll a D6: 1 to 3 is heavy rain, and 4 to 6 low cloud (§4.2.3).".into(),
        }
    }

    /// One zone on the attacker's edge, and another on that edge or straight behind it.
    fn zones_to_reconnoitre(&self) -> [&'static str; 6] {
        if self.top_edge == Some(self.state.leader()) {
            ["1-2", "1-3", "2-3", "1-4", "2-5", "3-6"]
        } else {
            ["4-5", "4-6", "5-6", "4-1", "5-2", "6-3"]
        }
    }

    /// Whoever did not pick an edge.
    pub(super) fn lists_roller(&self) -> Seat {
        self.edge_picker.map_or(Seat::A, Seat::other)
    }

    pub(super) fn is_high_intensity(&self) -> bool {
        let intensity = self.state.assignment.period.as_ref().and_then(|period| period.intensity);
        self.state.pack.has_intensity() && intensity.unwrap_or_default() == Intensity::High
    }
}

/// "4 and 1", from the id `4-1`.
pub(super) fn zone_pair(id: &str) -> String {
    id.replace('-', " and ")
}

pub(super) fn night_in_words(turns: u32) -> String {
    match turns {
        0 => "By day".to_owned(),
        _ => format!("{}, then dawn", counted(turns, "night turn")),
    }
}
