//! Problems of testcase-ac, by folder and by number.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, edited, lacks};

const FOLDER: &str = "clone/testcase/boj/1000";
const METADATA: &str =
    "title: Span\ntimeLimitMs: 1000\nmemoryLimitMb: 128\nisSpecialJudge: false\n";
/// The statement promises a sorted list, which the validator does not check.
const VALIDATOR: &str = r#"#include "testlib.h"
int main() {
    int n, value;
    if (scanf("%d", &n) != 1 || n < 1 || n > 9) return REFUSED;
    while (n--) if (scanf("%d", &value) != 1 || value < 0 || value > 99) return REFUSED;
    return scanf("%d", &value) == EOF ? 0 : REFUSED;
}
"#;
const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(4, 9)
print(n)
print(*sorted(random.randint(10, 99) for _ in range(n)))
";
const SPAN: &str = "input()\na = list(map(int, input().split()))\nprint(max(a) - min(a))\n";

fn library() -> Sandbox {
    let header = "#include <stdio.h>\n#define REFUSED 3\n";
    let sandbox = Sandbox::with("clone/third_party/testlib/testlib.h", header);
    for (name, text) in [
        ("metadata.yaml", METADATA),
        ("validator.cpp", VALIDATOR),
        ("generator_random.py", GENERATOR),
        ("correct_span.py", SPAN),
        ("sample_1.in", "3\n1 2 4\n"),
        ("sample_1.out", "3\n"),
    ] {
        add(&sandbox, name, text);
    }
    sandbox.write("right.py", SPAN);
    sandbox
}

fn add(sandbox: &Sandbox, name: &str, text: &str) {
    sandbox.write(&format!("{FOLDER}/{name}"), text);
}

fn check(sandbox: &Sandbox, source: &str) -> Value {
    sandbox.write("mine.py", source);
    sandbox.check("1000", "mine.py", "--library clone --cases 60")
}

/// A program that is right unless this holds of the list `a`.
fn wrong_if(condition: &str) -> String {
    edited(SPAN, "min(a))", &format!("min(a) + ({condition}))"))
}

#[test]
fn a_problem_is_found_by_its_folder_or_by_its_number_from_any_folder_of_the_clone() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    for (problem, flags) in
        [(FOLDER, ""), ("1000", "--library clone"), ("BOJ-1000", "--library clone/third_party")]
    {
        let json = sandbox.check(problem, "right.py", &format!("{flags} --cases 24"));
        assert_eq!([&json["problem"], &json["verdict"]], ["boj-1000", "pass"], "{json}");
    }
    sandbox.run("check 1002 right.py --library clone").refuses("has no problem 1002");
    sandbox.run("check 1000 right.py --library ..").refuses("no clone of testcase-ac");
    sandbox.write("clone/testcase/boj/2048/metadata.yaml", METADATA);
    sandbox.run("check 2048 right.py --library clone").refuses("boj-23796 or boj-2048");
    let own = sandbox.check(FOLDER, &format!("{FOLDER}/correct_span.py"), "--cases 24");
    assert_eq!(own["doubts"], json!(["few-answers"]));
}

#[test]
fn a_failure_rests_on_the_generators_own_input_and_the_shrunk_one_is_a_hint() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    let json = check(&sandbox, &wrong_if("max(a) > 50"));
    assert_eq!(json["verdict"], "wrong-answer", "{json}");
    let input = json["input"].as_str().unwrap();
    let numbers = Vec::from_iter(input.split_whitespace().map(|it| it.parse::<u32>().unwrap()));
    assert!(numbers[0] == 4 && numbers[1] >= 10 && numbers[1..].is_sorted(), "{input}");
    assert_eq!(json["smaller"], "1\n51\n");
    // The saved case is still known to be legal.
    let again = sandbox.run("check 1000 mine.py --library clone --cases 0 --json").json();
    assert_eq!([&again["verdict"], &again["input"]], ["wrong-answer", input]);
}

#[test]
fn a_large_fixed_case_gives_way_to_a_smaller_input_that_fails_in_another_way() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    add(&sandbox, "singlegen.py", "print(9)\nprint(*[99] * 9)");
    let json = check(&sandbox, &format!("{}assert a != [99] * 9\n", wrong_if("len(a) == 4")));
    assert_eq!(json["verdict"], "wrong-answer", "{json}");
    assert!(json["input"].as_str().unwrap().starts_with("4\n"), "{json}");
}

#[test]
fn a_program_that_relies_on_a_rule_that_the_validator_forgets_is_not_failed() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    sandbox.write("mine.py", edited(SPAN, "max(a) - min(a)", "a[-1] - a[0]"));
    // The second time, the mutant is among the saved cases.
    for _ in 0..2 {
        let json =
            sandbox.run("check 1000 mine.py --library clone --cases 200 --seed 1 --json").json();
        assert_eq!(json["doubts"], json!(["loose-validator"]), "{json}");
    }
    // A second reference that relies on the rule too shows that such a mutant is illegal.
    add(&sandbox, "correct_sorted.py", &sandbox.read("mine.py"));
    let json = sandbox.check("1000", "mine.py", "--library clone --cases 200");
    assert_eq!(json["verdict"], "pass", "{json}");
}

#[test]
fn nobody_is_blamed_unless_every_reference_finishes_and_agrees() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    add(&sandbox, "correct_twin.py", SPAN);
    add(&sandbox, "correct_wrong.py", &wrong_if("len(a) == 5"));
    assert_eq!(check(&sandbox, &wrong_if("len(a) == 5"))["doubts"], json!(["disputed-answer"]));
    assert_eq!(check(&sandbox, &wrong_if("len(a) in (5, 6)"))["verdict"], "wrong-answer");
    let crashing = format!("{SPAN}assert len(a) != 5\n");
    add(&sandbox, "correct_wrong.py", &crashing);
    assert_eq!(check(&sandbox, &crashing)["doubts"], json!(["reference-fails"]));
}

#[test]
fn every_generator_and_fixed_case_is_used_and_what_is_not_is_named() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    add(&sandbox, "generator_pair.py", "print('2\\n7 7')");
    add(&sandbox, "generator_broken.py", "raise SystemExit(1)");
    add(&sandbox, "singlegen_zero.py", "print('1\\n0')");
    add(&sandbox, "singlegen_zero.py.out", "0\n");
    add(&sandbox, "testcase_1.txt", "\u{feff}2\r\n5 6");
    add(&sandbox, "extra.in.txt", "1\n100\n");
    add(&sandbox, "correct_other.cs", "class A {}");
    add(&sandbox, "notes.txt", "");
    for (list, input) in [("[7, 7]", "2\n7 7\n"), ("[0]", "1\n0\n"), ("[5, 6]", "2\n5 6\n")] {
        let json = check(&sandbox, &wrong_if(&format!("a == {list}")));
        assert_eq!([&json["verdict"], &json["input"]], ["wrong-answer", input], "{json}");
    }
    let ran = sandbox.run("check 1000 right.py --library clone --cases 60 --seed 1");
    ran.prints(0, "generator_broken.py failed");
    for name in ["extra.in.txt: the validator refuses", "correct_other.cs", "notes.txt"] {
        assert!(ran.err.contains(name), "{name}: {ran:?}");
    }
    add(&sandbox, "singlegen_zero.py.out", "1\n");
    sandbox.run("check 1000 right.py --library clone").refuses("disagree on singlegen_zero.py");
    add(&sandbox, "metadata.yaml", "interactive: true\n");
    sandbox.run("check 1000 right.py --library clone").refuses("`interactive` is not known");
}

#[test]
fn several_answers_need_the_checker_which_gets_trimmed_outputs() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = library();
    add(&sandbox, "metadata.yaml", &edited(METADATA, "false", "true"));
    let signed = edited(SPAN, "max(a) - min(a)", "f'{max(a) - min(a):+} '");
    assert_eq!(check(&sandbox, &signed)["doubts"], json!(["several-answers"]));
    let checker = r#"#include "testlib.h"
        int main(int, char** files) {
            FILE *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
            int found, wanted;
            if (fscanf(answer, "%d", &wanted) != 1) return 3;
            if (fscanf(output, "%d", &found) != 1) return 2;
            return found != wanted || fgetc(output) != EOF;
        }"#;
    add(&sandbox, "checker.cpp", checker);
    assert_eq!(check(&sandbox, &signed)["verdict"], "pass");
    assert_eq!(check(&sandbox, &wrong_if("len(a) == 5"))["verdict"], "wrong-answer");
    // With no reference, only the sample has an answer that the checker can read.
    std::fs::remove_file(sandbox.path(&format!("{FOLDER}/correct_span.py"))).unwrap();
    assert_eq!(check(&sandbox, &signed)["doubts"], json!(["few-answers"]));
}

#[test]
fn a_problem_with_no_input_has_one_case_and_its_leading_blanks_count() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with("art/metadata.yaml", "outputOnly: true\n");
    sandbox.write("art/correct.py", "print(' *\\n***')");
    for (output, verdict) in [(" * \\n***", "pass"), ("*\\n***", "wrong-answer")] {
        sandbox.write("mine.py", format!("print('{output}')"));
        assert_eq!(sandbox.check("art", "mine.py", "")["verdict"], verdict);
    }
}

#[test]
fn an_empty_line_is_an_input_if_the_validator_accepts_it() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::with("length/correct.py", "print(len(input()))");
    sandbox.write("length/validator.cpp", "int main() {}");
    sandbox.write("length/generator.py", "import sys\nprint('a' * (int(sys.argv[1]) % 3))");
    sandbox.write("mine.py", "print(max(1, len(input())))");
    let json = sandbox.check("length", "mine.py", "--cases 20");
    assert_eq!([&json["verdict"], &json["input"]], ["wrong-answer", "\n"], "{json}");
}

#[test]
fn the_time_limit_is_the_folders_unless_that_is_not_known() {
    if lacks(&["g++", "python3"]) {
        return;
    }
    let sandbox = Sandbox::with("wait/correct.py", "print(1)");
    let slow = "#include <stdio.h>\n#include <time.h>\n\
                int main() { while (clock() < CLOCKS_PER_SEC / 2); puts(\"1\"); }";
    sandbox.write("slow.c", slow);
    for (millis, verdict) in [(100, "time-limit"), (0, "pass")] {
        sandbox.write("wait/metadata.yaml", format!("outputOnly: true\ntimeLimitMs: {millis}\n"));
        assert_eq!(sandbox.check("wait", "slow.c", "")["verdict"], verdict);
    }
}

#[test]
fn a_description_that_is_built_in_makes_and_shrinks_the_inputs() {
    if lacks(&["python3"]) {
        return;
    }
    // Any function of the input will do as the answer.
    let first = "print(input().split()[0])";
    let sandbox = Sandbox::with("clone/testcase/boj/14500/correct.py", first);
    sandbox.write("mine.py", "print(min(4, int(input().split()[0])))");
    let json = sandbox.check("14500", "mine.py", "--library clone --cases 60");
    assert_eq!(json["verdict"], "wrong-answer", "{json}");
    assert!(json["input"].as_str().unwrap().starts_with("5 4\n"), "{json}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_folders_programs_cannot_write_the_users_files() {
    if lacks(&["g++", "python3"]) || !gridcheck_runner::can_confine() {
        return;
    }
    let sandbox = library();
    let path = sandbox.path("written");
    let writing = format!("try: open({path:?}, 'w')\nexcept OSError: pass\n");
    add(&sandbox, "correct_span.py", &format!("{writing}{SPAN}"));
    add(&sandbox, "generator_random.py", &format!("{writing}{GENERATOR}"));
    add(&sandbox, "singlegen.py", &format!("{writing}print('1\\n0')"));
    add(&sandbox, "rejected.py", &format!("{writing}print(0)"));
    let json = sandbox.check(FOLDER, &format!("{FOLDER}/rejected.py"), "--cases 24");
    assert_eq!(json["verdict"], "wrong-answer");
    assert!(!path.exists());
}

#[test]
fn a_number_with_no_library_and_a_korean_statement_get_the_clone_command() {
    let readme =
        "# A+B\n\n[문제 링크](https://www.acmicpc.net/problem/1000)\n\n### 입력\n\n두 수\n";
    let sandbox = Sandbox::with("README.md", readme);
    sandbox.write("mine.py", SPAN);
    for line in ["check 1000 mine.py", "check README.md mine.py", "describe README.md"] {
        let ran = sandbox.run(line);
        ran.refuses("git clone");
        ran.refuses("gridcheck check 1000 SOURCE --library");
        assert!(!ran.err.contains("comes before"), "{ran:?}");
    }
}
