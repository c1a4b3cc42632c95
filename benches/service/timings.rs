//! Timing something several times, and summing that up.

use std::fmt;
use std::time::{Duration, Instant};

/// Shortest first.
pub struct Timings(Vec<Duration>);

pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

impl Timings {
    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100).max(1) - 1].as_secs_f64() * 1000.0
    }
}

impl FromIterator<Duration> for Timings {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        let mut times: Vec<Duration> = times.into_iter().collect();
        times.sort_unstable();
        Self(times)
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([least, median, p99, most], count) =
            ([0, 50, 99, 100].map(|at| self.percentile(at)), self.0.len());
        if count < 100 {
            write!(f, "median {median:.1} ms (from {least:.1} to {most:.1}, {count} runs)")
        } else {
            write!(f, "p50 {median:.1} ms, p99 {p99:.1} ms, longest {most:.1} ms ({count} requests)")
        }
    }
}
