//! `sametick completions`.

use anyhow::Result;
use clap_complete::Shell;

use super::kit::{Output, Report, Text};

/// Print a script that completes sametick's commands in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick completions bash > ~/.local/share/bash-completion/completions/sametick
  sametick completions fish > ~/.config/fish/completions/sametick.fish")]
pub(super) struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(serde::Serialize)]
struct Completions {
    shell: String,
    script: String,
}

impl Report for Completions {
    fn text(&self, text: &mut Text) {
        text.push(self.script.replace('\t', "    "));
    }
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::command(|_| true), "sametick", &mut script);
        output.print(&Completions { shell: self.shell.to_string(), script: script.try_into()? })
    }
}
