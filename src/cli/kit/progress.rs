//! Progress on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, hidden unless that is a terminal, and cleared when it is dropped.
pub(crate) fn progress_bar(label: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {msg} {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style).with_prefix(label);
    if !bar.is_hidden() {
        // One long step would otherwise look like a hang.
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar.with_finish(ProgressFinish::AndClear)
}
