//! Adding a sheet up.

use super::{Line, LineValue, OPTION_KEY, Report, SeatReport, Sheet};
use crate::rulesets::Pack;
use crate::rulesets::scenario::{NO_OPTION, Part};
use crate::scoring::{Given, Seat, Winner};

/// A report, added up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scored {
    /// The raw scores of A and B.
    totals: [i32; 2],
    /// The lines claimed, in the sheet's order. Empty for bare scores.
    a: Vec<TallyLine>,
    b: Vec<TallyLine>,
    /// The report with its defaults made uniform, so that two which say the same are equal.
    pub report: Report,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TallyLine {
    pub label: String,
    pub count: u32,
    /// For the whole line.
    pub points: i32,
    /// Why it scored nothing, where that needs saying.
    pub note: Option<&'static str>,
}

impl Scored {
    pub fn total(&self, seat: Seat) -> i32 {
        seat.pick(self.totals[0], self.totals[1])
    }

    /// What `report` says, with these totals for its raw scores.
    pub fn given(&self, report: &Report) -> Given {
        let mut given: Given = report.given();
        [given.a.vp, given.b.vp] = self.totals.map(Some);
        given
    }

    pub fn lines(&self, seat: Seat) -> &[TallyLine] {
        seat.pick(&self.a, &self.b)
    }
}

/// One seat's claims, less those that cannot be read or are not open to it.
struct FilledLines<'a> {
    lines: Vec<(&'a Line, u32)>,
    option: Option<(String, TallyLine)>,
}

impl FilledLines<'_> {
    fn tally(&self, leads: bool) -> Vec<TallyLine> {
        let lines = self.lines.iter().map(|(line, count)| {
            let withheld = line.leader_only && !leads;
            TallyLine {
                label: line.name.clone(),
                count: *count,
                points: if withheld { 0 } else { line.points.saturating_mul(count.cast_signed()) },
                note: withheld.then_some("Scores only for a player who is ahead without it."),
            }
        });
        lines.chain(self.option.iter().map(|(_, line)| line.clone())).collect()
    }

    fn sheet(&self) -> Sheet {
        let lines = self.lines.iter().map(|(line, count)| {
            (
                line.id.clone(),
                if line.is_tick() { LineValue::Tick(true) } else { LineValue::Count((*count).into()) },
            )
        });
        lines
            .chain(self.option.iter().map(|(id, _)| (OPTION_KEY.to_owned(), LineValue::Choice(id.clone()))))
            .collect()
    }
}

fn total(lines: &[TallyLine]) -> i32 {
    lines.iter().fold(0, |sum, line| sum.saturating_add(line.points))
}

impl Pack {
    /// Adds up a report that may be half filled in, for totals as players type. It holds each count
    /// within its limits and passes over what it cannot read. Only [`Pack::score`] gives a result
    /// fit to keep.
    pub fn tally(&self, report: &Report) -> Scored {
        let claims = Seat::BOTH.map(|seat| self.claims(report, report.seat(seat)));
        let [before_a, before_b] = claims.each_ref().map(|claims| total(&claims.tally(false)));
        let (a, b) = (claims[0].tally(before_a > before_b), claims[1].tally(before_b > before_a));
        let totals: [i32; 2] = [report.a.vp.unwrap_or(total(&a)), report.b.vp.unwrap_or(total(&b))];

        let itemised = report.is_itemised();
        let uniform = |own: &SeatReport, claims: &FilledLines| SeatReport {
            vp: own.vp,
            secondary: own.secondary.filter(|secondary| *secondary != 0),
            counters: Default::default(),
            role: own.role.clone(),
            sheet: itemised.then(|| claims.sheet()),
        };
        let report = Report {
            scenario: report.scenario.clone(),
            objectives: self.objectives_or_usual(report.objectives).filter(|_| itemised),
            a: uniform(&report.a, &claims[0]),
            b: uniform(&report.b, &claims[1]),
            winner: report.winner.filter(|winner| *winner != Winner::by_score(totals[0], totals[1])),
            conceded: None,
        };
        Scored { totals, a, b, report }
    }

    fn claims(&self, report: &Report, own: &SeatReport) -> FilledLines<'_> {
        let scenario = report.scenario.as_deref().and_then(|id| self.scenario(id));
        let part = scenario
            .map(|scenario| Part { scenario, role: own.role.as_deref().and_then(|id| scenario.role(id)) });
        let (rules, objectives) = (&self.data.sheet, self.objectives_or_usual(report.objectives));
        let lines = rules.lines.iter().filter(|line| line.is_open_to(part)).filter_map(|line| {
            let count = u32::try_from(own.count(&line.id).min(rules.most(line, objectives).into())).ok()?;
            (count > 0).then_some((line, count))
        });
        let options = part.map(|part| self.reinforcements(part)).unwrap_or_default();
        let taken = options.into_iter().find(|option| {
            option.id != NO_OPTION
                && matches!(own.claim(OPTION_KEY), Some(LineValue::Choice(id)) if *id == option.id)
        });
        let option = taken.map(|option| {
            (option.id, TallyLine { label: option.name, count: 1, points: option.points, note: None })
        });
        FilledLines { lines: lines.collect(), option }
    }
}
