//! An output keeps every byte.

use gridcheck_model::printable;
use gridcheck_model::text::encoding::{from_bytes, to_bytes};
use gridcheck_runner::Mode;

use crate::folder::{Folder, lacks, options, warm_outcome};

#[test]
fn any_bytes_come_back_from_their_string() {
    // These spell the escapes themselves, whole and broken, among other characters.
    let alphabet = [b'a', 0x80, 0x8f, 0xba, 0xb0, 0xea, 0xf4, 0xff];
    for number in 0..8_usize.pow(5) {
        let bytes = Vec::from_iter((0..5).map(|place| alphabet[number >> (3 * place) & 7]));
        assert_eq!(to_bytes(&from_bytes(bytes.clone())), bytes);
    }
    let escape = from_bytes(vec![0xb0]);
    assert_ne!(from_bytes(escape.clone().into_bytes()), escape);
    assert_eq!(from_bytes("가 \u{fffd}\n".into()), "가 \u{fffd}\n");
}

#[test]
fn a_byte_that_is_not_text_is_shown_by_its_number() {
    assert_eq!(printable(&from_bytes(b"a\xb0\xa1\xea\xb0\x80".into())), "a\\xb0\\xa1가");
}

#[test]
fn fresh_and_warm_runs_keep_every_byte() {
    if lacks(&["python3", "javac", "node"]) {
        return;
    }
    let java = "class A { public static void main(String[] a) throws Exception {
        for (int next; (next = System.in.read()) >= 0; ) System.out.write(next);
        System.out.flush(); } }";
    let bytes = Vec::from_iter(0..=u8::MAX);
    for (name, echo, mode) in [
        ("a.py", "open(1, 'wb').write(open(0, 'rb').read())", Mode::Usual),
        ("a.py", "open(1, 'wb').write(open(0, 'rb').read())", Mode::Tool(&[])),
        ("a.js", "process.stdout.write(require('fs').readFileSync(0))", Mode::Usual),
        ("A.java", java, Mode::Usual),
    ] {
        let runner = Folder::with(name, echo).runner(name, &options());
        assert_eq!(to_bytes(&runner.run(&bytes, Mode::Fresh).unwrap().output), bytes, "{name}");
        assert_eq!(to_bytes(&warm_outcome(&runner, &bytes, mode).output), bytes, "{name}");
    }
}
