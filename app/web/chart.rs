//! Running totals by round, as the coordinates of an SVG chart.

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::standings::Standings;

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
    /// Each with its distance across.
    pub rounds: Vec<(u32, String)>,
}

pub struct ChartLine {
    pub name: String,
    pub total: i64,
    /// For a `<polyline>`.
    pub points: String,
}

impl Chart {
    /// The leaders, and the player who is looking.
    pub fn new(standings: &Standings<'_>, viewer: Option<EntryId>) -> Self {
        let mut series: Vec<(&str, Vec<i64>)> = Vec::new();
        for (index, (player, row)) in standings.rows().enumerate() {
            if index < LEADERS || Some(player.id) == viewer {
                series.push((player.name(), row.running()));
            }
        }
        let (mut least, mut most) = (0, 1);
        for &total in series.iter().flat_map(|(_, totals)| totals) {
            least = total.min(least);
            most = total.max(most);
        }
        let step = round_step((most - least + 4) / 5);
        let (floor, ceiling) = (least.div_euclid(step), (most + step - 1).div_euclid(step));

        let x = |round: u32| LEFT + (RIGHT - LEFT) * f64::from(round) / f64::from(standings.after.max(1));
        let y = |total: i64| {
            BOTTOM - (BOTTOM - TOP) * (total - floor * step) as f64 / ((ceiling - floor) * step) as f64
        };
        let mut lines = Vec::new();
        for (name, totals) in series {
            let mut points = format!("{:.1},{:.1}", x(0), y(0));
            for (round, &total) in (1..).zip(&totals) {
                points += &format!(" {:.1},{:.1}", x(round), y(total));
            }
            let total = totals.last().copied().unwrap_or(0);
            lines.push(ChartLine { name: name.to_owned(), total, points });
        }
        let labelled = (1..=standings.after).step_by(standings.after.div_ceil(10).max(1) as usize);
        Self {
            lines,
            totals: (floor..=ceiling).map(|mark| (mark * step, format!("{:.1}", y(mark * step)))).collect(),
            rounds: labelled.map(|round| (round, format!("{:.1}", x(round)))).collect(),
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
