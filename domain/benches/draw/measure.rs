//! CPU time and peak heap.

use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;
use peak_alloc::PeakAlloc;

use crate::Outcome;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

pub struct Measured<T> {
    pub result: T,
    pub milliseconds: f64,
    pub megabytes: f64,
}

/// The median of up to 15 runs, or of as many as start within two seconds.
pub fn measure<T: Send>(work: impl Fn() -> T + Sync) -> Outcome<Measured<T>> {
    let start: ProcessTime = ProcessTime::now();
    let mut runs: Vec<Measured<T>> = vec![measure_once(&work)?];
    while runs.len() < 15 && start.elapsed() < Duration::from_secs(2) {
        runs.push(measure_once(&work)?);
    }
    runs.sort_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds));
    Ok(runs.swap_remove(runs.len() / 2))
}

/// Runs `work` on a new thread, so that it finds no solver's buffers left by an earlier run.
pub fn measure_once<T: Send>(work: impl FnOnce() -> T + Send) -> Outcome<Measured<T>> {
    let timed = || -> Measured<T> {
        HEAP.reset_peak_usage();
        let (heap_before, start): (usize, ProcessTime) = (HEAP.current_usage(), ProcessTime::now());
        let result: T = work();
        let milliseconds: f64 = start.elapsed().as_secs_f64() * 1e3;
        Measured {
            result,
            milliseconds,
            megabytes: HEAP.peak_usage().saturating_sub(heap_before) as f64 / 1e6,
        }
    };
    thread::scope(|scope| scope.spawn(timed).join()).map_err(|_| "the measured work panicked".into())
}
