//! Process groups and what a process used, which only Unix offers.

#![allow(unsafe_code)]

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use std::mem::MaybeUninit;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::time::Duration;

    /// Makes the process the leader of a new group.
    pub fn start_apart(command: &mut Command) {
        command.process_group(0);
    }

    /// Makes the standard library start the child with `fork`, which any `pre_exec` hook does. By
    /// default the child shares our memory until it starts its program, and Linux counts all of
    /// that in the child's peak.
    pub fn start_by_fork(command: &mut Command) {
        // SAFETY: The hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
    }

    /// Kills whatever is left of the group that `leader` was started in.
    pub fn kill_group(leader: &mut Child) {
        // SAFETY: The call takes no pointer. It fails harmlessly if the group is empty.
        unsafe { libc::killpg(leader.id() as libc::pid_t, libc::SIGKILL) };
        // The leader may have moved to another group.
        let _ = leader.kill();
    }

    /// The processor time of the descendants that have been waited for, and the peak resident bytes
    /// of the largest.
    pub fn usage_of_children() -> Option<(Duration, u64)> {
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        let mut usage = MaybeUninit::uninit();
        // SAFETY: The pointer is to a whole `rusage`, which a call that succeeds has filled.
        let usage = unsafe {
            (libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr()) == 0)
                .then(|| usage.assume_init())?
        };
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        Some((time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit))
    }
}

#[cfg(not(unix))]
mod imp {
    use std::process::{Child, Command};
    use std::time::Duration;

    pub fn start_apart(_: &mut Command) {}

    pub fn start_by_fork(_: &mut Command) {}

    pub fn kill_group(leader: &mut Child) {
        let _ = leader.kill();
    }

    pub fn usage_of_children() -> Option<(Duration, u64)> {
        None
    }
}
