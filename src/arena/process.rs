//! An engine's process: lines to it and from it, never blocking for longer than asked.

use std::io::{self, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::ending::{Cause, Failure, quoted};
use super::halt::Halt;
use crate::files::Lines;

/// A longer line is cut, so that an engine cannot fill the memory.
pub const LONGEST_LINE: usize = 1 << 16;
const MOST_WAITING_LINES: usize = 1024;
/// How often a wait looks for a request to halt.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const TIME_TO_EXIT: Duration = Duration::from_millis(300);
/// A process that has been killed may still have much memory to give back.
const TIME_TO_DIE: Duration = Duration::from_secs(10);

/// Dropping it ends the process, and any that it has started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Sender<String>,
    /// Each line, with the moment that it came.
    output: Receiver<(Instant, String)>,
    last_complaint: Arc<Mutex<Option<String>>>,
    last_heard: Instant,
    halt: Halt,
}

impl Process {
    /// Runs a program with its arguments, or this program if there is none.
    pub fn start(words: &[String], folder: Option<&Path>, halt: Halt) -> io::Result<Process> {
        let mut command = match words.first() {
            Some(program) => Command::new(locate(program, folder)?),
            None => Command::new(env::current_exe()?),
        };
        folder.iter().for_each(|folder| _ = command.current_dir(folder));
        command.args(words.iter().skip(1)).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = spawn_apart(command)?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else { unreachable!("all three are piped") };

        let (input, to_write) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(MOST_WAITING_LINES);
        let id = child.id();
        let last_complaint = Arc::default();
        let complaint = Arc::clone(&last_complaint);
        let process = Process { child, input, output, last_complaint, last_heard: Instant::now(), halt };
        // Writing blocks once an engine has stopped reading, so it too has a thread. All three end with their pipes.
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || lines(stdout).try_for_each(|line| heard.send((Instant::now(), line))))?;
        thread::Builder::new().spawn(move || {
            for line in lines(stderr) {
                log::debug!("{id} ! {line}");
                *complaint.lock().expect("no holder panics") = Some(line);
            }
        })?;
        Ok(process)
    }

    /// If the engine is gone, the next `read` says so.
    pub fn send(&self, line: impl AsRef<str>) {
        log::debug!("{} > {}", self.child.id(), line.as_ref());
        let _ = self.input.send(format!("{}\n", line.as_ref()));
    }

    /// The next line, if it comes by the deadline.
    pub fn read(&mut self, deadline: Instant) -> Result<String, Failure> {
        let mut exited = false;
        while !self.halt.is_requested() {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()).min(POLL_INTERVAL)) {
                Ok((when, line)) => {
                    log::debug!("{} < {line}", self.child.id());
                    self.last_heard = when;
                    return if when <= deadline { Ok(line) } else { Err(Failure::Silent) };
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A process that the engine has started may keep the pipe open.
                Err(RecvTimeoutError::Timeout) if exited => return Err(self.crash()),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => return Err(Failure::Silent),
                Err(RecvTimeoutError::Timeout) => exited = matches!(self.child.try_wait(), Ok(Some(_))),
            }
        }
        Err(Failure::Stopped)
    }

    /// When the line last read came. An engine is not charged for the time that the referee takes to wake.
    pub fn last_heard(&self) -> Instant {
        self.last_heard
    }

    fn crash(&mut self) -> Failure {
        let status = self.await_exit(TIME_TO_EXIT).unwrap_or("its output is closed".into());
        // Its last words may still be on their way, and Ctrl-C reaches every process of a Windows console.
        thread::sleep(POLL_INTERVAL);
        if self.halt.is_requested() {
            return Failure::Stopped;
        }
        let complaint = self.last_complaint.lock().expect("no holder panics").take();
        let words = complaint.map_or(String::new(), |line| format!(" after saying {}", quoted(&line)));
        Failure::Forfeit(Cause::Crash, format!("crashes ({status}){words}"))
    }

    /// The exit status, if the process ends in time.
    ///
    /// It must never call `wait`. On Windows that waits for a message from the job, which `try_wait` may have taken.
    fn await_exit(&mut self, time: Duration) -> Option<String> {
        let deadline = Instant::now() + time;
        while Instant::now() < deadline {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status.to_string());
            }
            thread::sleep(Duration::from_millis(2));
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("quit");
        self.await_exit(TIME_TO_EXIT);
        let _ = self.child.start_kill();
        self.await_exit(TIME_TO_DIE);
    }
}

/// A program that has a working directory is sought there first, and then as if it had none.
fn locate(program: &str, folder: Option<&Path>) -> io::Result<PathBuf> {
    match folder.map(|folder| folder.join(program)) {
        Some(inside) if inside.is_file() => path::absolute(inside),
        Some(_) if program.contains(path::is_separator) => path::absolute(program),
        _ => Ok(program.into()),
    }
}

/// Starts a process in a group of its own, which can be ended as one.
fn spawn_apart(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// The lines that are not blank, whatever their bytes.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    Lines::new(BufReader::new(pipe), LONGEST_LINE)
        .map_while(Result::ok)
        .map(|line| line.text)
        .filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use std::process::ExitStatus;
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    /// A job of Windows whose process has ended.
    #[derive(Debug)]
    struct EndedJob {
        kills: Arc<AtomicU32>,
    }

    impl ChildWrapper for EndedJob {
        fn inner(&self) -> &dyn ChildWrapper {
            self
        }

        fn inner_mut(&mut self) -> &mut dyn ChildWrapper {
            self
        }

        fn into_inner(self: Box<Self>) -> Box<dyn ChildWrapper> {
            self
        }

        fn id(&self) -> u32 {
            1
        }

        fn start_kill(&mut self) -> io::Result<()> {
            self.kills.fetch_add(1, Ordering::Relaxed);
            Ok(())
        }

        fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
            Ok(Some(ExitStatus::default()))
        }

        fn wait(&mut self) -> io::Result<ExitStatus> {
            panic!("this would block for ever")
        }
    }

    #[test]
    fn what_a_crashed_engine_has_started_is_killed_and_not_waited_for() {
        let kills = Arc::default();
        let mut process = Process {
            child: Box::new(EndedJob { kills: Arc::clone(&kills) }),
            input: mpsc::channel().0,
            output: mpsc::channel().1,
            last_complaint: Arc::default(),
            last_heard: Instant::now(),
            halt: Halt::default(),
        };
        assert!(matches!(process.read(Instant::now()), Err(Failure::Forfeit(Cause::Crash, _))));
        drop(process);
        assert_eq!(kills.load(Ordering::Relaxed), 1);
    }
}
