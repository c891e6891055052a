//! The `sametick` command.

fn main() -> std::process::ExitCode {
    sametick::cli::main(std::env::args_os().collect()).into()
}
