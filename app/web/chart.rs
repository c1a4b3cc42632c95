//! Running totals by round or by event, as the coordinates of an SVG chart.

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::standings::Standings;

use crate::actions::seasons::SeasonTable;

/// More lines than this cannot be told apart.
const LEADERS: usize = 8;
const LEFT: f64 = 44.0;
const RIGHT: f64 = 408.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 272.0;

pub struct Chart {
    pub lines: Vec<ChartLine>,
    /// Each with its height.
    pub totals: Vec<(i64, String)>,
    /// Such as "R3", each with its distance across.
    pub steps: Vec<(String, String)>,
}

pub struct ChartLine {
    pub name: String,
    pub total: String,
    /// For a `<polyline>`.
    pub points: String,
}

/// A name, the total as it is shown, and the total after each step.
type Series<'a> = (&'a str, String, Vec<f64>);

impl Chart {
    /// The leaders, and the player who is looking.
    pub fn of_rounds(standings: &Standings<'_>, viewer: Option<EntryId>) -> Self {
        let mut series: Vec<Series<'_>> = Vec::new();
        for (index, (player, row)) in standings.rows().enumerate() {
            if index < LEADERS || Some(player.id) == viewer {
                let running: Vec<i64> = row.running();
                let total: String = running.last().unwrap_or(&0).to_string();
                series.push((player.name(), total, running.into_iter().map(|total| total as f64).collect()));
            }
        }
        Self::new(series, standings.after, 'R')
    }

    pub fn of_season(table: &SeasonTable) -> Self {
        let series = table.rows.iter().take(LEADERS).map(|row| {
            (table.name(row), row.points.to_string(), row.running(&table.season.settings, table.events.len()))
        });
        Self::new(series.collect(), table.events.len() as u32, 'E')
    }

    fn new(series: Vec<Series<'_>>, steps: u32, letter: char) -> Self {
        let (mut least, mut most): (i64, i64) = (0, 1);
        for total in series.iter().flat_map(|(.., totals)| totals) {
            least = least.min(total.floor() as i64);
            most = most.max(total.ceil() as i64);
        }
        let step: i64 = round_step((most - least + 4) / 5);
        let (floor, ceiling) = (least.div_euclid(step), (most + step - 1).div_euclid(step));

        let x = |number: u32| LEFT + (RIGHT - LEFT) * f64::from(number) / f64::from(steps.max(1));
        let y = |total: f64| {
            BOTTOM - (BOTTOM - TOP) * (total - (floor * step) as f64) / ((ceiling - floor) * step) as f64
        };
        let mut lines: Vec<ChartLine> = Vec::new();
        for (name, total, totals) in series {
            let mut points: String = format!("{:.1},{:.1}", x(0), y(0.0));
            for (number, total) in (1..).zip(totals) {
                points += &format!(" {:.1},{:.1}", x(number), y(total));
            }
            lines.push(ChartLine { name: name.to_owned(), total, points });
        }
        let labelled = (1..=steps).step_by(steps.div_ceil(10).max(1) as usize);
        Self {
            lines,
            totals: (floor..=ceiling)
                .map(|mark| (mark * step, format!("{:.1}", y((mark * step) as f64))))
                .collect(),
            steps: labelled
                .map(|number| (format!("{letter}{number}"), format!("{:.1}", x(number))))
                .collect(),
        }
    }
}

/// The first of 1, 2, 5, 10, 20… that is at least `least`.
fn round_step(least: i64) -> i64 {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|figure| figure * 10_i64.pow(power)))
        .find(|step| *step >= least)
        .unwrap_or(least)
}
