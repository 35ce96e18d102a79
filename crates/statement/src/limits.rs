//! The judge and its limits, wherever the page has them. What it does not give is not written.

use regex_lite::Regex;

use crate::english::to_plain;

const MAX_MILLISECONDS: f64 = 3_600_000.;
const MAX_MEBIBYTES: f64 = 1_048_576.;

pub(crate) struct Limits {
    site: Option<&'static str>,
    milliseconds: Option<u64>,
    mebibytes: Option<u64>,
}

impl Limits {
    pub(crate) fn read(page_text: &str) -> Self {
        let text = to_plain(&page_text.replace(['$', '`', '*'], "")).to_lowercase();
        // A table has its headings in one row and its values in the next.
        let table = regex!(
            r"(time limit|시간 제한)[ |]+(memory limit|메모리 제한)\D{0,200}?([\d.]+ *(?:초|ms|s[a-z]*))\D{0,40}?(\d+ *[kmg][a-z]+)"
        );
        let text = table.replace_all(&text, "$1 $3 $2 $4");
        let text = regex!(r"(\d)[, ](\d{3})\b").replace_all(&text, "$1$2");
        // "The time limit is 5 seconds" may be part of the story, so "is" needs more beside it.
        let time = regex!(
            r"(?x) (?: time\ limits?(?:\ per\ test(?:\ case)?)? | (?:execution|running|cpu)\ time\ limit\ is
                | time\ limit\ (?:for|of|in)\ this\ (?:problem|task)\ is | 時間制限 | 시간\ 제한 | ^\W*time: )
            [\ :：=|]* (\d+(?:\.\d+)?) \ * (ms|milli|s|초|秒)"
        );
        let memory = regex!(
            r"(?x) (?: memory\ (?:usage\ )?limits?(?:\ per\ test(?:\ case)?)? (?:\ (?:for|of|in)\ this\ (?:problem|task)\ is)?
                | memory\ usage\ limit\ is | メモリ制限 | 메모리\ 제한 | s\ +memory: )
            [\ :：=|]* (\d+(?:\.\d+)?) \ * ([kmg])(?:i?b|ilob|ibib|egab|ebib|igab|\b)"
        );
        let site = if text.contains("limit per test") {
            Some("codeforces")
        } else if regex!(r"sec */ *memory limit|score *: *\d+ *points").is_match(&text) {
            Some("atcoder")
        } else {
            text.contains("시간 제한").then_some("baekjoon")
        };
        Self {
            site,
            milliseconds: largest(time, &text, MAX_MILLISECONDS, |unit| match unit {
                "ms" | "milli" => 1.,
                _ => 1000.,
            }),
            mebibytes: largest(memory, &text, MAX_MEBIBYTES, |unit| match unit {
                "k" => 1. / 1024.,
                "g" => 1024.,
                _ => 1.,
            }),
        }
    }

    pub(crate) fn are_whole(&self) -> bool {
        self.milliseconds.is_some() && self.mebibytes.is_some()
    }

    /// As a description has them.
    pub(crate) fn lines(&self) -> Vec<String> {
        let site = self.site.map(|it| format!("site: {it}"));
        let time = self.milliseconds.map(|it| format!("time: {} s", it as f64 / 1000.));
        let memory = self.mebibytes.map(|it| format!("memory: {it} MB"));
        [site, time, memory].into_iter().flatten().collect()
    }
}

/// Where a page has several limits, as for several languages, only the largest is sure to fail.
fn largest(limit: &Regex, text: &str, most: f64, scale: fn(&str) -> f64) -> Option<u64> {
    let amounts = limit
        .captures_iter(text)
        .filter_map(|found| Some(found[1].parse::<f64>().ok()? * scale(&found[2])));
    amounts.filter(|it| (1.0..=most).contains(it)).map(|it| it.round() as u64).max()
}
