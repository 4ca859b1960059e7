use crate::Folder;

#[test]
fn every_shell_gets_the_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        let outcome = Folder::new().run(&format!("completions {shell}"));
        assert_eq!(outcome.code, 0, "{shell}: {}", outcome.err);
        assert!(outcome.out.contains("matrix") && outcome.out.contains("turn-cost"), "{shell}");
    }
    Folder::new().assert_refuses("completions cmd", "bash, elvish, fish, powershell, zsh");
}

#[cfg(unix)]
#[test]
fn bash_completes_the_words_of_an_option() {
    let script = Folder::new().run("completions bash").out
        + "COMP_WORDS=(pathstar find --algorithm b); COMP_CWORD=3
           _pathstar pathstar b --algorithm; echo ${COMPREPLY[*]}";
    let folder = Folder::new().with("complete.bash", &script);
    let mut bash = std::process::Command::new("bash");
    let output = bash.arg("complete.bash").current_dir(&folder.0).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "bfs bidirectional\n");
}
