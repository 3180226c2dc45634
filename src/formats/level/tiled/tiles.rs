//! The tile ids of a layer or a chunk, in each of their encodings.

use std::io::Read;

use base64::Engine;

use super::damaged;
use super::element::Element;
use crate::error::Result;
use crate::text::grouped;

/// The bits of an id that name the tile. The rest flip and turn it.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;

/// Decodes exactly `expected` ids from `text`, in the way that the element `data` names.
pub(super) fn decode(data: &Element, text: &str, expected: usize) -> Result<Vec<u32>> {
    // One id more than expected shows that there are too many, without inflating them all.
    let ids: Vec<u32> = match (data.get("encoding"), data.get("compression")) {
        (None | Some("csv"), None) => {
            let fields = text.trim().trim_end_matches(',').split_terminator(',').take(expected + 1);
            fields
                .map(|id| Ok(id.trim().parse::<u32>().map_err(damaged)? & ID_BITS))
                .collect::<Result<_>>()?
        }
        (Some("base64"), compression) => {
            let bytes = inflate(text, compression, 4 * (expected as u64 + 1))?;
            bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id) & ID_BITS).collect()
        }
        _ => return Err(damaged("a layer has an unknown encoding")),
    };
    if ids.len() != expected {
        let count = if ids.len() > expected { "more".to_owned() } else { grouped(ids.len() as u64) };
        return Err(damaged(format!("a layer of {} tiles has {count}", grouped(expected as u64))));
    }
    Ok(ids)
}

fn inflate(base64: &str, compression: Option<&str>, limit: u64) -> Result<Vec<u8>> {
    let base64: String = base64.split_ascii_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(base64).map_err(damaged)?;
    let stream: Box<dyn Read> = match compression {
        None => Box::new(&*packed),
        Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(damaged)?),
        Some(other) => return Err(damaged(format!("`{other}` is no known compression"))),
    };
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}
