fn main() -> std::process::ExitCode {
    hitstop_server::dedicated::main()
}
