fn main() -> std::process::ExitCode {
    phiscope::cli::run()
}
