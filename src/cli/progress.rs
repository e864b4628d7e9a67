//! Progress bars. They are drawn on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts `things`, and vanishes when dropped. Their `total` is asked for only if the bar is shown.
pub fn bar(things: &'static str, total: impl FnOnce() -> Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total() {
        Some(total) => (ProgressBar::new(total), "{bar:30} {pos}/{len} {prefix}, {elapsed} so far, about {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {pos} {prefix}, {elapsed} so far"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    let bar = bar.with_style(style).with_prefix(things).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// The time so far and a message of some lines, which vanish when dropped.
pub fn status() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise}, {msg}").expect("the template is valid");
    ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear)
}
