//! Sources as people save them.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1251};
use gridcheck_model::text::encoding::decode;

use crate::folder::{Folder, lacks, options, output_of};

/// In Shift_JIS the last byte of 表 is a backslash, which would continue a comment.
const COMMENTS: [(&Encoding, &str); 4] = [
    (EUC_KR, "주사위를 굴린다 똠"),
    (SHIFT_JIS, "答えを入れる表"),
    (GBK, "读入数据并计算答案"),
    (WINDOWS_1251, "считаем ответ"),
];

#[test]
fn a_comment_in_a_legacy_encoding_is_read_and_hides_no_code() {
    if lacks(&["gcc"]) {
        return;
    }
    for (encoding, comment) in COMMENTS {
        let text = format!("#include <stdio.h>\nint main() {{\n// {comment}\nputs(\"ran\");\n}}\n");
        let folder = Folder::with("a.c", encoding.encode(&text.replace('\n', "\r\n")).0);
        assert_eq!(output_of(&folder.runner("a.c", &options())), "ran\n");
    }
}

#[test]
fn a_sentence_is_decoded_as_it_was_written() {
    for (encoding, sentence) in [
        (EUC_KR, "주사위를 굴리고 바닥에 있는 칸의 수를 더한다"),
        (SHIFT_JIS, "入力を読んで答えを計算する"),
        (GBK, "这个函数用来计算最短路径的长度"),
        (WINDOWS_1251, "считаем ответ для каждой вершины"),
    ] {
        assert_eq!(decode(&encoding.encode(sentence).0), sentence);
    }
}

#[test]
fn a_byte_order_mark_decides() {
    let marked = "\u{feff}1 2\n";
    let utf_16 = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(unit));
    for bytes in [marked.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
        assert_eq!(decode(&bytes), "1 2\n");
    }
}

#[test]
fn pythons_coding_comment_does_not_apply_to_the_copy() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::with("a.py", EUC_KR.encode("# coding: cp949\nprint('주사위 똠')").0);
    assert_eq!(output_of(&folder.runner("a.py", &options())), "주사위 똠\n");
}
