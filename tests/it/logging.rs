//! The log and the panic hook belong to a whole process, so the test starts one.

use phiscope::{logging, threads};

use crate::common::*;

const CHILD_VARIABLE: &str = "PHISCOPE_TEST_IS_CHILD";

fn panic_in_two_ways() {
    logging::start();
    logging::on_panic(|message| eprintln!("told: {message}"));
    log::warn!(target: "wgpu_core", "a driver's remark \u{1b}[31m");
    assert!(threads::contain_panic(|| panic!("a damaged file")).is_none());
    assert!(
        threads::spawn("worker", || panic!("a real bug"))
            .join()
            .is_err()
    );
}

#[test]
fn a_panic_on_any_thread_is_told_with_a_log_file_unless_it_was_contained() {
    if std::env::var_os(CHILD_VARIABLE).is_some() {
        panic_in_two_ways();
        return;
    }
    let home = folder_of(&[("phiscope/logs/other.txt", b"not ours")]);
    let logs = home.path().join("phiscope/logs");
    for age in 0..15 {
        std::fs::write(logs.join(format!("phiscope-10000000{age:02}-1.log")), "").unwrap();
    }
    let own_name = std::thread::current().name().unwrap().to_owned();
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &own_name, "--nocapture"])
        .env(CHILD_VARIABLE, "1")
        .env("XDG_DATA_HOME", home.path())
        .env_remove("PHISCOPE_LOG")
        .output();
    let told = Ran::from(child.unwrap()).assert_success().err;

    let names = names_in(&logs);
    assert_eq!(
        names.len(),
        11,
        "ten logs and the file that is not ours: {names:?}"
    );
    let newest = logs.join(&names[10]);
    assert_eq!(told.matches("told: ").count(), 1, "{told}");
    assert!(
        told.contains("a real bug") && told.contains(newest.to_str().unwrap()),
        "{told}"
    );
    let log = std::fs::read_to_string(newest).unwrap();
    for words in [
        "wgpu_core: a driver's remark \\u{1b}",
        "a damaged file",
        "PANIC [worker] a real bug",
    ] {
        assert!(log.contains(words), "{words} is not in {log}");
    }
}
