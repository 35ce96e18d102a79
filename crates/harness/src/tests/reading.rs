//! Input as people save or paste it reads the same as a clean file.

use std::sync::Mutex;

use super::*;
use gridcheck_engine::Event;

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// The name of each form, its bytes, and how many lines it must say that it skipped.
fn forms(clean: &str) -> Vec<(&'static str, Vec<u8>, usize)> {
    let crlf = clean.replace('\n', "\r\n");
    let spaced = |separator| clean.replace(' ', separator).into_bytes();
    let titled = format!("예제 입력 1 복사\n{clean}");
    let quoted = format!("\"{}\"", clean.trim_end().replace(' ', "\",\"").replace('\n', "\"\n\""));
    vec![
        ("CRLF", crlf.clone().into(), 0),
        ("CR", clean.replace('\n', "\r").into(), 0),
        ("BOM", format!("\u{feff}{clean}").into(), 0),
        ("UTF-16 from PowerShell", utf_16(&format!("\u{feff}{crlf}"), u16::to_le_bytes), 0),
        ("UTF-16, big-endian", utf_16(&format!("\u{feff}{clean}"), u16::to_be_bytes), 0),
        ("no final newline", clean.trim_end().into(), 0),
        ("Ctrl-Z", format!("{crlf}\x1a").into(), 0),
        ("blank lines", format!("\n \n{}", clean.replace('\n', "\n\n\t\n")).into(), 0),
        ("padding", format!("  {}", clean.replace('\n', " \n  ")).into(), 0),
        ("tabs", spaced("\t"), 0),
        ("commas", spaced(","), 0),
        ("commas and spaces", spaced(", "), 0),
        ("semicolons", spaced(";"), 0),
        ("no-break spaces", spaced("\u{a0}"), 0),
        ("ideographic spaces", spaced("\u{3000}"), 0),
        ("a spreadsheet's empty columns", clean.replace(' ', ",").replace('\n', ",,\n").into(), 0),
        ("quoted fields", quoted.into(), 0),
        ("lower case", clean.to_lowercase().into(), 0),
        ("a Korean title", titled.clone().into(), 1),
        ("the same in CP949", encoding_rs::EUC_KR.encode(&titled).0.into(), 1),
        ("an English title", format!("Sample Input 1\n{clean}").into(), 1),
        ("a fence", format!("```\n{clean}```\n").into(), 2),
        ("a heading and a fence", format!("## Input\n\n```text\n{clean}```").into(), 3),
    ]
}

#[test]
fn every_form_gives_the_same_input() {
    for problem in Harness::all() {
        for input in problem.0.aimed() {
            for (name, bytes, skipped) in forms(&problem.0.print(&input)) {
                let notes = Mutex::new(0);
                let listener = |event: Event| {
                    *notes.lock().unwrap() += usize::from(matches!(event, Event::Note(_)))
                };
                let read = read::input(&problem.within(Bounds::Core), &file(&bytes), &listener);
                assert!(read.unwrap_or_else(|error| panic!("{name}: {error}")) == input, "{name}");
                assert_eq!(notes.into_inner().unwrap(), skipped, "{name}");
                let is_clean = bytes == problem.0.print(&input).as_bytes();
                assert_eq!(read::exact_input(&problem, &file(&bytes)).is_ok(), is_clean, "{name}");
            }
        }
    }
}

#[test]
fn answers_are_read_in_the_same_forms() {
    for answer in ["1234\n".to_owned(), board(&["128 256 2"], "").trim_end().to_owned() + "\n"] {
        for (name, bytes, _) in forms(&answer) {
            assert_eq!(read::answer(&file(bytes), &|_| {}).unwrap(), answer, "{name}");
        }
    }
}

#[test]
fn what_is_not_read_as_numbers_is_refused_with_its_line() {
    let no_mark = utf_16("2 2 1\n1 1\n1 1\n", u16::to_le_bytes);
    for (bytes, line) in [(&no_mark[..], "line 1:"), (b"2 2 1\n1\xe91\n1 1\n", "line 2:")] {
        let error = Harness::of(BOJ_23288).read(&file(bytes), &|_| {}).err().unwrap();
        assert!(error.to_string().contains(line), "{error}");
    }
}
