use std::process::ExitCode;

fn main() -> ExitCode {
    hitstop::main()
}
