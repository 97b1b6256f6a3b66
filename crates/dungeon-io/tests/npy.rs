//! Array files of every type, order and endianness.

use dungeon_io::Reader;

fn npy(descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [
        b"\x93NUMPY\x01\x00",
        &u16::try_from(header.len()).unwrap().to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

fn read(bytes: &[u8]) -> String {
    Reader::new()
        .read(bytes)
        .map_or_else(|error| error.to_string(), |input| input.grids[0].to_string())
}

#[test]
fn every_type_order_and_endianness() {
    macro_rules! check {
        ($($kind:ident $code:literal)*) => {$(
            let values = [1_u8, 2, 3, 4, 5, 100].map(|value| $kind::try_from(value).unwrap());
            for (mark, data) in [('<', values.map($kind::to_le_bytes)), ('>', values.map($kind::to_be_bytes))] {
                let descr = format!("'{mark}{}'", $code);
                assert_eq!(read(&npy(&descr, false, "2, 3", data.as_flattened())), "[[1,2,3],[4,5,100]]", "{descr}");
                assert_eq!(read(&npy(&descr, true, "2, 3", data.as_flattened())), "[[1,3,5],[2,4,100]]", "{descr}");
            }
        )*};
    }
    check!(i8 "i1" i16 "i2" i32 "i4" i64 "i8" u8 "u1" u16 "u2" u32 "u4" u64 "u8" f32 "f4" f64 "f8");
    assert_eq!(read(&npy("'<f2'", false, "1, 1", &[0x00, 0xc0])), "[[-2]]");
}

#[test]
fn faulty_arrays() {
    let floats = |value: f64| [0.0, value].map(f64::to_le_bytes).concat();
    for (bytes, expected) in [
        (npy("'<f8'", true, "2, 1", &floats(2.5)), "row 2, column 1: `2.5` is not a whole number"),
        (npy("'<f8'", false, "1, 2", &floats(f64::NAN)), "row 1, column 2: `NaN` is not a number"),
        (
            npy("'<i8'", false, "1, 1", &(1_i64 << 31).to_le_bytes()),
            "`2147483648` is outside the range",
        ),
        (npy("'<u8'", false, "1, 1", &[255; 8]), "outside the range"),
        (npy("'|i1'", false, "2,", &[1, 2]), "not two-dimensional"),
        (npy("'|i1'", false, "0, 3", &[]), "no cells"),
        (npy("'|i1'", false, "1, 1", &[1, 2]), "goes on after"),
        (npy("'|i1'", false, "900000, 900000", &[1]), "promises more"),
        (npy("'|i1'", false, "4294967296, 4294967296", &[1]), "promises more"),
        (npy("'|i1'", false, "900, 900", &vec![1; 100_000]), "promises more"),
        (npy("'|b1'", false, "1, 1", &[1]), "not integers or floats"),
        (npy("'|O'", false, "1, 1", &[1]), "not integers or floats"),
        (npy(&"[".repeat(9000), false, "1, 1", &[1]), "not integers or floats"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "header is cut off"),
    ] {
        assert!(read(&bytes).contains(expected), "{}, not {expected}", read(&bytes));
    }
}
