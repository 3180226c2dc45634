//! Tables of whole numbers in a few characters each. `numbers.js` reads them.
//!
//! A field is the difference from the field above it, with its sign folded into the lowest bit. It is written five
//! bits at a time, lowest first, in base-64 digits whose sixth bit says that more follow.

use serde::{Serialize, Serializer};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The digit for six bits.
pub(super) fn digit(bits: u8) -> char {
    DIGITS[usize::from(bits)].into()
}

/// A table of `N` columns.
#[derive(PartialEq)]
pub(super) struct Packed<const N: usize> {
    text: String,
    above: [u64; N],
}

impl<const N: usize> Packed<N> {
    pub fn push(&mut self, row: [u64; N]) {
        for (field, above) in row.into_iter().zip(self.above) {
            let mut folded = 2 * field.abs_diff(above) - u64::from(field < above);
            while folded >= 32 {
                self.text.push(digit(32 + (folded % 32) as u8));
                folded /= 32;
            }
            self.text.push(digit(folded as u8));
        }
        self.above = row;
    }
}

impl<const N: usize> FromIterator<[u64; N]> for Packed<N> {
    fn from_iter<I: IntoIterator<Item = [u64; N]>>(rows: I) -> Self {
        let mut packed = Self { text: String::new(), above: [0; N] };
        rows.into_iter().for_each(|row| packed.push(row));
        packed
    }
}

impl<const N: usize> Serialize for Packed<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

#[test]
fn fields_are_differences_in_as_few_digits_as_they_need() {
    assert_eq!(Packed::from_iter([[0, 1], [15, 0], [31, 0]]).text, "ACeBgBA");
}
