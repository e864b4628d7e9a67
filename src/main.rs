//! The `slavina` program.

fn main() -> std::process::ExitCode {
    let r = slavina::cli::main();
    slavina::tune::dump();
    r
}
