//! Bytes become the same text however they are cut into reads.

use std::io::{self, Read};

use snakepath::format::{ReadOptions, Reader};

use super::answers;

const STREAM: &str =
    "1 3\r\n1.@\r\n{\"grid\": [\"..\"],\r\n\"snake\": [[0, 0]], \"apples\": [[0, 1]]}\r\n1 3\r\n1x@\r\n";

fn encodings(text: &str) -> [Vec<u8>; 3] {
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    [text.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)]
}

#[test]
fn no_cut_between_reads_changes_a_board_or_a_place() {
    let read =
        |first: &[u8], second: &[u8]| -> Vec<_> { Reader::new(first.chain(second), ReadOptions::new()).collect() };
    assert_eq!(answers(STREAM), ["2", "1", "6:2"]);
    for bytes in encodings(&format!("\u{feff}{STREAM}")) {
        for cut in 0..bytes.len() {
            assert_eq!(read(&bytes[..cut], &bytes[cut..]), read(STREAM.as_bytes(), b""), "{cut} of {bytes:?}");
        }
    }
}

#[test]
fn text_that_needs_no_decoding_reads_as_its_bytes_do() {
    for text in [STREAM.into(), format!("\u{feff}{STREAM}"), STREAM.repeat(500)] {
        let from_bytes: Vec<_> = Reader::new(text.as_bytes(), ReadOptions::new()).collect();
        assert_eq!(Reader::of_text(&text, ReadOptions::new()).collect::<Vec<_>>(), from_bytes);
        assert_eq!(ReadOptions::new().parse_text(&text), ReadOptions::new().parse(&text));
    }
}

#[test]
fn text_in_another_encoding_is_refused_with_the_way_to_save_it() {
    let (utf_16, latin_1) = (encodings("1 3\n1.@\n"), b"1 3\n1\xb7@\n".to_vec());
    for bytes in [&utf_16[1], &utf_16[2], &latin_1] {
        let message = format!("{:#}", ReadOptions::new().parse(bytes).unwrap_err());
        assert!(message.ends_with("in an encoding that is not read\nhelp: save the file as UTF-8"), "{message}");
    }
    assert_eq!(answers(b"\xd1\xf9\xc0\xfd\n1 3\n1.@\n"), ["2"], "a title in GBK is passed over");
}

#[test]
fn an_endless_run_of_nul_is_refused() {
    let mut reader = Reader::new(io::repeat(0), ReadOptions::new());
    assert!(reader.next().unwrap().unwrap_err().message().contains("not valid text"));
    assert!(reader.next().is_none());
}
