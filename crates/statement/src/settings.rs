//! The judge's limits, and how it compares outputs.

use crate::english::to_plain;
use crate::page::Page;

#[derive(Default)]
pub(crate) struct Settings {
    /// As a description has them.
    pub(crate) lines: Vec<String>,
    pub(crate) allows_several_answers: bool,
    pub(crate) warnings: Vec<String>,
}

impl Settings {
    pub(crate) fn read(page: &Page) -> Self {
        let plain = |paragraphs: &[String]| {
            to_plain(&paragraphs.join(" ").replace(['$', '`'], "")).to_lowercase()
        };
        let (body, output) = (plain(&page.legend), plain(&page.output));
        let mut settings = Self::default();
        settings.limits(&body);
        settings.comparison(&format!("{output} {}", plain(&page.notes)), &output);
        let several = regex!(
            r"(?x) (multiple|several|many|more\ than\ one)\ (\w+\ ){0,3}(answers?|solutions?|ways?|such|of\ them)\b[^.]*\bany
            | (print|output|find|choose|report)\ (\w+\ )?any\b | any\ (one\ )?of\ them | in\ (any|arbitrary)\ order[^.]*(print|output|accept)
            | (print|output)[^.]*in\ (any|arbitrary)\ order | any\ [^.]*(accepted|considered\ correct) | (find|construct|print)\ one\ such"
        );
        let without_case =
            regex!(r"[^.]*any (letter )?(case|register)[^.]*").replace_all(&output, "");
        settings.allows_several_answers = several.is_match(&without_case)
            || regex!(r"(print|output) any (one|of them)|(find|construct|print) one such")
                .is_match(&body)
            || regex!(r"(print|output) such an? ").is_match(&output)
                && ![&body, &output].iter().any(|it| it.contains("unique"));
        settings
    }

    fn limits(&mut self, body: &str) {
        let time = regex!(r"time limit(?: per test)?\W*([\d.]+) *(ms|milli|s)").captures(body);
        let memory = regex!(r"memory limit(?: per test)?\W*(\d+) *([mg])").captures(body);
        if body.contains("limit per test") {
            self.lines.push("site: codeforces".to_owned());
        } else if regex!(r"sec */ *memory limit|score *: *\d+ *points").is_match(body) {
            self.lines.push("site: atcoder".to_owned());
        }
        if time.is_none() || memory.is_none() {
            self.warnings.push(
                "the statement lacks a limit on time or memory; the defaults are 2 s and 512 MB"
                    .to_owned(),
            );
        }
        self.lines.extend(
            time.map(|it| format!("time: {} {}", &it[1], if &it[2] == "s" { "s" } else { "ms" })),
        );
        self.lines.extend(memory.map(|it| format!("memory: {} {}B", &it[1], it[2].to_uppercase())));
    }

    fn comparison(&mut self, output_and_notes: &str, output: &str) {
        let tolerance = regex!(
            r"(?:error|precision|accuracy|differ)[^.]*?(?:10\^?\{? *-|1e-) *(\d\d?)\b|10\^?\{? *- *(\d\d?)\b[^.]*error"
        );
        if let Some(found) = tolerance.captures(output_and_notes) {
            let exponent = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
            self.lines.push(format!("compare: float 1e-{exponent}"));
        } else if regex!(r"(absolute|relative) error|precision|accura|after the decimal point|decimal places").is_match(output) {
            self.warnings.push("the answer may be a real number, but no tolerance was read, so outputs must match".to_owned());
        } else if regex!(r"any (letter )?(case|register)\b[^,]|case[- ]insensitive|(upper|lower) ?(case )?or (in )?(upper|lower)|arbitrary case").is_match(output) {
            self.lines.push("compare: any-case".to_owned());
        }
    }
}
