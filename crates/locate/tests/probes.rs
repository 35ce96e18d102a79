//! An instrumented copy is still the whole program.

use gridcheck_locate::Language::{C, Cpp, Java, Python};
use gridcheck_locate::Source;

#[test]
fn a_copy_keeps_every_statement_in_order() {
    for (language, text) in [
        (Python, "for _ in range(9):\n    first()\n    second()\n    third()\n"),
        (Python, "first()\nsecond()\nthird()"),
        (C, "int main() { first(); if (a) second(); third(); }"),
        (Java, "class Main { void f() { first(); second(); third(); } }"),
    ] {
        let (copy, _) = Source::parse(language, text).unwrap().instrumented().unwrap();
        let places = ["first()", "second()", "third()"].map(|it| copy.find(it).expect(&copy));
        assert!(places.is_sorted(), "{copy}");
    }
}

#[test]
fn only_a_function_that_something_calls_is_untested() {
    let python = "def unused():\n    return inner()\ndef inner():\n    return 1\n\
        class Set:\n    def find(self):\n        return 2\n\
        def rare():\n    return deeper() # untested\ndef deeper():\n    return 3 # untested\n\
        if 'a'.find('b') > 0: # ran\n    rare() # untested\n";
    let cpp = "template <class T> T &unused(T &a) { return inner(a); }\n\
        int inner(int a) { return a; }\n\
        struct Set { Set() { n = 0; }\nint size() { return n; }\nint n; };\n\
        void show(char a) { putchar(a); }\nvoid show(int a) { putchar(a); } // ran\n\
        bool rare() { return true; } // untested\n\
        int main() {\nshow(v.size() && rare()); // ran\n}\n";
    let java = "class Main {\nstatic int unused() { return 1; }\n\
        static int rare() { return 2; } // untested\n\
        public static void main(String[] a) {\nif (a == null) // ran\nrare(); // untested\n}}\n";
    for (language, text) in [(Python, python), (Cpp, cpp), (Java, java)] {
        let (_, probes) = Source::parse(language, text).unwrap().instrumented().unwrap();
        let lines_with = |word: &str| {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| line.contains(word));
            Vec::from_iter(lines.map(|(number, _)| number))
        };
        let mut traces = Vec::from_iter((0..20).map(|it| probes.split(&format!("\x1e{it}\x1f")).1));
        traces.retain(|trace| {
            probes.lines_run(trace).iter().all(|it| lines_with("ran").contains(it))
        });
        assert_eq!(probes.untested(&traces), lines_with("untested"), "{text}");
    }
}
