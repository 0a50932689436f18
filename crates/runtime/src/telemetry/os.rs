//! Thread information from the OS. A function returns `None` where the platform lacks it.

use std::time::Duration;

/// Totals since the thread started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThreadUsage {
    pub cpu_time: Duration,
    /// Context switches in which the thread blocked, and in which it was preempted.
    pub switch_counts: Option<[u64; 2]>,
}

/// Whether [`get_thread_cpu_time`] can time a turn. Windows adds to it only once every 15.6 ms.
pub(crate) const IS_CPU_CLOCK_PRECISE: bool = !cfg!(windows);

/// Returns the CPU time that the calling thread has used.
#[cfg(unix)]
pub(crate) fn get_thread_cpu_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// Returns the CPU time that the calling thread has used.
#[cfg(windows)]
pub(crate) fn get_thread_cpu_time() -> Option<Duration> {
    let (_, _, kernel_time, user_time) =
        winsafe::HTHREAD::GetCurrentThread().GetThreadTimes().ok()?;
    Some(Duration::from_nanos(100 * (u64::from(kernel_time) + u64::from(user_time))))
}

/// The total time for which one thread has been runnable but not running.
#[derive(Default)]
pub(crate) struct CoreWaitCounter {
    /// Opened by the first read, on the measured thread.
    #[cfg(target_os = "linux")]
    file: std::cell::OnceCell<Option<std::fs::File>>,
}

impl CoreWaitCounter {
    /// Call it only on the measured thread.
    pub(crate) fn read_total(&self) -> Option<Duration> {
        cfg_select! {
            target_os = "linux" => {
                let file = self.file.get_or_init(|| std::fs::File::open("/proc/thread-self/schedstat").ok());
                let mut buffer = [0; 64];
                let length = std::os::unix::fs::FileExt::read_at(file.as_ref()?, &mut buffer, 0).ok()?;
                parse_schedstat_field(str::from_utf8(&buffer[..length]).ok()?, 1)
            }
            _ => None,
        }
    }
}

/// The fields are nanoseconds on a core, nanoseconds waiting for one, and a count.
fn parse_schedstat_field(schedstat: &str, index: usize) -> Option<Duration> {
    schedstat.split(' ').nth(index)?.parse().ok().map(Duration::from_nanos)
}

#[cfg(target_os = "linux")]
mod platform {
    use rustix::thread::{CpuSet, gettid, sched_getaffinity, sched_getcpu};

    /// Returns the index of the core that the calling thread is running on.
    pub(crate) fn get_current_core() -> Option<usize> {
        Some(sched_getcpu())
    }

    /// Returns the kernel's ID for the calling thread, as it appears in `/proc`.
    pub(crate) fn get_thread_id() -> Option<i32> {
        Some(gettid().as_raw_nonzero().get())
    }

    /// Returns the indices of the cores in the calling thread's affinity mask.
    pub fn get_allowed_cores() -> Option<Vec<usize>> {
        let allowed = sched_getaffinity(None).ok()?;
        Some((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect())
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    pub(crate) fn get_current_core() -> Option<usize> {
        None
    }

    pub(crate) fn get_thread_id() -> Option<i32> {
        None
    }

    /// Returns `None`: the affinity mask is read only on Linux.
    pub fn get_allowed_cores() -> Option<Vec<usize>> {
        None
    }
}

pub use platform::get_allowed_cores;
pub(crate) use platform::{get_current_core, get_thread_id};

/// Returns the number of cores that the calling thread may run on, or `None` if it is unknown.
pub fn get_core_count() -> Option<usize> {
    let get_parallelism = || std::thread::available_parallelism().ok().map(usize::from);
    get_allowed_cores().map(|cores| cores.len()).or_else(get_parallelism)
}

/// Reads the totals of `thread_id` from `/proc`. Returns `None` if the thread has exited.
pub(crate) fn read_thread_usage(thread_id: i32) -> Option<ThreadUsage> {
    let read_file = |file_name| {
        std::fs::read_to_string(format!("/proc/self/task/{thread_id}/{file_name}")).ok()
    };
    let status = read_file("status")?;
    let parse_field =
        |name| status.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok());
    Some(ThreadUsage {
        cpu_time: parse_schedstat_field(&read_file("schedstat")?, 0)?,
        switch_counts: Some([
            parse_field("voluntary_ctxt_switches:")?,
            parse_field("nonvoluntary_ctxt_switches:")?,
        ]),
    })
}
