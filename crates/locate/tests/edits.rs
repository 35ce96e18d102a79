//! Each kind of edit is made where a real fix would be.

use gridcheck_locate::Language::{self, C, Cpp, Java, Python};
use gridcheck_locate::{Edit, Failure, Kind, Source};

const FAILURE: Failure = Failure { input: "100000 100000\n", expected: "Yes\n", actual: "YES\n" };

/// A program that has `line` as its fifth, among the variables a, b and v.
fn around(language: Language, line: &str) -> Source {
    let text = match language {
        Python => format!("a, b, mod = 1, 2, 7\nv = [a, b]\nwhile a:\n    b += 1\n    {line}\n"),
        C | Cpp => format!("int main() {{\nint a, b, v[9];\nwhile (a) {{\nb++;\n{line}\n}}\n}}\n"),
        Java => format!(
            "class Main {{ void f(int a, int b, int[] v, String s) {{\nwhile (a > 0) {{\n\n\n{line}\n}}}}}}\n"
        ),
    };
    Source::parse(language, &text).unwrap()
}

/// What the edits of this kind make of the line.
fn edited(language: Language, line: &str, kind: Kind) -> Vec<String> {
    let source = around(language, line);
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
fn a_program_that_uses_files_is_edited_like_any_other() {
    for (language, line) in [
        (Python, "print(a < b, file=open('log', 'w'))"),
        (C, "fprintf(fopen(\"log\", \"w\"), \"%d\", a < b);"),
        (Java, "new FileWriter(s).write(a < b ? 1 : 0);"),
    ] {
        let text = match language {
            Python => line.to_owned(),
            _ => format!("int f(int a, int b) {{ {line} }}"),
        };
        let source = Source::parse(language, &text).unwrap();
        let edits = source.edits(FAILURE, &|_| true);
        assert!(edits.iter().any(|edit| source.edited(edit).contains("a <= b")), "{line}");
    }
}

#[test]
fn the_edits_that_may_switch_a_condition_off_are_told_from_others() {
    for (language, wrong, right, may_remove) in [
        (Python, "print(a and b)", "print(a)", true),
        (Python, "print(a and b)", "print(a or b)", true),
        (Python, "print(a == b)", "print(a <= b)", true),
        (Python, "print(a == b)", "print(a == a)", true),
        (Python, "if a: continue", "if a: pass", true),
        (Python, "if a: b = False", "if a: b = True", true),
        (Cpp, "if (a && b) f();", "if (b) f();", true),
        (Cpp, "if (a) exit(0);", "if (a) ;", true),
        (Java, "if (a > b) break;", "if (a > b) ;", true),
        (Python, "print(a < b)", "print(a <= b)", false),
        (Python, "print(a + b)", "print(a)", false),
        (Python, "print(a)", "pass", false),
    ] {
        let source = around(language, wrong);
        let edits = source.edits(FAILURE, &|number| number == 5);
        let gives_right = |edit: &&Edit| {
            source.changed_line(edit).is_some_and(|[_, after]| after.trim() == right)
        };
        let edit = edits.iter().find(gives_right).unwrap_or_else(|| panic!("no {right}"));
        assert_eq!(source.may_remove_condition(edit), may_remove, "{wrong} to {right}");
    }
}

#[test]
fn a_helper_that_is_right_is_not_edited_and_one_that_is_wrong_is() {
    for (name, body, is_right) in [
        ("chmax", "if (x < y) { x = y; return true; } return false;", true),
        ("chmax", "if (y > x) { x = y; return 1; } else return 0;", true),
        ("chmin", "return ((x > y) ? (x = y, true) : (false));", true),
        ("setMin", "if (x <= y) return false; /* keep */ x = y; return true;", true),
        ("chmin", "x = std::min(x, y);", true),
        ("chmin", "if (x < y) { x = y; return true; } return false;", false),
        ("chmax", "if (x < y) { y = x; return true; } return false;", false),
        ("chmax", "if (x < y) x = y; return true; return false;", false),
        ("chmax", "if (x < y) { x = y; return false; } return true;", false),
        ("chmin", "x = std::max(x, y);", false),
        ("update", "if (x < y) x = y;", false),
    ] {
        let text =
            format!("template <class T> inline bool {name}(T &x, const T &y) {{ {body} }}\n");
        let edits = Source::parse(Cpp, &text).unwrap().edits(FAILURE, &|_| true);
        assert_eq!(edits.is_empty(), is_right, "{text}");
    }
}

#[test]
fn the_edits_of_a_generic_function_come_after_their_like_elsewhere() {
    let text = "template <class T> bool f(T a, T b) { return a < b; }\n\
                bool g(auto a, auto b) { return a < b; }\n\
                bool h(long a, long b) { return a < b; }\n";
    let edits = Source::parse(Cpp, text).unwrap().edits(FAILURE, &|_| true);
    let lines = edits.iter().filter(|it| it.kind == Kind::Boundary).map(|it| it.line);
    assert_eq!(Vec::from_iter(lines), [3, 1, 2]);
}
