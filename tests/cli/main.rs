//! The command, end to end.

mod certificates;
mod check;
mod explain;
mod front_ends;
mod goals;
mod memory;
mod moves;
mod play;
#[cfg(unix)]
mod setters;
mod solve;
#[cfg(unix)]
mod stress;
mod tools;

const SNAKEPATH: &str = env!("CARGO_BIN_EXE_snakepath");
const SAMPLE: &str = "examples/boards/sample.txt";

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    errors: String,
}

fn run(arguments: &[&str], input: &str) -> Ran {
    let mut command = assert_cmd::Command::new(SNAKEPATH);
    let output = command.args(arguments).env_remove("CLICOLOR_FORCE").write_stdin(input).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, errors }
}

#[track_caller]
fn assert_prints(arguments: &[&str], input: &str, status: i32, out: &str) -> Ran {
    let ran = run(arguments, input);
    assert_eq!((ran.status, ran.out.as_str()), (status, out), "{}", ran.errors);
    ran
}
