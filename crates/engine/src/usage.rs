//! The time and the memory that a program used, beside its limits.

use std::time::Duration;

use gridcheck_model::text::output::grouped;

/// The most that a program used in any run of a job.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The CPU time of the slowest run.
    pub time: Duration,
    /// The peak of memory in that run, in bytes, or 0 if it was too little or too brief to measure.
    pub memory: u64,
    /// The length of its input.
    pub bytes: usize,
    /// The same as `memory`, of all runs.
    pub peak_memory: u64,
    pub time_limit: Duration,
    pub memory_limit: u64,
}

impl Usage {
    /// One line.
    pub fn describe(&self) -> String {
        let limit = self.memory_limit >> 20;
        let memory = match self.peak_memory.div_ceil(1 << 20) {
            0 => "slight".to_owned(),
            peak => format!("{peak} MiB"),
        };
        format!(
            "Slowest run {:.2} s (limit {}), on {} bytes; memory {memory} (limit {limit}).",
            self.time.as_secs_f64(),
            self.time_limit.as_secs_f64(),
            grouped(self.bytes as u64)
        )
    }
}
