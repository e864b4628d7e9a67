//! The `slavina` program. It is a client of the public library like any other.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
