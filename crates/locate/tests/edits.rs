//! Each kind of edit is made where a real fix would be, and none where it could do harm.

use gridcheck_locate::Language::{self, C, Cpp, Java, Python};
use gridcheck_locate::{Failure, Kind, Source};

const FAILURE: Failure = Failure { input: "100000 100000\n", expected: "Yes\n", actual: "YES\n" };

/// The edited lines of this kind, in a program that has `line` among the variables a, b and v.
fn edited(language: Language, line: &str, kind: Kind) -> Vec<String> {
    let text = match language {
        Python => format!("a, b, mod = 1, 2, 7\nv = [a, b]\nwhile a:\n    b += 1\n    {line}\n"),
        C | Cpp => format!("int main() {{\nint a, b, v[9];\nwhile (a) {{\nb++;\n{line}\n}}\n}}\n"),
        Java => format!(
            "class Main {{ void f(int a, int b, int[] v, String s) {{\nwhile (a > 0) {{\n\n\n{line}\n}}}}}}\n"
        ),
    };
    let source = Source::parse(language, &text).unwrap();
    let edits = source.edits(FAILURE, &|number| number == 5);
    let of_kind = edits.iter().filter(|it| it.kind == kind && it.line == 5);
    of_kind.filter_map(|it| Some(source.changed_line(it)?[1].clone())).collect()
}

#[test]
fn each_kind_mends_its_mistake() {
    for (language, kind, wrong, right) in [
        (Python, Kind::Boundary, "print(a < b)", "print(a <= b)"),
        (Python, Kind::Comparison, "print(a < b)", "print(a > b)"),
        (Python, Kind::Operator, "print(a / b)", "print(a // b)"),
        (Python, Kind::Assignment, "a == b", "a = b"),
        (C, Kind::Assignment, "if (a = b) b++;", "if (a == b) b++;"),
        (Python, Kind::OffByOne, "print(range(a))", "print(range(a + 1))"),
        (C, Kind::OneDropped, "a = v[b + 1];", "a = v[b];"),
        (Java, Kind::Nudge, "a = 25;", "a = 26;"),
        (Python, Kind::Constant, "a = True", "a = False"),
        (Cpp, Kind::Limit, "a %= 998244853;", "a %= 998244353;"),
        (Python, Kind::FromCase, "print('YES')", "print('Yes')"),
        (Python, Kind::Text, "print(a, end='')", "print(a, end=' ')"),
        (Cpp, Kind::Variable, "v[a] = 0;", "v[b] = 0;"),
        (Cpp, Kind::Variable, "a = p[a].x - p[b].y;", "a = p[a].y - p[b].y;"),
        (Python, Kind::Call, "for a in v: b = a", "for a in sorted(v): b = a"),
        (Python, Kind::VariableForNumber, "print(v[3])", "print(v[a])"),
        (Python, Kind::VariablesSwapped, "v[a] = a - b", "v[b] = b - a"),
        (Java, Kind::Swap, "g(a, b);", "g(b, a);"),
        (Python, Kind::Dropped, "print(abs(a))", "print(a)"),
        (Python, Kind::Term, "print(a)", "print(-a)"),
        (Cpp, Kind::Function, "a = min(a, b);", "a = max(a, b);"),
        (Java, Kind::Function, "if (s == \"x\") a++;", "if (s.equals(\"x\")) a++;"),
        (Java, Kind::Call, "a = a - b;", "a = Math.abs(a - b);"),
        (Python, Kind::Modulus, "print(a * b)", "print((a * b) % mod)"),
        (Cpp, Kind::Cast, "f(a * b);", "f((long long) a * b);"),
        (Java, Kind::Type, "int sum = in.nextInt();", "long sum = in.nextLong();"),
        (Python, Kind::Negation, "if v: a = 0", "if not v: a = 0"),
        (C, Kind::Clause, "if (a) b++;", "if (a && b > 0) b++;"),
        (Cpp, Kind::Flow, "if (a) break;", "if (a) continue;"),
        (Python, Kind::Deletion, "print(v)", "pass"),
    ] {
        let lines = edited(language, wrong, kind);
        assert!(lines.iter().any(|it| it.trim_start() == right), "{kind:?}: {lines:?}");
    }
    assert_eq!(edited(Python, "print(b)", Kind::Depth), ["print(b)"]);
}

#[test]
fn no_statement_is_moved_out_of_the_scope_of_its_variables() {
    let moves = |statement: &str| {
        let text = format!("int f(int a) {{\nfor (int i = 0; i < 9; i++) {{\n{statement}\n}}\n}}");
        let edits = Source::parse(C, &text).unwrap().edits(FAILURE, &|_| true);
        edits.iter().filter(|it| it.kind == Kind::Depth).count()
    };
    assert_eq!([moves("a += i;"), moves("a += 2;")], [0, 2]);
}

#[test]
fn a_program_that_may_reach_outside_its_process_is_never_edited() {
    let has_edits = |language, text: &str| {
        !Source::parse(language, text).unwrap().edits(FAILURE, &|_| true).is_empty()
    };
    let c = |body: &str| format!("int main() {{ {body}; return 1 + 2; }}");
    let java = |body: &str| format!("class Main {{ int f() {{ {body}; return 1 + 2; }} }}");
    for (language, outside, inside) in [
        (Python, "import shutil\nprint(1)".into(), "import heapq\nprint(1)".into()),
        (Python, "import os\nos.remove(1)".into(), "import os\nos.read(0, 1)".into()),
        (Python, "print(open('a', 'w'), 1)".into(), "print(open(0), 1)".into()),
        (C, c("system(\"ls\")"), c("puts(\"system\")")),
        (Cpp, c("remove(name)"), c("remove(v.begin(), v.end(), 0)")),
        (C, c("if (0) freopen(a, \"w\", stdout)"), c("if (0) freopen(a, \"r\", stdin)")),
        (Java, java("String a; new PrintWriter(a)"), java("Writer a; new PrintWriter(a)")),
        (Java, java("new FileWriter(name)"), java("new PrintWriter(System.out)")),
    ] {
        assert!(!has_edits(language, &outside), "{outside}");
        assert!(has_edits(language, &inside), "{inside}");
    }
}
