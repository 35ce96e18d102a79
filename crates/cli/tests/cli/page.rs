//! The HTML page, in headless Chromium.

use serde_json::{Value, json};

use crate::locating::{FLAGS, counting, wrong_python};
use crate::sandbox::{SMALL_MAP, Sandbox, edited, lacks, skipped};
use crate::slowness::{burning, with_array};

const HOSTILE: &str = "</script><img src=x onerror=\"document.title='run'\"><b>bold</b><!--";

/// Opens `page.html` at the size of a phone, and returns what the script returns. It has `page`, `text(id)` and `press(key)`.
fn in_browser(sandbox: &Sandbox, script: &str) -> Option<Value> {
    // `.ci/run` names the browser, so that there its absence is a failure.
    let found = ["chromium", "chromium-browser", "google-chrome"]
        .iter()
        .find(|it| which::which(it).is_ok());
    let Some(browser) = std::env::var("CHROMIUM").ok().or(found.map(|name| name.to_string()))
    else {
        skipped("chromium");
        return None;
    };
    let driver = format!(
        "<iframe src=page.html width=375 height=600 frameborder=0></iframe><pre id=result></pre><script>onload = () => {{
           const page = frames[0].document, text = (id) => page.getElementById(id).textContent;
           const press = (key) => page.dispatchEvent(new KeyboardEvent('keydown', {{ key }}));
           result.textContent = JSON.stringify((() => {{ {script} }})()).replace(/[<>&]/g, (c) => '\\\\u00' + c.charCodeAt().toString(16));
         }}</script>"
    );
    sandbox.write("driver.html", driver);
    let dumped = sandbox.shell(&format!(
        "[ $(id -u) = 0 ] && root=--no-sandbox; '{browser}' $root --headless --disable-gpu --disable-quic \
         --no-first-run --disable-background-networking --disable-component-update --disable-sync \
         --user-data-dir=../browser --allow-file-access-from-files --dump-dom \"file://$PWD/driver.html\""
    ));
    let result = dumped
        .out
        .split_once("<pre id=\"result\">")
        .and_then(|(_, rest)| rest.split_once("</pre>"));
    Some(
        result
            .and_then(|(json, _)| serde_json::from_str(json).ok())
            .unwrap_or_else(|| panic!("{dumped:?}")),
    )
}

#[test]
fn the_arrow_keys_and_the_slider_step_through_a_walk() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("compare --plant mirrored-die --seed 1 --html page.html").code, 1);
    let script = "
        const seen = [], look = () => seen.push([text('caption'), text('face-bottom'), text('fact-total')]);
        look(); press('ArrowRight'); look(); press('ArrowLeft'); look(); press('Home'); look();
        const slider = page.getElementById('slider');
        slider.value = 1; slider.dispatchEvent(new Event('input')); look();
        page.getElementById('to-wrong').click();
        return [seen, text('fact-actual'), text('input'), text('command'), text('reasons').includes('mirrored-die')];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    let wrong = ["The right walk, move 3 of 3: the totals first differ here", "6", "10"];
    let steps = json!([
        wrong,
        wrong,
        ["The right walk, move 2 of 3", "5", "6"],
        ["The right walk, at its start", "6", "0"],
        ["The right walk, move 1 of 3", "3", "2"]
    ]);
    let command = "gridcheck compare --plant mirrored-die --seed 1";
    assert_eq!(result, json!([steps, "8", "2 2 3\n1 1\n2 2\n", command, true]));
}

#[test]
fn slowness_is_plotted_with_its_last_run_over_the_limit() {
    if lacks(&["gcc"]) {
        return;
    }
    let sandbox = with_array(300, 4000);
    sandbox.write("a.c", burning("n * n / 1e6"));
    assert_eq!(sandbox.run("check p.problem a.c --cases 64 --html page.html").code, 1);
    let script = "
        const height = (it) => it.getBoundingClientRect().y, limit = height(page.querySelector('#growth .limit'));
        const over = [...page.querySelectorAll('#growth circle')].map((it) => height(it) < limit);
        return [over.length >= 3, over.indexOf(true) === over.length - 1, text('timings').includes('(N = 4000)over 0.6'),
                text('usage').includes('(limit 0.3)'), page.documentElement.scrollWidth <= 375];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(result, json!([true, true, true, true, true]));
}

#[test]
fn the_board_shows_where_tiles_go_and_which_cells_differ() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("compare --plant merge-twice --html page.html").code, 1);
    let script = "
        const all = (selector, read) => [...page.querySelectorAll(selector)].map(read);
        press('ArrowRight');
        return [all('.move > svg > .tile', (it) => it.style.transform), all('.expected text', (it) => it.textContent),
                all('.actual text', (it) => it.textContent), all('.actual .differs', () => 1).length];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    let places = [0, 0, 100].map(|x| format!("translate({x}px, 0px)"));
    assert_eq!(result, json!([places, ["4", "4"], ["8"], 2]));
}

#[test]
fn markup_in_output_and_names_stays_text() {
    let sandbox = Sandbox::with("<i>.sh", "printf '%s\\n' \"$1\"; printf '%s\\n' \"$1\" >&2");
    let ran =
        sandbox.run_words(&["check", "dice", "--html", "page.html", "--", "sh", "<i>.sh", HOSTILE]);
    assert_eq!(ran.code, 1);
    assert!(!sandbox.read("page.html").contains("<img"));
    let script = "return [text('actual'), text('errors'), text('command').includes('<i>.sh'),
                          page.querySelectorAll('img, b, i').length, page.title.split(':')[0]];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    let printed = format!("{HOSTILE}\n");
    assert_eq!(result, json!([printed, printed, true, 0, "wrong-answer"]));
}

#[test]
fn a_walk_fits_a_phone_and_shows_its_region_and_what_is_left_out() {
    let sandbox = Sandbox::new();
    let map = format!("20 20 5000\n{}", format!("1 1 1{}\n", " 2".repeat(17)).repeat(20));
    sandbox.write("case.in", &map);
    assert_eq!(sandbox.shell("$GRIDCHECK inspect dice --html page.html < case.in").code, 0);
    let script = "
        const box = (selector) => page.querySelector(selector).getBoundingClientRect();
        const count = (selector) => page.querySelectorAll(selector).length;
        press('Home'); press('ArrowRight');
        const before = text('caption');
        page.getElementById('input').dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
        return [count('.row-number'), count('.col-number'), count('.scored rect'), text('caption') === before,
                box('#fact-total').bottom - box('#controls').top <= 600, page.documentElement.scrollWidth <= 375,
                text('caveat').includes('1,000') || text('caveat').includes('1000'), text('command')];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(
        result.as_array().unwrap()[..7],
        json!([20, 20, 60, true, true, true, true]).as_array().unwrap()[..]
    );
    let repeat = result[7].as_str().unwrap().replace("| gridcheck", "| $GRIDCHECK");
    std::fs::remove_file(sandbox.path("page.html")).unwrap();
    assert_eq!(sandbox.shell(&repeat).out, sandbox.shell("$GRIDCHECK inspect dice case.in").out);
    assert_eq!(sandbox.list(""), ["case.in", "driver.html"]);
}

#[test]
fn a_trace_comes_first_and_clipped_output_is_marked() {
    let sandbox = Sandbox::with("a.sh", "seq 100000; echo 'a.sh:1: broken' >&2; exit 3");
    assert_eq!(sandbox.run("check dice --shrink-time 0 --html page.html -- sh a.sh").code, 1);
    let script = "return [page.querySelector('header #errors').textContent,
                          page.querySelector('#actual + .clipped').textContent.split(':')[0]];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(result, json!(["a.sh:1: broken\n", "Clipped"]));
}

#[test]
fn the_page_of_a_failure_in_core_has_the_command_that_inspects_it() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare dice --plant score-rays --seed 1 --json --html page.html");
    let Some(result) = in_browser(&sandbox, "return text('replay');") else { return };
    assert!(result.as_str().unwrap().contains("| gridcheck inspect boj-23288 -"), "{result}");
    assert_eq!(result, ran.json()["replay"]);
}

#[test]
fn a_best_sequence_is_shown_board_by_board() {
    let sandbox = Sandbox::with("case.in", "2\n2 2\n2 2\n");
    assert_eq!(sandbox.run("inspect 12100 case.in --html page.html").code, 0);
    let script = "
        const tiles = () => [...page.querySelectorAll('#scene text')].map((it) => it.textContent).join(' ');
        const first = tiles(); press('End');
        return [first, tiles(), text('caption')];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(
        result,
        json!(["2 2 2 2", "8", "Move 2 of 2 of a best sequence: the largest tile is 8"])
    );
}

#[test]
fn a_large_board_is_legible_and_marks_its_best_tile_and_its_merges() {
    let rows = ("0 ".repeat(20) + "\n").repeat(20).replacen("0 0", "512 512", 1);
    let sandbox = Sandbox::with("case.in", format!("20\n{rows}"));
    let ran = sandbox.run("inspect 12100 case.in --html page.html");
    let script = "
        press('End');
        const height = page.querySelector('#scene text').getBoundingClientRect().height;
        const count = (selector) => page.querySelectorAll(selector).length;
        return [height >= 12, count('.best'), count('.merges'), text('sentence').split('.')[0]];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!([&result[0], &result[1], &result[2]], [&json!(true), &json!(1), &json!(1)]);
    assert!(result[3].as_str().is_some_and(|it| it.contains("1024") && ran.out.contains(it)));
}

#[test]
fn the_source_has_its_suspects_marked_and_a_class_names_its_program() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = counting("class/kim.py", format!("{}# {HOSTILE}\n", wrong_python()));
    assert_eq!(sandbox.run(&format!("check count.problem class {FLAGS} --html page.html")).code, 1);
    let script = "
        const at = (selector) => page.querySelector(selector).textContent;
        return [text('file'), at('#source .likeliest'), at('#fix .removed'), at('#fix .added'),
                page.querySelectorAll('#source > div').length, page.querySelectorAll('img, b').length];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    let (wrong, right) = ("    if a >= k:", "    if a > k:");
    assert_eq!(result, json!(["class/kim.py", wrong, wrong, right, 7, 0]));
}

#[test]
fn two_outputs_open_side_by_side_at_their_difference() {
    if lacks(&["python3"]) {
        return;
    }
    let output = "for i in range(1, 50001): print(i, 'a')\nprint(*range(3000))\n";
    let sandbox = counting("a.py", output.replace("*range(3000)", "*range(2222), 'x'"));
    sandbox.write("right.py", output);
    let check = "check count.problem a.py --reference right.py --shrink-runs 5 --html page.html";
    assert_eq!(sandbox.run(check).code, 1);
    let script = "
        document.querySelector('iframe').width = 1000;
        const box = (element) => element.getBoundingClientRect();
        const [left, right] = ['at-expected', 'at-actual'].map((id) => page.getElementById(id));
        const look = (side) => {
          const mark = side.querySelector('mark'), [inner, outer] = [box(mark), box(side)];
          const isSeen = inner.top >= outer.top && inner.bottom <= outer.bottom && inner.right <= outer.right;
          return [side.querySelector('.differs').dataset.label, mark.textContent, isSeen,
                  frames[0].getComputedStyle(side.querySelector('.space')).backgroundImage !== 'none'];
        };
        const labels = page.getElementById('lines');
        return [look(left), look(right), box(left).top === box(right).top, labels.scrollWidth <= labels.clientWidth];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    let sides = ["2222", "x"].map(|word| json!(["50001", word, true, true]));
    assert_eq!(result, json!([sides[0], sides[1], true, true]));
}

#[test]
fn a_crash_shows_the_end_of_its_errors_and_a_box_for_its_empty_output() {
    let sandbox = Sandbox::with("a.sh", "seq 100000 >&2; echo broken >&2; exit 3");
    assert_eq!(sandbox.run("check dice --shrink-time 0 --html page.html -- sh a.sh").code, 1);
    let script = "
        const errors = page.getElementById('errors');
        return [errors.textContent.slice(-7), errors.scrollHeight - errors.scrollTop - errors.clientHeight < 2,
                text('actual'), page.getElementById('actual').offsetHeight > 0];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(result, json!(["broken\n", true, "", true]));
}

#[test]
fn the_line_that_names_a_crash_is_in_sight_in_every_language() {
    let noise = "for (int i = 0; i < 50; i++) System.err.println(i);";
    let java = format!(
        "public class Main {{
           static int down(int n) {{ return n == 0 ? 1 / n : down(n - 1); }}
           public static void main(String[] args) {{ {noise} down(40); }}
         }}"
    );
    let node = "for (let i = 0; i < 50; i++) console.error(i);
        const down = (n) => (n ? down(n - 1) : null.size);
        down(40);";
    let python =
        "import sys\nprint('Error: none' + '\\n.' * 50, file=sys.stderr)\nnext(iter([]))\n";
    for (tool, name, source, telling) in [
        ("javac", "Main.java", java.as_str(), "ArithmeticException"),
        ("node", "a.js", node, "TypeError"),
        ("python3", "a.py", python, "StopIteration"),
    ] {
        if lacks(&[tool]) {
            continue;
        }
        let sandbox = Sandbox::with(name, source);
        sandbox.write("case.in", SMALL_MAP);
        assert_eq!(
            sandbox.run(&format!("check dice {name} --input case.in --html page.html")).code,
            1
        );
        let script = "
            const [box, mark] = ['#errors', '#errors mark'].map((it) => page.querySelector(it));
            const [outer, inner] = [box, mark].map((it) => it.getBoundingClientRect());
            return [mark.textContent, inner.top >= outer.top && inner.bottom <= Math.min(outer.bottom, 600)];";
        let Some(result) = in_browser(&sandbox, script) else { return };
        assert!(result[0].as_str().unwrap().contains(telling) && result[1] == true, "{result}");
    }
}

#[test]
fn a_long_word_opens_at_its_difference_and_a_reason_keeps_its_spaces() {
    if lacks(&["python3"]) {
        return;
    }
    let sandbox = counting("a.py", "print('1' * 300 + '\\xa0' + '1' * 300)");
    sandbox.write("right.py", "print('1' * 601)");
    let check = "check count.problem a.py --reference right.py --shrink-runs 5 --html page.html";
    assert_eq!(sandbox.run(check).code, 1);
    let script = "
        const reason = page.querySelector('#reasons p');
        return [[...page.querySelectorAll('#outputs mark')].map((it) => it.textContent),
                reason.textContent.includes('column 301'), frames[0].getComputedStyle(reason).whiteSpace];";
    let Some(result) = in_browser(&sandbox, script) else { return };
    assert_eq!(result, json!([["1", "\\u{a0}"], true, "pre-wrap"]));
}

#[test]
fn an_inconclusive_page_shows_its_doubts_its_row_and_the_unread_rules_as_text() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("compare --plant mirrored-die --seed 1 --html page.html").code, 1);
    let page = sandbox.read("page.html");
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let open_with = |changes: Value| {
        let mut changed: Value = serde_json::from_str(data).unwrap();
        changed.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let changed = changed.to_string().replace('<', "\\u003c");
        sandbox.write("page.html", edited(&page, data, &changed));
        let script = "
            document.querySelector('iframe').width = 1000;
            const texts = (selector) => [...page.querySelectorAll(selector)].map((it) => it.textContent);
            const top = (id) => page.getElementById(id)?.getBoundingClientRect().top;
            const verdict = page.getElementById('verdict'), colour = () => frames[0].getComputedStyle(verdict).color;
            const colours = [colour(), ...['pass', 'wrong-answer'].map((kind) => (verdict.className = kind, colour()))];
            return [new Set(colours).size, texts('#doubts p'), texts('#unread li'), text('row'),
                    top('unread') === top('input'), page.querySelectorAll('img, b').length];";
        in_browser(&sandbox, script)
    };
    let Some(result) = open_with(
        json!({ "verdict": "inconclusive", "doubts": [HOSTILE, "Or not."], "unread": [HOSTILE], "row": HOSTILE }),
    ) else {
        return;
    };
    assert_eq!(result, json!([3, [HOSTILE, "Or not."], [HOSTILE], HOSTILE, true, 0]));
    let empty = open_with(json!({ "doubts": [], "unread": [], "row": null }));
    assert_eq!(empty, Some(json!([2, [], [], "", false, 0])));
}
