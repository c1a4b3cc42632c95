//! What each answer does, and the sentence that records it. Answers arrive here already checked.

use super::prompt::{TOP_EDGE, night_in_words, zone_pair};
use super::scenarios::{self, ADVANCE, DELIBERATE, ENCOUNTER, HASTY, POSITIONAL, SPOILING};
use super::{Battle, Step};
use crate::games::spearhead::Kind;
use crate::rulesets::Fact;
use crate::rulesets::setup::Procedure;
use crate::scoring::Seat;
use crate::terrain::Ground;
use crate::words::signed;

/// "4 + 1 = 5", or just "4".
fn sum(dice: i32, modifier: i32) -> String {
    let total = signed(dice.saturating_add(modifier)).replace('+', "");
    match modifier {
        0 => total,
        _ => format!("{dice} {} {} = {total}", if modifier > 0 { '+' } else { '−' }, modifier.unsigned_abs()),
    }
}

impl Battle<'_> {
    /// The second die is 0 in a step that has only one.
    pub(super) fn apply_dice(&mut self, step: Step, [first, second]: [i32; 2]) -> String {
        let higher = if first > second { Seat::A } else { Seat::B };
        let both =
            format!("{} rolled {first} and {} rolled {second}", self.state.names[0], self.state.names[1]);
        match step {
            Step::FirstTerrain => {
                self.laying.first_filler = Some(higher);
                format!(
                    "{both}: {} places terrain first. {}",
                    self.state.name(higher),
                    self.candidates_in_words()
                )
            }
            Step::Zone(turn) => {
                self.laying.filled.push(first);
                format!("{} rolled zone {first}.", self.state.name(self.laying.filler(turn)))
            }
            Step::Shift if first == second => format!("{both}: a tie, so no terrain is shifted."),
            Step::Shift => {
                self.laying.moves = [first, second];
                format!("{both}: {} moves a piece first.", self.state.name(higher))
            }
            Step::FirstObjective => {
                self.laying.first_namer = Some(higher);
                format!("{both}: {} names an objective first.", self.state.name(higher))
            }
            Step::Situation => self.situation_roll(first, second),
            Step::Season => self.season(first),
            Step::EdgeDie => {
                let defender = self.state.leader().other();
                let edges = self.set_edges(defender, self.named_top == (first <= 4));
                format!("{} rolled {first} for the edge. {edges}", self.state.name(defender))
            }
            Step::EdgeRollOff => {
                self.edge_picker = Some(higher);
                format!("For the edges, {both}: {} picks.", self.state.name(higher))
            }
            Step::Lists => {
                let bonus = i32::from(self.is_high_intensity());
                let (kind, lists) = if first + bonus <= 4 {
                    (Kind::Encounter, "Encounter")
                } else {
                    (Kind::Defend, "Defend")
                };
                self.rolled_list = Some(kind);
                self.state.facts.push(Fact::new("Lists", format!("Both use their {lists} lists.")));
                format!(
                    "{} rolled {}: both use their {lists} lists.",
                    self.state.name(self.lists_roller()),
                    sum(first, bonus)
                )
            }
            Step::Weather => self.weather(first, second),
            Step::BadWeather => self.kind_of_bad_weather(first),
            _ => String::new(),
        }
    }

    pub(super) fn apply_choice(&mut self, step: Step, id: &str) -> String {
        let number: u32 = id.parse().unwrap_or(0);
        let (attacker, defender) = self.attacker_and_defender();
        match step {
            Step::Ground => {
                let ground =
                    Ground::ALL.into_iter().find(|ground| ground.id() == id).unwrap_or(Ground::Temperate);
                if ground != Ground::Desert {
                    self.state.objectives.get_or_insert(scenarios::OBJECTIVES);
                }
                self.set_ground(ground)
            }
            Step::Laying => self.choose_layout(id),
            Step::LastZones => "All six zones are filled.".into(),
            Step::Moves => "The pieces are moved.".into(),
            Step::Roads => "The roads are laid.".into(),
            Step::Naming => format!("The players have named {}.", self.state.objectives_in_words()),
            Step::Candidates => {
                self.state.objectives = Some(scenarios::desert_objectives(number));
                format!("With {number} candidates, the table has {}.", self.state.objectives_in_words())
            }
            Step::Modifier(seat) => {
                self.state.modifiers[seat.pick(0, 1)] = Some(number.cast_signed());
                format!("{} adds {number} to the situation roll.", self.state.name(seat))
            }
            Step::Roles => self.state.chose(step.id(), id),
            Step::Attack if id == HASTY => {
                self.state.narrow(&[HASTY]);
                format!("{attacker} chose a Hasty Attack.")
            }
            Step::Attack => {
                self.state.narrow(&[DELIBERATE, SPOILING]);
                format!("{attacker} chose a Deliberate Attack.")
            }
            Step::Spoil if id == SPOILING => {
                self.state.narrow(&[SPOILING]);
                self.state.first_role = Some(self.state.leader().other());
                self.state
                    .followed_by_roles(&format!("{defender} chose a Spoiling Attack, so the roles swap."))
            }
            Step::Spoil => {
                self.state.narrow(&[DELIBERATE]);
                format!("{defender} chose to defend.")
            }
            Step::NameEdge => {
                self.named_top = id == TOP_EDGE;
                let attackers_list = if self.state.is(SPOILING) { "Defend" } else { "Attack" };
                let lists =
                    format!("{attacker} uses the {attackers_list} list, and {defender} the Defend list.");
                self.state.facts.push(Fact::new("Lists", lists));
                format!("{defender} named the edge by {}.", zones(self.named_top))
            }
            Step::PickEdge => self.set_edges(self.lists_roller().other(), id == TOP_EDGE),
            Step::LowScorerHq => format!("{defender} has placed the HQ of the starting battalion."),
            Step::Minefields => format!("{defender} has placed the HQs and any minefields."),
            Step::Reconnaissance => self.reconnoitre(&zone_pair(id)),
            Step::Orders => "Orders are written.".into(),
            Step::Night => {
                self.state.facts.push(Fact::new("Time", format!("{}.", night_in_words(number))));
                match number {
                    0 => format!("{attacker} attacks by day."),
                    _ => format!("{attacker} attacks at night: {}.", night_in_words(number)),
                }
            }
            _ => String::new(),
        }
    }

    fn candidates_in_words(&self) -> String {
        match (self.ground, self.state.objectives) {
            (Some(Ground::Desert), Some(count)) => {
                format!(
                    "Each player places at least one candidate objective, and the table needs {}.",
                    count + 1
                )
            }
            (Some(Ground::Desert), None) => "Each player places at least one candidate objective.".to_owned(),
            _ => "Each zone gets a candidate objective.".to_owned(),
        }
    }

    fn reconnoitre(&mut self, zones: &str) -> String {
        let (attacker, defender) = self.attacker_and_defender();
        let text = format!(
            "{attacker} reconnoitres zones {zones}. {defender} shows three or more stands in each of them that is on \
             the attacker’s edge and will hold troops, or in the zone behind an empty one, and deploys nothing \
             further forward there."
        );
        self.state.facts.push(Fact::new("Reconnaissance", &text));
        text
    }

    fn situation_roll(&mut self, a: i32, b: i32) -> String {
        let [add_a, add_b] = self.state.modifiers.map(|modifier| modifier.unwrap_or(0));
        let (total_a, total_b) = (a.saturating_add(add_a), b.saturating_add(add_b));
        self.state.first_role =
            (total_a != total_b).then_some(if total_a > total_b { Seat::A } else { Seat::B });
        let result = match total_a.abs_diff(total_b) {
            0 => {
                self.state.narrow(&[ENCOUNTER]);
                "Equal totals make a Mutual Encounter.".to_owned()
            }
            1 => {
                self.state.narrow(&[ADVANCE]);
                self.state.followed_by_roles("A gap of 1 makes an Advance to Contact.")
            }
            gap => {
                self.state.narrow(&POSITIONAL);
                format!("With a gap of {gap}, {} attacks.", self.state.name(self.state.leader()))
            }
        };
        let [name_a, name_b] = self.state.names;
        format!(
            "For the situation, {name_a} rolled {} and {name_b} rolled {}. {result}",
            sum(a, add_a),
            sum(b, add_b)
        )
    }

    fn season(&mut self, die: i32) -> String {
        self.ploughed = die == 1;
        let fields = match die {
            1 => "Fields are ploughed. Add 1 to the weather roll.",
            2..=4 => "Fields have low crops.",
            _ => "Fields have tall crops, which hide troops from spotting. Remove any mud.",
        };
        self.state.facts.push(Fact::new("Season", fields));
        format!("The season roll was {die}. {fields}")
    }

    fn set_edges(&mut self, seat: Seat, has_top: bool) -> String {
        self.top_edge = Some(if has_top { seat } else { seat.other() });
        let (own, other) = (self.state.name(seat), self.state.name(seat.other()));
        let text =
            format!("{own} has the edge by {}, and {other} the edge by {}.", zones(has_top), zones(!has_top));
        self.state.facts.push(Fact::new("Edges", &text));
        text
    }

    fn weather(&mut self, first: i32, second: i32) -> String {
        let total = first + second + i32::from(self.ploughed);
        self.bad_weather = total >= 11;
        if !self.bad_weather {
            self.state.facts.push(Fact::new("Weather", "Fair."));
        }
        let bonus = if self.ploughed { " + 1" } else { "" };
        let verdict = if self.bad_weather { "bad" } else { "fair" };
        format!("The weather roll was {first} + {second}{bonus} = {total}: {verdict} weather.")
    }

    fn kind_of_bad_weather(&mut self, die: i32) -> String {
        let modern = self.state.pack.has_intensity();
        let grounded = if modern { "only night-and-bad-weather aircraft fly" } else { "no aircraft fly" };
        let roads =
            if modern { "roads give no bonus outside Cold War Europe" } else { "roads give no bonus" };
        let ends = "Roll a D6 each turn: it ends on a 6. Programmed air missions arrive the turn after that.";
        let text = match die {
            1..=3 if self.ground == Some(Ground::Desert) => {
                "Rain, which has no effect in the desert.".to_owned()
            }
            1..=3 => format!(
                "Heavy rain: visibility is halved for stands without night vision, ploughed fields become mud, \
                 {roads}, and {grounded}. {ends}"
            ),
            _ => format!("Low cloud: {grounded}. {ends}"),
        };
        self.state.facts.push(Fact::new("Weather", &text));
        format!("The bad weather roll was {die}. {text}")
    }
}

fn zones(top: bool) -> &'static str {
    if top { "zones 1 to 3" } else { "zones 4 to 6" }
}
