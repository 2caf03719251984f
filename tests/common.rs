//! Running the real binary, each test in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
#[cfg(target_os = "linux")]
use std::time::{Duration, Instant};

pub const PUZZLES: [&str; 3] = [
    "...4.25.....98.41....1....34..7..8......289..63........716.......2..3....6..4...9",
    "..8.........7.2.....19...5.....8.5.......6.2432.17...8.1.....6.....4.3...73....1.",
    "...61.8246.1....7.......3....5....4.1......3.2..9..5..7.6........4.93....8.75....",
];

pub const SOLUTIONS: [&str; 3] = [
    "196432578253987416784165293429716835517328964638594127871659342942873651365241789",
    "298453176536712849741968253467289531189536724325174698814327965952641387673895412",
    "953617824621438975478529316865372149149865732237941568796184253514293687382756491",
];

/// The path of a file under `tests/inputs`.
pub fn input(name: &str) -> String {
    format!("{}/tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn lines(items: &[&str]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

/// What a finished process left.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn gives(&self, code: i32, out: &str) -> &Run {
        assert_eq!((self.code, self.out.as_str()), (Some(code), out), "stderr: {}", self.err);
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Run {
        assert_eq!(self.code, Some(code), "stderr: {}", self.err);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Run {
        assert!(self.err.contains(text), "no {text:?} in {:?}", self.err);
        self
    }
}

/// A scratch folder to run in. Arguments are given as one string, which is split as a shell would.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        self.write(name, content);
        self
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// What is in the folder, in order.
    pub fn names(&self) -> Vec<std::ffi::OsString> {
        let entries = std::fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        #[cfg(unix)]
        stop_ignoring_signals();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a script, with the command on its path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0).env("PATH", path);
        shell.output().unwrap().into()
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
        let (mut child, bytes) = (self.spawn(arguments), stdin.as_ref());
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // The command may rightly refuse its input before it has read it all.
            scope.spawn(move || stdin.write_all(bytes));
            child.wait_with_output().unwrap().into()
        })
    }
}

/// Runs the command on `stdin`.
pub fn pipe(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    Folder::new().pipe(arguments, stdin)
}

/// Runs the command on a file called `in` that holds `content`.
pub fn on_file(arguments: &str, content: impl AsRef<[u8]>) -> Run {
    Folder::new().with("in", content).run(&format!("{arguments} in"))
}

#[cfg(target_os = "linux")]
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Under nohup or in a shell's background, the command would inherit some signals as ignored. One that
/// this process handles is passed on with its default action.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static HANDLED: std::sync::Once = std::sync::Once::new();
    HANDLED.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

#[cfg(target_os = "linux")]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(target_os = "linux")]
pub fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}
