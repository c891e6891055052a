//! `sametick serve`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use sametick::protocol::Server;
use sametick_core::snapshot;

use super::kit::{EngineFlag, WorkFlag, input_name, read_bytes, write_file};

/// Answer JSON lines on standard input, one reply for each
///
/// The first line is a trace's header, of which `sim` and `setup` are needed. Each later line is a
/// step, {"in":OP} with optional `skip` and `observe`, and is answered with `draws` and `out`.
/// {"save":true} returns a snapshot in base64, and {"resume":BASE64} goes back to one. A bad line
/// is answered with `error` and changes nothing. {"ask":"GAME.QUESTION","question":{…}} may come at
/// any time, and is answered with `answer`; `sametick schema GAME QUESTION` describes both.
#[derive(Debug, clap::Args)]
#[command(after_help = r#"Example:
  sametick serve <<'END'
  {"sim":"openttd.packets","setup":{"rng":{"seed":1}}}
  {"in":{"op":"random","count":2}}
  END"#)]
pub(super) struct Args {
    /// Start from a snapshot, so that no header is needed
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Write the state as a snapshot when the input ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    engine: EngineFlag,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        ensure!(
            self.resume.iter().chain(&self.save).all(|path| path != "-"),
            "the standard streams carry the protocol, so a snapshot needs a file"
        );
        let options = self.work.options(self.engine);
        let mut server = Server::new(sametick::sims(), options).with_questions(sametick::games());
        if let Some(path) = &self.resume {
            let bytes = read_bytes(path, snapshot::MAX_BYTES as u64 >> 20)?;
            let session = snapshot::resume(sametick::sims(), &bytes, options);
            server.adopt(session.with_context(|| input_name(path))?);
        }
        // A client that leaves without reading its last reply still gets its snapshot.
        let served = server.serve(io::stdin().lock(), io::stdout().lock());
        if let Some(path) = &self.save {
            let failure = || format!("cannot write {}", path.display());
            let session = server.session().context("no sim was started").with_context(failure)?;
            write_file(path, &session.snapshot().with_context(failure)?)?;
        }
        Ok(served?)
    }
}
