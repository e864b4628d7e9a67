//! Progress bars. They are drawn on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts `things`, and vanishes when dropped. Their `total` is asked for only if the bar is shown.
pub fn bar(things: &'static str, total: impl FnOnce() -> Option<u64>) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let bar = ProgressBar::no_length().with_style(style("{spinner} {pos} {prefix}, {elapsed} so far"));
    let bar = bar.with_prefix(things).with_finish(ProgressFinish::AndClear);
    total().into_iter().for_each(|total| set_total(&bar, total));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// Gives a bar its total, if it had none.
pub fn set_total(bar: &ProgressBar, total: u64) {
    if bar.length().is_none() {
        bar.set_length(total);
        bar.set_style(style("{bar:30} {pos}/{len} {prefix}, {elapsed} so far, about {eta} left"));
    }
}

/// Moves a bar. What an earlier run has done says nothing of the speed, so the first move is not timed.
pub fn set(bar: &ProgressBar, done: u64) {
    let is_first = bar.position() == 0;
    bar.set_position(done);
    if is_first {
        bar.tick();
        bar.reset_eta();
    }
}

/// The time so far and a message of some lines, which vanish when dropped.
pub fn status() -> ProgressBar {
    let style = style("{spinner} {elapsed_precise}, {msg}");
    ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear)
}

fn style(template: &'static str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid")
}
