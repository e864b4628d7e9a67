//! Long work, on a thread of its own.
//!
//! Python runs its signal handlers only on the main thread, and only when asked. So the caller's thread does none of
//! the work: it waits without the interpreter's lock, and wakes now and then to ask, and to pass news on.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use parking_lot::Mutex;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use slavina::Stop;

/// The time between two looks for Ctrl-C.
pub const PATIENCE: Duration = Duration::from_millis(50);
/// Work that has not heeded its stop by then is left to end by itself.
const LONGEST_STOP: Duration = Duration::from_secs(2);
/// As the library's own threads have it: a walk recurses once a move.
const STACK_BYTES: usize = 16 << 20;

/// A thread that sends messages. Dropping this stops it.
pub struct Worker<M> {
    stop: Stop,
    messages: Mutex<Receiver<M>>,
    thread: Option<JoinHandle<()>>,
}

impl<M: Send> Worker<M> {
    pub fn start(messages: Receiver<M>, work: impl FnOnce(Stop) + Send + 'static) -> PyResult<Worker<M>> {
        let stop = Stop::default();
        let own_stop = stop.clone();
        let thread = Builder::new().name("slavina".into()).stack_size(STACK_BYTES).spawn(|| work(own_stop));
        let thread = thread.map_err(|cause| PyRuntimeError::new_err(format!("cannot start a thread: {cause}")))?;
        Ok(Worker { stop, messages: Mutex::new(messages), thread: Some(thread) })
    }

    /// Waits for the next message. There is none once the work has ended. If it has panicked, so does this.
    pub fn next(&mut self, py: Python) -> PyResult<Option<M>> {
        loop {
            py.check_signals()?;
            match self.receive(py, PATIENCE) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    let ended = self.thread.take().map_or(Ok(()), |thread| py.detach(|| thread.join()));
                    return ended.map_or_else(|panic| resume_unwind(panic), |()| Ok(None));
                }
            }
        }
    }

    fn receive(&self, py: Python, timeout: Duration) -> Result<M, RecvTimeoutError> {
        py.detach(|| self.messages.lock().recv_timeout(timeout))
    }
}

impl<M> Drop for Worker<M> {
    fn drop(&mut self) {
        self.stop.request();
    }
}

enum Message<N, T> {
    News(N),
    Done(PyResult<T>),
}

/// Does `work`, which must end soon after its stop is requested.
pub fn run<T: Send + 'static>(py: Python, work: impl FnOnce(Stop) -> PyResult<T> + Send + 'static) -> PyResult<T> {
    run_with_news(py, |stop, _| work(stop), |(): ()| Ok(()))
}

/// The same for work that sends news, which `on_news` gets on the caller's thread. If that fails, the work is stopped.
pub fn run_with_news<N: Send + 'static, T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Stop, &(dyn Fn(N) + Sync)) -> PyResult<T> + Send + 'static,
    mut on_news: impl FnMut(N) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let mut worker = Worker::start(receiver, move |stop| {
        let result = work(stop, &|news| _ = sender.send(Message::News(news)));
        let _ = sender.send(Message::Done(result));
    })?;
    let interruption = loop {
        let heard = match worker.next(py).transpose().expect("the last message is the result") {
            Ok(Message::Done(result)) => return result,
            Ok(Message::News(news)) => on_news(news),
            Err(error) => Err(error),
        };
        if let Err(error) = heard {
            break error;
        }
    };
    worker.stop.request();
    while let Ok(Message::News(_)) = worker.receive(py, LONGEST_STOP) {}
    Err(interruption)
}
