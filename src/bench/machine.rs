//! Where, and with what build, a measurement was taken.

use std::process::Command;
use std::{env, fs, thread};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Machine {
    pub processor: Option<String>,
    /// The threads that this process may run at once.
    pub threads: usize,
    pub platform: String,
    pub compiler: String,
    pub ninefold: String,
    pub debug_build: bool,
}

impl Machine {
    pub fn this() -> Machine {
        Machine {
            processor: processor().map(|name| name.trim().to_owned()),
            threads: thread::available_parallelism().map_or(1, usize::from),
            platform: format!("{}-{}", env::consts::ARCH, env::consts::OS),
            compiler: format!("rustc {}", rustc_version_runtime::version()),
            ninefold: env!("CARGO_PKG_VERSION").to_owned(),
            debug_build: cfg!(debug_assertions),
        }
    }
}

fn processor() -> Option<String> {
    match env::consts::OS {
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let output = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            String::from_utf8(output.ok().filter(|output| output.status.success())?.stdout).ok()
        }
        _ => {
            let info = fs::read_to_string("/proc/cpuinfo").ok()?;
            // Arm kernels give a part number in place of a name.
            let mut fields = info.lines().filter_map(|line| line.split_once(':'));
            let name = fields.find(|(key, _)| matches!(key.trim(), "model name" | "CPU part"))?.1;
            Some(name.to_owned())
        }
    }
}
