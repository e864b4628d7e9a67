//! The `slavina` program.

fn main() -> std::process::ExitCode {
    slavina::cli::main()
}
