//! Refusing a report that cannot be true.

use super::{Line, LineValue, OPTION_KEY, Report, Scored, SeatReport, SheetError};
use crate::rulesets::scenario::{NO_OPTION, Part};
use crate::rulesets::{Pack, Scenario};
use crate::scoring::Seat;
use crate::words::{quoted, series};

type Judged<T = ()> = Result<T, SheetError>;

impl Pack {
    /// What a report's score sheets come to, or why they cannot be true.
    pub fn score(&self, report: &Report) -> Result<Scored, SheetError> {
        self.judge_sheets(report)?;
        Ok(self.tally(report))
    }

    fn judge_sheets(&self, report: &Report) -> Judged {
        let scenario = self.reported_scenario(report.scenario.as_deref())?;
        let objectives = self.reported_objectives(report.objectives)?;
        let part =
            |seat| self.part(scenario, report.seat(seat).role.as_deref()).map_err(|error| error.of(seat));
        let (a, b) = (part(Seat::A)?, part(Seat::B)?);
        if let Some(role) = a.and_then(|part| part.role).filter(|_| report.a.role == report.b.role) {
            let reason =
                format!("Both players have the role {}. Give one the other role.", quoted(&role.name));
            return Err(SheetError::new(reason));
        }
        for seat in Seat::BOTH {
            self.judge_seat(report.seat(seat), seat.pick(a, b), objectives)
                .map_err(|error| error.of(seat))?;
        }
        let mut shared = self.data.sheet.lines.iter().filter(|line| line.counts_objectives);
        shared.try_for_each(|line| judge_objectives(line, report, scenario, objectives.unwrap_or(0)))
    }

    pub(super) fn reported_scenario(&self, id: Option<&str>) -> Judged<Option<&Scenario>> {
        if !self.has_sheet() {
            return Err(SheetError::new(format!(
                "{} has no score sheet. Give each player’s score.",
                quoted(self.name())
            )));
        }
        if self.scenarios().is_empty() {
            if id.is_none() {
                return Ok(None);
            }
            return Err(SheetError::new(format!(
                "{} has no scenarios. Leave the scenario out.",
                self.name()
            )));
        }
        if let Some(scenario) = id.and_then(|id| self.scenario(id)) {
            return Ok(Some(scenario));
        }
        let known: String = series(self.scenarios().iter().map(|scenario| &scenario.id), "or");
        let reason: String = match id {
            None => format!("A score sheet needs its scenario. Choose {known}."),
            Some(id) => format!("There is no scenario {}. Choose {known}.", quoted(id)),
        };
        Err(SheetError::new(reason))
    }

    pub(super) fn reported_objectives(&self, objectives: Option<u32>) -> Judged<Option<u32>> {
        let counts = self.objective_counts();
        match objectives.filter(|count| !counts.contains(count)) {
            None => Ok(self.objectives_or_usual(objectives)),
            Some(_) if counts.is_empty() => {
                Err(SheetError::new("This sheet counts no objectives. Leave their number out."))
            }
            Some(count) => {
                let allowed = series(counts, "or");
                Err(SheetError::new(format!("A table cannot have {count} objectives. Make it {allowed}.")))
            }
        }
    }

    pub(super) fn part<'a>(
        &self,
        scenario: Option<&'a Scenario>,
        role: Option<&str>,
    ) -> Judged<Option<Part<'a>>> {
        let Some(with_roles) = scenario.filter(|scenario| !scenario.roles.is_empty()) else {
            let name = scenario.map_or(self.name(), |scenario| &scenario.name);
            return match role {
                None => Ok(scenario.map(|scenario| Part { scenario, role: None })),
                Some(_) => Err(SheetError::new(format!("{name} has no roles. Leave the role out."))),
            };
        };
        match role.and_then(|id| with_roles.role(id)) {
            Some(role) => Ok(Some(Part { scenario: with_roles, role: Some(role) })),
            None => {
                let known = series(with_roles.roles.iter().map(|role| &role.id), "or");
                Err(SheetError::new(format!("{} needs each player’s role. Choose {known}.", with_roles.name)))
            }
        }
    }

    fn judge_seat(&self, own: &SeatReport, part: Option<Part>, objectives: Option<u32>) -> Judged {
        if own.vp.is_some() {
            return Err(SheetError::new(
                "There is a bare score as well as a score sheet. Give one or the other.",
            ));
        }
        let rules = &self.data.sheet;
        for (key, claim) in own.sheet.iter().flatten() {
            if key == OPTION_KEY {
                self.judge_option(claim, part)?;
            } else if let Some(line) = rules.line(key) {
                judge_kind(line, claim)?;
            } else {
                let known = series(rules.lines.iter().map(|line| line.id.as_str()).chain([OPTION_KEY]), "or");
                return Err(SheetError::new(format!("The sheet has no line {}. Use {known}.", quoted(key))));
            }
        }
        rules.lines.iter().try_for_each(|line| self.judge_count(line, own, part, objectives))
    }

    fn judge_option(&self, claim: &LineValue, part: Option<Part>) -> Judged {
        let options = part.map(|part| self.reinforcements(part)).unwrap_or_default();
        if matches!(claim, LineValue::Choice(id) if id == NO_OPTION || options.iter().any(|option| option.id == *id))
        {
            return Ok(());
        }
        let open = options.iter().skip(1).map(|option| format!("{} ({})", option.name, option.id));
        let open = series(open.chain([NO_OPTION.to_owned()]), "or");
        let place = part.map_or_else(|| self.name().to_owned(), Part::full_name);
        Err(SheetError::on(
            OPTION_KEY,
            format!("That reinforcement is not open to {}. Choose {open}.", quoted(&place)),
        ))
    }

    fn judge_count(
        &self,
        line: &Line,
        own: &SeatReport,
        part: Option<Part>,
        objectives: Option<u32>,
    ) -> Judged {
        let count = own.count(&line.id);
        if count == 0 {
            return Ok(());
        }
        let rules = &self.data.sheet;
        let (name, most) = (quoted(&line.name), rules.most(line, objectives));
        let reason = if !line.is_open_to(part) {
            let place = part.map(Part::full_name).unwrap_or_default();
            format!("{name} is not open to {}. Clear it, or correct the role.", quoted(&place))
        } else if !(0..=i64::from(most)).contains(&count) {
            format!("{name} is {count}. Make it from 0 to {most}.")
        } else if let Some(ceiling) = rules.ceiling_of(line).filter(|ceiling| own.count(&ceiling.id) < count)
        {
            let (label, limit) = (quoted(&ceiling.name), own.count(&ceiling.id));
            format!("{name} is {count}, but cannot be more than {label}, which is {limit}. Correct one.")
        } else if let Some(rival) = rules.rival_of(line).filter(|rival| own.count(&rival.id) > 0) {
            format!("{name} cannot be claimed along with {}. Clear one.", quoted(&rival.name))
        } else {
            return Ok(());
        };
        Err(SheetError::on(&line.id, reason))
    }
}

fn judge_kind(line: &Line, claim: &LineValue) -> Judged {
    let wanted = match (claim, line.is_tick()) {
        (LineValue::Tick(_), true) | (LineValue::Count(_), false) => return Ok(()),
        (_, true) => "true or false",
        (_, false) => "a whole number",
    };
    Err(SheetError::on(&line.id, format!("{} must be {wanted}. Correct it.", quoted(&line.name))))
}

fn judge_objectives(line: &Line, report: &Report, scenario: Option<&Scenario>, objectives: u32) -> Judged {
    let held = report.a.count(&line.id) + report.b.count(&line.id);
    let fix = match scenario.filter(|scenario| scenario.all_objectives_held) {
        _ if held > i64::from(objectives) => "Lower one player’s number.".to_owned(),
        Some(scenario) if held < i64::from(objectives) => {
            format!(
                "In {} each is held by one player or the other, so give the rest to whoever kept them.",
                scenario.name
            )
        }
        _ => return Ok(()),
    };
    let reason = format!("{} adds up to {held}, but the table has {objectives}. {fix}", quoted(&line.name));
    Err(SheetError::on(&line.id, reason))
}
